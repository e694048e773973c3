"""Run blocks of work on all cores. This imports neither numba nor numpy."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache, partial
from typing import TypeVar

from semsieve.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called before each item of `map_in_threads`. It may raise, to stop the work.
before_each_block: ContextVar[Callable[[], object]] = ContextVar("before_each_block", default=lambda: None)

_this_thread = threading.local()


def thread_count() -> int:
    """The cores that this process may use, or the number in SEMSIEVE_THREADS."""
    if setting := os.environ.get("SEMSIEVE_THREADS", "").strip():
        if not setting.isdecimal() or int(setting) < 1:
            raise InputError(f"SEMSIEVE_THREADS is {setting!r}; set it to a whole number from 1 up, or unset it")
        return int(setting)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Return `[function(item) for item in items]`, computed on a pool that the whole process shares."""
    items, checked = list(items), partial(_checked, before_each_block.get(), function)
    # A worker that waited for other workers could leave none to do the work.
    if len(items) < 2 or hasattr(_this_thread, "is_worker") or (threads := thread_count()) == 1:
        return list(map(checked, items))
    return list(_pool(os.getpid(), threads).map(checked, items))


def _checked(check: Callable[[], object], function: Callable[[Item], Result], item: Item) -> Result:
    check()
    return function(item)


@cache
def _pool(process_id: int, threads: int) -> ThreadPoolExecutor:
    """One pool for each process id, because a forked child inherits the pool but not its threads."""
    return ThreadPoolExecutor(threads, "semsieve", initializer=lambda: setattr(_this_thread, "is_worker", True))
