"""Lets `finally` and `with` remove scratch files when the process is told to end."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

# `kill`, `timeout` and `docker stop` send the first, and a terminal that is closed sends the second.
SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Inside the block those signals raise SystemExit, unless the program handles or ignores them itself."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in SIGNALS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    stack.callback(signal.signal, number, signal.signal(number, _exit))
        yield


def _exit(number: int, _frame: object) -> None:
    if not isinstance(sys.exception(), SystemExit):  # `timeout` signals twice, which must not cut the tidying short
        sys.exit(128 + number)
