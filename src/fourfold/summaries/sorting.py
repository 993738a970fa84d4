"""Build a ranking from rows, with NumPy's SIMD sort, and no argsort except on a few rows.

A non-negative float's bits sort as the float does, and leave the sign bit spare. Shifting them up makes room for
the row's side, so one sort of plain integers orders the whole table. Where more has to travel with each score, the
row's index replaces the key's low bits instead, and the few rows that this leaves out of order are repaired.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import LocalRanking
from fourfold.summaries.steps import Levels, Sides
from fourfold.summaries.units import Units

Keys = NDArray[np.unsignedinteger[Any]]
Mask = NDArray[np.bool_]
_EDGE = np.ones(1, bool)
_LARGEST_DOUBLE = 0x7FEF_FFFF_FFFF_FFFF


def rank(
    score: NDArray[Any],
    positive: Mask,
    units: Units | None = None,
    *,
    logits: bool = False,
    traced: bool = False,
    overwrite: bool = False,
) -> LocalRanking:
    """Rank at least one row, none of them NaN.

    With `traced`, the ranking can map values back to the rows. With `overwrite`, it may use `score` as its storage.
    """
    wide = score.astype(np.float32) if score.itemsize < 4 else score
    if units is not None and (units.mass is not None or units.group is not None or traced):
        return _rank_rows(wide, positive, units, score.dtype, logits, traced)
    if _is_short(score):
        order, ordered = descending(wide)
        whole, ends = Sorted(ordered, positive[order]), (ordered.item(-1), ordered.item(0))
        return LocalRanking([whole], len(score), None, [_masses(positive)], [0], score.dtype, ends, False, logits)
    pieces = [
        Packed(keys[start:stop], ceiling)
        for keys, ceiling in _packed_runs(wide, positive, overwrite)
        for start, stop in _tie_safe_blocks(len(keys), _packed_tie(keys))
    ]
    masses = parallel.each(Packed.masses, pieces, len(score))
    extremes = float(pieces[-1].scores(slice(-1, None))[0]), float(pieces[0].scores(slice(1))[0])
    return LocalRanking(
        pieces, len(score), None, masses, [0] * len(pieces), score.dtype, extremes, weighted=False, logits=logits
    )


def _is_short(score: NDArray[Any]) -> bool:
    """Whether the many small steps of packing keys would cost more than an argsort."""
    return len(score) <= parallel.BLOCK // 32


def _masses(positive: Mask) -> Sides:
    positives = np.count_nonzero(positive)
    both = np.array((positives, len(positive) - positives), np.float64)
    return Sides(both[:1], both[1:])


def sort_in_place(keys: NDArray[Any]) -> None:
    parts = [keys]
    # Halving at the median costs a seventh of a sort, and leaves parts that threads can sort apart.
    while 2 * len(parts) <= parallel.thread_count(len(keys)) and len(parts[0]) > 1:
        parallel.each(lambda part: part.partition(len(part) // 2), parts, len(keys))
        parts = [half for part in parts for half in (part[: len(part) // 2], part[len(part) // 2 :])]
    parallel.each(np.ndarray.sort, parts, len(keys))


def _tie_safe_blocks(size: int, tie_at: Callable[[int], tuple[int, int]]) -> list[tuple[int, int]]:
    """Block bounds that split no tie. A block is either of modest length, or one long tie."""
    edges = {0, size}
    for edge in range(parallel.BLOCK, size, parallel.BLOCK):
        start, stop = tie_at(edge)
        edges.update((start, stop) if stop - start > parallel.BLOCK // 2 else (start,))
    return list(pairwise(sorted(edges)))


@dataclass(frozen=True, slots=True)
class Packed:
    """Sorted keys: a score's magnitude above its side's bit.

    Scores from zero up are subtracted from an odd `ceiling`, so that they descend. Those below zero have none.
    """

    keys: Keys
    ceiling: int | None

    def scores(self, rows: Any) -> NDArray[Any]:
        keys = self.keys[rows]
        magnitudes = ((keys if self.ceiling is None else self.ceiling - keys) >> 1).view(f"f{keys.itemsize}")
        return -magnitudes if self.ceiling is None else magnitudes

    def side(self) -> Mask:
        lowest = self.keys.astype(np.uint8)
        lowest &= 1
        return lowest.view(np.bool_) if self.ceiling is None else lowest == 0

    def masses(self) -> Sides:
        return _masses(self.side())

    def levels(self) -> Levels:
        if len(self.keys) > parallel.BLOCK // 2 and self.keys[0] >> 1 == self.keys[-1] >> 1:
            return Levels(self.scores(slice(1)), *self.masses())
        return _counted_levels(self, (self.keys[1:] ^ self.keys[:-1]) > 1)


def _counted_levels(piece: Packed | Sorted, fresh: Mask) -> Levels:
    """The levels of rows that each count once. `fresh` marks the rows after which the score changes."""
    changes = np.count_nonzero(fresh)
    if changes == len(fresh):
        return _Untied(piece)
    edges, side = np.concatenate((_EDGE, fresh, _EDGE)).nonzero()[0], piece.side()
    starts = edges[:-1]
    if _is_short(side) or 8 * changes < len(side):
        pos = np.add.reduceat(side.astype(np.float64), starts)
    else:
        pos = np.diff(side.cumsum(dtype=np.int32)[edges[1:] - 1], prepend=np.float64(0))
    return Levels(piece.scores(starts), pos, edges[1:] - starts - pos)


class _Untied(Levels):
    """A block in which every row is its own level. Nothing is unpacked until it is needed."""

    def __init__(self, piece: Packed | Sorted) -> None:
        self.piece = piece

    @lazy
    def score(self) -> NDArray[Any]:
        return self.piece.scores(slice(None))

    @lazy
    def pos(self) -> Floats:
        return self.piece.side().astype(np.float64)

    @lazy
    def neg(self) -> Floats:
        return 1 - self.pos

    @lazy
    def _found(self) -> NDArray[np.int32]:
        return self.piece.side().cumsum(dtype=np.int32)

    def running(self, values: Floats, before: float, *, whole: bool = False) -> Floats:
        # Integers add up several times as fast as floats.
        if whole and values is self.pos:
            return np.add(self._found, before, dtype=np.float64)
        if whole and values is self.neg:
            return np.arange(before + 1, before + len(values) + 1, dtype=np.float64) - self._found
        return super().running(values, before, whole=whole)

    def positive_places(self) -> NDArray[np.intp]:
        return self.piece.side().nonzero()[0]


def _packed_tie(keys: Keys) -> Callable[[int], tuple[int, int]]:
    return lambda at: (int(keys.searchsorted(keys[at] >> 1 << 1)), int(keys.searchsorted(keys[at] | 1, "right")))


def _packed_runs(score: NDArray[Any], positive: Mask, overwrite: bool) -> list[tuple[Keys, int | None]]:
    """Sorted keys for the scores from zero up, then for those below zero, each with its ceiling."""
    size, unsigned = len(score), np.dtype(f"u{score.itemsize}")
    if score[0] < score[-1] and not overwrite and _descends(score[::-1]):
        score, positive, in_order = score[::-1], positive[::-1], True
    else:
        in_order = _descends(score)
    bits, side = score.view(unsigned), positive.view(np.uint8)
    parts = parallel.blocks(size, 2 * parallel.BLOCK)
    # Read as unsigned, a negative score is huge, so the usual case of none takes one quick pass.
    highest = max(parallel.each(lambda rows: bits[rows].max(), parts, size)).view(score.dtype)
    lows = parallel.each(lambda rows: np.count_nonzero(score[rows] < 0), parts, size) if np.signbit(highest) else []
    high_count = size - int(sum(lows))
    # Doubles sort a fifth faster than 64-bit integers, and the keys of scores below 1 can all be normal doubles.
    as_doubles = score.itemsize == 8 and not lows and highest < 1
    ceiling = _LARGEST_DOUBLE if as_doubles else (1 << 8 * score.itemsize) - 1
    mixed = 0 < high_count < size
    in_place = overwrite and score.flags.writeable and score.flags.c_contiguous
    keys, below = bits if in_place else np.empty(size, unsigned), np.empty(size if mixed else 0, bool)

    def pack(rows: slice) -> None:
        if mixed:
            np.less(score[rows], 0, out=below[rows])
        block = np.left_shift(bits[rows], 1, out=keys[rows])
        block |= side[rows]
        if high_count == size:
            np.subtract(ceiling, block, out=block)

    parallel.each(pack, parts, size)
    high, low = keys[:high_count], keys[high_count:]
    if mixed:
        _exchange(high, below[:high_count], low, np.invert(below[high_count:], out=below[high_count:]))
        parallel.each_block(lambda rows: np.invert(high[rows], out=high[rows]), high_count)
    runs = [(run, top) for run, top in ((high, ceiling), (low, None)) if len(run)]
    for run, _ in () if in_order else runs:
        sort_in_place(run.view(np.float64) if as_doubles else run)
    return runs


def _exchange(left: Keys, left_strays: Mask, right: Keys, right_strays: Mask) -> None:
    """Swap the strays of two arrays, which have equally many, a block at a time and with no second copy."""
    blocks, others = parallel.blocks(len(left)), parallel.blocks(len(right))
    before, others_before = (
        np.cumsum([0, *(np.count_nonzero(strays[rows]) for rows in parts)])
        for strays, parts in ((left_strays, blocks), (right_strays, others))
    )

    def swap(index: int) -> None:
        start, stop = before[index : index + 2]
        if start == stop:
            return
        first, last = others_before.searchsorted([start, stop - 1], "right") - 1
        span, skipped = slice(others[first].start, others[last].stop), start - others_before[first]
        here, there = left_strays[blocks[index]].nonzero()[0], right_strays[span].nonzero()[0][skipped:][: stop - start]
        mine, theirs = left[blocks[index]], right[span]
        mine[here], theirs[there] = theirs[there], mine[here]

    parallel.each(swap, range(len(blocks)), len(left) + len(right))


def _descends(score: NDArray[Any]) -> bool:
    """Whether the scores are in order already, as in a file sorted by them. A few of them usually show otherwise."""

    def in_order(values: NDArray[Any]) -> bool:
        return bool((values[1:] <= values[:-1]).all())

    if len(score) < parallel.BLOCK or not in_order(score[:: len(score) // 16 + 1]):
        return False
    return all(parallel.each_block(lambda rows: in_order(score[rows.start : rows.stop + 1]), len(score)))


def descending(score: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[Any]]:
    """The order of the rows by descending score, and the scores in that order."""
    if _is_short(score):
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


@dataclass(slots=True)
class Sorted:
    """Rows in score order, with what travels with each."""

    score: NDArray[Any]
    positive: Mask
    mass: Floats | None = None
    square: Floats | None = None
    group: NDArray[Any] | None = None
    weighted: bool = False
    traced: bool = False

    def __len__(self) -> int:
        return len(self.score)

    def scores(self, rows: Any) -> NDArray[Any]:
        return self.score[rows]

    def side(self) -> Mask:
        return self.positive

    def levels(self) -> Levels:
        fresh = self.score[1:] != self.score[:-1]
        if self.mass is None and self.group is None and (not self.traced or fresh.all()):
            return _counted_levels(self, fresh)
        if self.group is not None:
            fresh |= self.group[1:] != self.group[:-1]
        level = None if fresh.all() else np.concatenate([[False], fresh]).cumsum()
        side = self.positive.astype(np.float64)

        def split(amount: Floats | None) -> Sides:
            pos = side if amount is None else amount * side
            neg = (1 if amount is None else amount) - pos
            return Sides(pos, neg) if level is None else Sides(np.bincount(level, pos), np.bincount(level, neg))

        squares = None
        if self.weighted and self.mass is not None:
            squares = split(self.mass * self.mass if self.square is None else self.square)
        firsts = slice(None) if level is None else np.flatnonzero(np.concatenate([[True], fresh]))
        group = None if self.group is None else self.group[firsts]
        return Levels(self.score[firsts], *split(self.mass), squares, group, level if self.traced else None)


def _rank_rows(
    score: NDArray[Any], positive: Mask, units: Units, dtype: np.dtype[Any], logits: bool, traced: bool
) -> LocalRanking:
    size = len(score)
    order, ordered = descending(score)
    extremes = float(ordered[-1]), float(ordered[0])
    if units.group is None:
        group, rising = None, ordered[::-1]
        bounds = _tie_safe_blocks(size, lambda at: _tie_in_reversed(rising, at))
    else:
        order, ordered, group = _by_group(order, ordered, units.group)
        # Blocks hold whole groups. They are few, since each gives a value for every group.
        every = max(parallel.BLOCK, units.groups)
        bounds = list(pairwise(sorted({0, size, *group.searchsorted(group[every::every]).tolist()})))
    weighted = units.weight is not None

    def gather(bound: tuple[int, int]) -> tuple[Sorted, Sides]:
        block = slice(*bound)
        mass, square = (
            None if amount is None else amount[order[block]] for amount in (units.mass, units.weight_square)
        )
        groups = None if group is None else group[block]
        piece = Sorted(ordered[block], positive[order[block]], mass, square, groups, weighted, traced)
        plain = mass is None and groups is None
        return piece, _masses(piece.positive) if plain else piece.levels().masses(units.groups)

    pieces, masses = zip(*parallel.each(gather, bounds, size), strict=True)
    first_groups = [0 if group is None else int(group[start]) for start, _ in bounds]
    kept = order if traced else None
    return LocalRanking(pieces, size, kept, masses, first_groups, dtype, extremes, weighted=weighted, logits=logits)


def _by_group(order: NDArray[Any], ordered: NDArray[Any], group: NDArray[Any]) -> tuple[NDArray[Any], ...]:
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


def _tie_in_reversed(rising: NDArray[Any], at: int) -> tuple[int, int]:
    # `bisect` walks a strided view in place, where `searchsorted` would copy it.
    size = len(rising)
    value = rising[size - 1 - at]
    return size - bisect_right(rising, value), size - bisect_left(rising, value)
