"""The processor cores that this process may use."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from glossator.progress import track

T = TypeVar("T")
R = TypeVar("R")
_MOST_THREADS = 4  # more would only wait for the interpreter's lock
_WORTH_A_BAR = 5
_one_at_a_time = threading.Lock()  # the limit on BLAS is the whole process's, and must be put back as it was


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[T], R], batches: Sequence[T], stage: str, threads: bool = True) -> list[R]:
    """Work on batches that mix numpy with Python. On a few threads, one's arrays overlap another's Python."""

    def collect(results: Iterator[R]) -> list[R]:
        return list(track(results, stage, len(batches)) if len(batches) >= _WORTH_A_BAR else results)

    if len(batches) < 2 or not threads or not _one_at_a_time.acquire(blocking=False):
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
