"""The processor cores that this process may use."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from glossator.base.errors import ResourceError
from glossator.base.progress import WORTH_A_BAR, reporting, track
from glossator.base.termination import SIGNALS

T = TypeVar("T")
R = TypeVar("R")
_MOST_THREADS = 4  # more would only wait for the interpreter's lock
_MOST_PROCESSES = 8
_one_at_a_time = threading.Lock()  # the limit on BLAS is the whole process's, and must be put back as it was
_forked_work: Callable[[Any], Any] | None = None  # set in a forked process, which has one core to itself


def cores() -> int:
    if _forked_work:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[T], R], batches: Sequence[T], stage: str, threads: bool = True) -> list[R]:
    """Work on batches that mix numpy with Python. On a few threads, one's arrays overlap another's Python."""

    def collect(results: Iterator[R]) -> list[R]:
        return list(track(results, stage, len(batches), WORTH_A_BAR))

    if min(len(batches), cores()) < 2 or not threads or not _one_at_a_time.acquire(blocking=False):
        return collect(map(work, batches))
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    count = min(cores(), _MOST_THREADS)
    pool = ThreadPoolExecutor(count)
    try:
        with threadpool_limits(cores() // count, "blas"):
            return collect(pool.map(work, batches))
    finally:
        _one_at_a_time.release()
        pool.shutdown(cancel_futures=True)


def in_processes(work: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
    """Work in forked copies of this process, which share all that it has loaded. Only a command may do this: it is
    not safe in a program with threads of its own, nor on systems other than Linux, where the work is done here."""
    count = min(cores(), len(batches), _MOST_PROCESSES)
    if count < 2 or sys.platform != "linux":
        yield from map(work, batches)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    from threadpoolctl import threadpool_limits

    pool = ProcessPoolExecutor(count, get_context("fork"), _start_forked, (work, os.getpid()))
    try:
        with threadpool_limits(1, "blas"):
            yield from pool.map(_work_forked, batches)
    except BrokenExecutor as error:
        raise ResourceError("a worker process died, perhaps for lack of memory; give less at a time") from error
    finally:
        pool.shutdown(cancel_futures=True)


def serve_parent(parent: int) -> None:
    """In a worker process: leave Ctrl-C to the parent, and end when it does."""

    import psutil

    def watch() -> None:
        # On Windows `os.getppid` never changes. A killed process is a zombie until its own parent notices.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in SIGNALS:  # a forked process has its parent's handlers, and nothing of its own to tidy
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def _start_forked(work: Callable[[Any], Any], parent: int) -> None:
    global _forked_work
    _forked_work = work
    serve_parent(parent)


def _work_forked(batch: Any) -> Any:
    assert _forked_work
    with reporting(None):
        return _forked_work(batch)
