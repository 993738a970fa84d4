"""Build a ranking from rows.

A non-negative float's bits sort as the float does, and leave the sign bit spare. Shifting them up makes room for
the row's side, so one sort of plain integers orders the whole table. Where more has to travel with each score, the
rows themselves are put in order.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.summaries.ordering import by_group, descending, is_short, sort_in_place, sortable
from fourfold.summaries.pieces import Keys, Mask, Packed, Sorted, counted_masses
from fourfold.summaries.ranking import LocalRanking
from fourfold.summaries.steps import Sides
from fourfold.summaries.units import Units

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
    wide = sortable(score)
    if units is not None and (units.mass is not None or units.group is not None or traced):
        return _rank_rows(wide, positive, units, score.dtype, logits, traced)
    if is_short(score):
        order, ordered = descending(wide)
        whole, ends = Sorted(ordered, positive[order]), (ordered.item(-1), ordered.item(0))
        return LocalRanking(
            [whole], len(score), None, [counted_masses(positive)], [0], score.dtype, ends, False, logits
        )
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


def _tie_safe_blocks(size: int, tie_at: Callable[[int], tuple[int, int]]) -> list[tuple[int, int]]:
    """Block bounds that split no tie. A block is either of modest length, or one long tie."""
    edges = {0, size}
    for edge in range(parallel.BLOCK, size, parallel.BLOCK):
        start, stop = tie_at(edge)
        edges.update((start, stop) if stop - start > parallel.BLOCK // 2 else (start,))
    return list(pairwise(sorted(edges)))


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
        order, ordered, group = by_group(order, ordered, units.group)
        # Blocks hold whole groups.
        edges = group.searchsorted(group[parallel.BLOCK :: parallel.BLOCK])
        bounds = list(pairwise(sorted({0, size, *edges.tolist()})))
    weighted = units.weight is not None

    def gather(bound: tuple[int, int]) -> tuple[Sorted, Sides]:
        block = slice(*bound)
        mass, square = (
            None if amount is None else amount[order[block]] for amount in (units.mass, units.weight_square)
        )
        groups = None if group is None else group[block]
        piece = Sorted(ordered[block], positive[order[block]], mass, square, groups, weighted, traced)
        plain = mass is None and groups is None
        return piece, counted_masses(piece.positive) if plain else piece.levels().masses()

    pieces, masses = zip(*parallel.each(gather, bounds, size), strict=True)
    first_groups = [0 if group is None else int(group[start]) for start, _ in bounds]
    kept = order if traced else None
    return LocalRanking(pieces, size, kept, masses, first_groups, dtype, extremes, weighted=weighted, logits=logits)


def _tie_in_reversed(rising: NDArray[Any], at: int) -> tuple[int, int]:
    # `bisect` walks a strided view in place, where `searchsorted` would copy it.
    size = len(rising)
    value = rising[size - 1 - at]
    return size - bisect_right(rising, value), size - bisect_left(rising, value)
