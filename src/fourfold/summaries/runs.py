"""All score columns in one short ranking, which every row can find its place in.

A metric that looks only at which side outscores which cannot tell apart the negatives that no positive separates. So
each run of those is one level, and a task of many classes has about two levels a row, however many columns it has.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs.coded import code_type
from fourfold.results.estimate import Floats
from fourfold.summaries.ordering import by_group, descending, sortable
from fourfold.summaries.pieces import Mask
from fourfold.summaries.ranking import LocalRanking
from fourfold.summaries.steps import Levels, Sides, Steps
from fourfold.summaries.units import Units

# A fixed number, so that sums do not depend on how many threads there are.
_COLUMNS_PER_SUM = 16
_NO_SCORES = np.empty(0)


@dataclass(frozen=True, slots=True)
class _Column:
    """One column's runs. A cell is a side of a run: the negatives of run ``r`` are ``2r``, its positives ``2r + 1``."""

    cell_of_row: NDArray[Any]
    mass: NDArray[Any]
    square: NDArray[Any] | None
    group: NDArray[Any]


@dataclass(frozen=True, slots=True)
class _Block:
    unpacked: Levels

    def levels(self) -> Levels:
        return self.unpacked


@dataclass(frozen=True)
class Runs:
    """The groups of `ranking` are the first column's groups of rows, then the second's, and so on. It has no scores."""

    ranking: LocalRanking
    cells: list[NDArray[Any]]
    first_cells: NDArray[np.intp]

    @classmethod
    def of(cls, scores: NDArray[Any], side: Callable[[int], Mask], units: Units) -> Runs:
        """`scores` is columns by rows, and `side` gives a column's positives."""
        columns = parallel.each(lambda at: _column(scores[at], side(at), units), range(len(scores)), scores.size)
        group = np.concatenate([column.group + at * units.groups for at, column in enumerate(columns)])
        mass = _by_side([column.mass for column in columns])
        square = None if units.weight is None else _by_side([column.square for column in columns])

        def block(runs: slice) -> tuple[_Block, Sides]:
            squares = None if square is None else Sides(square.pos[runs], square.neg[runs])
            levels = Levels(_NO_SCORES, mass.pos[runs], mass.neg[runs], squares, group[runs])
            return _Block(levels), levels.masses()

        bounds = parallel.blocks(len(group))
        pieces, masses = zip(*parallel.each(block, bounds, len(group)), strict=True)
        first_groups = [int(group[runs.start]) for runs in bounds]
        kind = {"extremes": (np.nan, np.nan), "weighted": square is not None, "logits": False}
        ranking = LocalRanking(pieces, len(group), None, masses, first_groups, scores.dtype, **kind)
        sizes = [len(column.mass) for column in columns]
        return cls(ranking, [column.cell_of_row for column in columns], np.cumsum([0, *sizes[:-1]]))

    def row_sums(self, values: Callable[[Steps], Sides]) -> Floats:
        """For each row, the sum over columns of the value of its side at its run. NaN counts as 0."""
        table = np.concatenate(
            self.ranking.fold(lambda steps: np.nan_to_num(np.column_stack(values(steps)[::-1]).ravel(), copy=False))
        )
        size = len(self.cells[0])
        rows, columns = parallel.blocks(size, 4 * parallel.BLOCK), parallel.blocks(len(self.cells), _COLUMNS_PER_SUM)
        sums = np.zeros((len(columns), size))

        def add(part: tuple[int, slice]) -> None:
            share, block = part
            for cells, first in zip(self.cells[columns[share]], self.first_cells[columns[share]], strict=True):
                sums[share, block] += table[first:].take(cells[block])

        parallel.each(add, [(share, block) for share in range(len(columns)) for block in rows], size * len(self.cells))
        return sums.sum(axis=0)


def _by_side(amounts: list[Any]) -> Sides:
    return Sides(*(np.concatenate([cells[side::2] for cells in amounts], dtype=np.float64) for side in (1, 0)))


def _column(score: NDArray[Any], positive: Mask, units: Units) -> _Column:
    order, ordered = descending(sortable(score))
    group = None
    if units.group is not None:
        order, ordered, group = by_group(order, ordered, units.group)
    starts = _run_starts(ordered, positive.take(order), group)
    cells = np.empty(units.size, code_type(2 * len(starts)))
    cells[order] = np.repeat(np.arange(0, 2 * len(starts), 2, dtype=cells.dtype), np.diff(starts, append=units.size))
    cells += positive
    mass = np.bincount(cells, units.mass, 2 * len(starts))
    square = None if units.weight is None else np.bincount(cells, units.square, len(mass))
    return _Column(cells, mass, square, np.zeros(len(starts), np.intp) if group is None else group[starts])


def _run_starts(ordered: NDArray[Any], positive: Mask, group: NDArray[Any] | None) -> NDArray[np.intp]:
    """Among rows in score order, where each tie that holds a positive starts, and each run of negatives between."""
    fresh, apart = np.ones(len(ordered), bool), np.zeros(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:])
    apart[0] = True
    if group is not None:
        np.not_equal(group[1:], group[:-1], out=apart[1:])
        fresh |= apart
    if not fresh.all():
        tied = np.flatnonzero(~fresh | np.append(~fresh[1:], False))
        tie = fresh[tied].cumsum()
        positive[tied] = (np.bincount(tie, positive[tied]) > 0)[tie]
    apart[1:] |= fresh[1:] & (positive[1:] | positive[:-1])
    return np.flatnonzero(apart)
