"""One block of the exact table of counts per score."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.confusion import Counts


class Sides(NamedTuple):
    """A value for the positives and one for the negatives."""

    pos: Any
    neg: Any


@dataclass
class Levels:
    """Distinct scores in descending order (within each group, and groups ascending), with what lies at each.

    `pos` and `neg` are the masses of positives and negatives. `squares` holds their summed squared weights, and is
    None when rows are unweighted. `row` maps each input row of the block to its level, where that was kept.
    """

    score: NDArray[Any]
    pos: Floats
    neg: Floats
    squares: Sides | None = None
    group: NDArray[Any] | None = None
    row: NDArray[np.intp] | None = None

    def positive_places(self) -> NDArray[np.intp] | None:
        """Where the positives are, if every level is a single row and that is quick to say."""
        return None

    @lazy
    def starts(self) -> NDArray[np.intp]:
        """Where each group begins."""
        assert self.group is not None
        if self.only_group is not None:
            return np.zeros(1, np.intp)
        return np.flatnonzero(np.concatenate([[True], self.group[1:] != self.group[:-1]]))

    @property
    def only_group(self) -> int | None:
        """The group of every level, if they share one. Such a block needs no work for each level's group."""
        if self.group is None:
            return 0
        return int(self.group[0]) if self.group[0] == self.group[-1] else None

    def by_group(self, values: Floats, how: np.ufunc = np.add) -> Floats:
        """Reduce `values` within each group, from this block's first to its last. One with no level gets 0."""
        if self.group is None:
            return how.reduce(values, keepdims=True)
        places = self.group[self.starts] - self.group[0]
        totals = np.zeros(places[-1] + 1)
        totals[places] = how.reduceat(values, self.starts)
        return totals

    def running(self, values: Floats, before: float, *, whole: bool = False) -> Floats:
        """The running sum of non-negative `values` in each group; the first group starts from `before`."""
        if self.only_group is not None:
            sums = values.cumsum()
            return sums + before if before else sums
        starts = self.starts
        lengths = np.diff(starts, append=len(values))
        scale: Any = 1.0
        if not whole:
            # Each group is summed at its own scale, so that heavy groups do not drown light ones.
            scale = np.repeat(np.exp2(np.frexp(np.add.reduceat(values, starts))[1].astype(np.float64)), lengths)
            values = values / scale
        sums = values.cumsum()
        sums -= np.repeat(np.concatenate([[0], sums[starts[1:] - 1]]), lengths)
        sums = np.maximum(sums, values) * scale
        sums[: lengths[0]] += before
        return sums

    def masses(self) -> Sides:
        """The mass of each side in each of its groups, added in the same order as `running` adds it."""
        if self.group is None:
            return Sides(self.pos.cumsum()[[-1]], self.neg.cumsum()[[-1]])
        return Sides(self.by_group(self.pos), self.by_group(self.neg))


class Steps:
    """A block of `Levels` that knows the counts before it, so that it knows the matrix at each of its scores.

    Parameters
    ----------
    index
        The block's position in score order.
    before
        The mass of each side in earlier blocks, for this block's first group.
    totals
        The mass of each side in all blocks, for each group.
    """

    def __init__(self, levels: Levels, index: int, before: Sides, totals: Sides) -> None:
        self.levels, self.index, self.before, self.totals = levels, index, before, totals

    @property
    def score(self) -> NDArray[Any]:
        return self.levels.score

    @property
    def pos(self) -> Floats:
        return self.levels.pos

    @property
    def neg(self) -> Floats:
        return self.levels.neg

    @property
    def squares(self) -> Sides:
        return self.levels.squares or Sides(self.pos, self.neg)

    @lazy
    def at_positives(self) -> Steps:
        """The same counts, perhaps without the levels that hold no positive. For sums over positives; has no scores."""
        places = self.levels.positive_places()
        if places is None:
            return self
        size, (found, false) = len(places), self.before
        fewer = Steps(Levels(np.empty(0), np.ones(size), np.zeros(size)), self.index, self.before, self.totals)
        fewer.tp = np.arange(found + 1, found + size + 1, dtype=np.float64)
        fewer.fp = places - fewer.tp
        fewer.fp += found + false + 1
        return fewer

    def pairs_won(self) -> Floats:
        """In each group, the pairs in which a positive of this block outscores a negative. A tie counts half."""
        places = self.levels.positive_places()
        if places is None:
            return self.dot(self.pos, self.negatives - self.fp + self.neg / 2)
        # A positive's place counts the rows above it, of which the other positives are no loss.
        found = len(places)
        lost = int(np.add.reduce(places)) - found * (found - 1) // 2
        return np.array([found * (self.totals.neg.item() - self.before.neg) - lost])

    @lazy
    def tp(self) -> Floats:
        """The mass of positives that score this or more."""
        return self.levels.running(self.pos, self.before.pos, whole=self.levels.squares is None)

    @lazy
    def fp(self) -> Floats:
        return self.levels.running(self.neg, self.before.neg, whole=self.levels.squares is None)

    @lazy
    def positives(self) -> Floats:
        return self.per_level(self.totals.pos)

    @lazy
    def negatives(self) -> Floats:
        return self.per_level(self.totals.neg)

    @property
    def counts(self) -> Counts:
        """The matrix with the threshold at each score."""
        return Counts(self.tp, self.fp, self.positives - self.tp, self.negatives - self.fp)

    def per_level(self, per_group: Floats) -> Floats:
        """A value for each group, laid out so that it broadcasts against the levels."""
        only = self.levels.only_group
        return per_group[self.levels.group if only is None else only]

    def dot(self, first: Floats, second: Floats) -> Floats:
        """The sum of ``first * second`` in each of the block's groups."""
        if self.levels.group is None:
            # Not `@`: BLAS would start threads of its own, and round differently from machine to machine.
            return np.einsum("i,i", first, second)[None]
        return self.levels.by_group(first * second)

    def largest(self, values: Floats) -> Floats:
        """The largest of the non-negative `values` in each of the block's groups."""
        return self.levels.by_group(values, np.maximum)
