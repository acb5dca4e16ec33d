"""Progress reports from long jobs. The library is silent until someone listens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""

WORTH_A_BAR = 5
"""Batches of queries."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting(listener: Listener | None) -> Iterator[None]:
    """Send the progress of all work inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track(steps: Iterable[T], stage: str, total: int, least: int = 0) -> Iterator[T]:
    """Pass `steps` through, reporting each one, unless there are fewer than `least` in all."""
    report = (_listener.get() if total >= least else None) or (lambda *_: None)
    report(stage, 0, total)
    for done, step in enumerate(steps, 1):
        yield step
        report(stage, done, total)
