"""Run NumPy work on cache-sized blocks, in threads when there is enough of it."""

from __future__ import annotations

import contextvars
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")

BLOCK = 1 << 16
THREADS_FROM = 1 << 19
MOST_THREADS = 8

_worker = threading.local()


def thread_count(rows: int) -> int:
    """How many threads suit this many rows. Work that already runs in one of ours starts no more."""
    if rows < THREADS_FROM or getattr(_worker, "busy", False):
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_THREADS)


def each(work: Callable[[T], R], items: Sequence[T], rows: int) -> list[R]:
    """``[work(item) for item in items]``, where `rows` is the size of the whole job."""
    if rows < THREADS_FROM or (threads := min(thread_count(rows), len(items))) <= 1:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    # NumPy keeps its rules for floating-point warnings in the context, which a new thread does not inherit.
    context = contextvars.copy_context()

    def run(share: int) -> list[R]:
        _worker.busy = True
        return context.copy().run(lambda: [work(item) for item in items[share::threads]])

    results: list[Any] = [None] * len(items)
    # The pool ends with the call: one that outlived it would hang in a forked worker.
    with ThreadPoolExecutor(threads) as pool:
        for share, done in enumerate(pool.map(run, range(threads))):
            results[share::threads] = done
    return results


def blocks(rows: int, size: int | None = None) -> list[slice]:
    size = size or BLOCK
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]


def each_block(work: Callable[[slice], R], rows: int, item_bytes: int = 8) -> list[R]:
    """Run `work` over consecutive slices of `rows` rows. Narrower items get longer blocks."""
    size = BLOCK * 16 // item_bytes or 1
    if rows <= size:
        return [work(slice(0, rows))]
    return each(work, blocks(rows, size), rows * item_bytes // 8)


class lazy(Generic[R]):
    """`functools.cached_property` without the lock that, in Python 3.11, makes all threads take turns."""

    def __init__(self, compute: Callable[[Any], R]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> R:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value
