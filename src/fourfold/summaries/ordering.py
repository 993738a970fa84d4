"""Put rows in score order with NumPy's SIMD sort, and no argsort except on a few rows.

The row's index replaces the low bits of its score, and the few rows that this leaves out of order are repaired.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel


def is_short(score: NDArray[Any]) -> bool:
    """Whether the many small steps of packing keys would cost more than an argsort."""
    return len(score) <= parallel.BLOCK // 32


def sortable(score: NDArray[Any]) -> NDArray[Any]:
    """The scores, with half floats widened: NumPy is slow on those."""
    return score.astype(np.float32) if score.itemsize < 4 else score


def sort_in_place(keys: NDArray[Any]) -> None:
    parts = [keys]
    # Halving at the median costs a seventh of a sort, and leaves parts that threads can sort apart.
    while 2 * len(parts) <= parallel.thread_count(len(keys)) and len(parts[0]) > 1:
        parallel.each(lambda part: part.partition(len(part) // 2), parts, len(keys))
        parts = [half for part in parts for half in (part[: len(part) // 2], part[len(part) // 2 :])]
    parallel.each(np.ndarray.sort, parts, len(keys))


def descending(score: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """The order of the rows by descending score, and the scores in that order."""
    if is_short(score):
        order = (-score).argsort()
        return order, score[order] + 0.0
    size = len(score)
    index_bits = max(size - 1, 1).bit_length()
    low = (1 << index_bits) - 1
    keys = np.empty(size, np.int64)

    def pack(rows: slice) -> None:
        # Subtracting from zero reverses the order, and turns -0.0 into 0.0.
        bits = np.subtract(0.0, score[rows], dtype=np.float64).view(np.int64)
        bits ^= (bits >> 63) & np.iinfo(np.int64).max
        bits &= ~low
        np.bitwise_or(bits, np.arange(rows.start, rows.stop), out=keys[rows])

    parallel.each_block(pack, size)
    sort_in_place(keys)
    order, ordered = np.empty(size, np.int64), np.empty(size, score.dtype)

    def unpack(rows: slice) -> None:
        np.add(score[np.bitwise_and(keys[rows], low, out=order[rows])], 0.0, out=ordered[rows])

    parallel.each_block(unpack, size)
    rises = np.flatnonzero(ordered[1:] > ordered[:-1])
    if rises.size:
        shared = keys[rises] & ~low
        shared = shared[np.concatenate([[True], shared[1:] != shared[:-1]])]
        starts, stops = keys.searchsorted(shared), keys.searchsorted(shared | low, "right")
        lengths = stops - starts
        places = np.repeat(stops - lengths.cumsum(), lengths) + np.arange(lengths.sum())
        repaired = places[np.argsort(-ordered[places])]
        order[places], ordered[places] = order[repaired], ordered[repaired]
    return order, ordered


def by_group(order: NDArray[Any], ordered: NDArray[Any], group: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Rows in score order, rearranged by group and still in score order within each; and each one's group."""
    size = len(order)
    keys, moved_order, moved_scores = np.empty(size, np.int64), np.empty_like(order), np.empty_like(ordered)

    def pack(rows: slice) -> None:
        keys[rows] = group.take(order[rows]).astype(np.int64) << 32 | np.arange(rows.start, rows.stop)

    def unpack(rows: slice) -> None:
        places = keys[rows] & 0xFFFFFFFF
        moved_order[rows], moved_scores[rows] = order.take(places), ordered.take(places)
        keys[rows] >>= 32

    parallel.each_block(pack, size)
    sort_in_place(keys)
    parallel.each_block(unpack, size)
    return moved_order, moved_scores, keys
