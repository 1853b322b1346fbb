"""Share a large piece of work between the computer's cores."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_CORES = 8
# These say how many threads numpy uses. With a process for each core, one is enough.
THREADS = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"


def usable_cores() -> int:
    """On a shared Linux server, this process may be allowed only some of the cores."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_CORES)


def map_on_cores(
    function: Callable[[Item], Result], items: Sequence[Item], most_processes: int
) -> Iterator[Result]:
    """Yield the result for each item, in order. With fewer than two processes, none is started."""
    processes = min(most_processes, usable_cores())
    if processes < 2:
        yield from map(function, items)
        return
    with ExitStack() as stack:
        for name in THREADS:
            stack.enter_context(setting(name, "1"))
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"))
        stack.callback(pool.shutdown, cancel_futures=True)
        yield from pool.map(function, items)


@contextmanager
def setting(name: str, value: str) -> Iterator[None]:
    """Set an environment variable, and restore it afterwards."""
    earlier = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if earlier is None:
            del os.environ[name]
        else:
            os.environ[name] = earlier
