"""The exact table of counts per score, as a fold over blocks in score order."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.results.report import Scale
from fourfold.summaries.confusion import Counts
from fourfold.summaries.steps import Levels, Sides, Steps

R = TypeVar("R")
PROBABILITY_SLACK = 1e-6
# Up to this many scores, unpacked blocks are kept between folds. They take five times the room.
KEEP_UP_TO = 1 << 18
_NOTHING = Sides(0.0, 0.0)


def scale_of(lowest: float, highest: float, logits: bool) -> Scale:
    if logits:
        return "logit"
    return "probability" if lowest >= -PROBABILITY_SLACK and highest <= 1 + PROBABILITY_SLACK else "other"


class Ranking(ABC):
    """Scores in descending order, in blocks that never split a tie. An engine says where the blocks are.

    Parameters
    ----------
    masses
        For each block, the mass of each side in each group from its first to its last.
    first_groups
        For each block, the group of its first level. Only that one can continue from the block before.
    dtype
        The scores' own float type, to which a threshold is cast.
    extremes
        The lowest and the highest score.
    """

    def __init__(
        self,
        masses: Sequence[Sides],
        first_groups: Sequence[int],
        dtype: np.dtype[Any],
        extremes: tuple[float, float],
        weighted: bool,
        logits: bool,
    ) -> None:
        self.first_groups, self.dtype, self.extremes, self.weighted = first_groups, dtype, extremes, weighted
        self.scale = scale_of(*extremes, logits)
        self.groups = first_groups[-1] + len(masses[-1].pos)
        self.before, self.totals = [_NOTHING], masses[0]
        if len(masses) > 1 or first_groups[0]:
            pos_before, positives = self.carried([block.pos for block in masses])
            neg_before, negatives = self.carried([block.neg for block in masses])
            self.before = [Sides(*pair) for pair in zip(pos_before, neg_before, strict=True)]
            self.totals = Sides(positives, negatives)

    @abstractmethod
    def fold(self, work: Callable[[Steps], R]) -> list[R]:
        """`work` done on every block, in score order. It may run elsewhere, so it must not refer to the ranking."""

    def carried(self, sums: Sequence[Floats]) -> tuple[list[float], Floats]:
        """From each block's sums by group: what each block's first group carries in, and the grand totals."""
        carries, total = [], np.zeros(self.groups)
        for block, first in zip(sums, self.first_groups, strict=True):
            carries.append(float(total[first]))
            total[first : first + len(block)] += block
        return carries, total

    def combined(self, parts: Sequence[Any], how: np.ufunc = np.add) -> Floats:
        """Reduce what each block gave for its own groups, which are the last axis. Maxima start from 0."""
        if self.groups == 1:
            return np.asarray(parts[0]) if len(parts) == 1 else how.reduce(parts, axis=0)
        total = np.zeros((*np.shape(parts[0])[:-1], self.groups))
        for part, first in zip(map(np.asarray, parts), self.first_groups, strict=True):
            own = total[..., first : first + part.shape[-1]]
            how(own, part, out=own)
        return total

    def sum(self, work: Callable[[Steps], Any]) -> Floats:
        """The sum over blocks of `work`, which gives one value for each of a block's groups, or a list of such."""
        return self.combined(self.fold(work))

    @lazy
    def squares(self) -> Sides:
        """The sum of squared weights of each side, per group."""
        if not self.weighted:
            return self.totals
        return Sides(*self.sum(lambda steps: [steps.levels.by_group(side) for side in steps.squares]))

    @lazy
    def sizes(self) -> Sides:
        """The effective number of rows of each side, per group."""
        pairs = zip(self.totals, self.squares, strict=True)
        return Sides(*(total * total / np.where(square > 0, square, 1) for total, square in pairs))

    @property
    def fewest(self) -> Floats:
        return np.minimum(*self.sizes)

    def cast(self, threshold: float) -> float:
        with np.errstate(over="ignore"):
            return float(self.dtype.type(threshold))

    def cut(self, threshold: float) -> tuple[Counts, Counts]:
        """The counts per group where positive means ``score >= threshold``, and their sums of squared weights."""
        threshold, weighted = self.cast(threshold), self.weighted

        def split(steps: Steps) -> list[Floats]:
            above = (steps.score >= threshold).astype(np.float64)
            amounts = (steps.pos, steps.neg, *(steps.squares if weighted else ()))
            return [steps.dot(amount, part) for part in (above, 1 - above) for amount in amounts]

        sums = self.sum(split)
        if not weighted:
            return Counts(*sums), Counts(*sums)
        return Counts(*sums[[0, 1, 4, 5]]), Counts(*sums[[2, 3, 6, 7]])


class Piece(Protocol):
    """One block as it is stored."""

    def levels(self) -> Levels: ...


class LocalRanking(Ranking):
    """A ranking in this process's memory. `order` lists the input rows in score order, where it was kept."""

    def __init__(
        self, pieces: Sequence[Piece], rows: int, order: NDArray[Any] | None, *summary: Any, **kind: Any
    ) -> None:
        super().__init__(*summary, **kind)
        self.pieces, self.rows, self.order = pieces, rows, order
        self.keeps_blocks = rows <= KEEP_UP_TO
        self._kept: dict[int, Steps] = {}

    def fold(self, work: Callable[[Steps], R]) -> list[R]:
        def on_block(index: int) -> R:
            steps = self._kept.get(index) or Steps(self.pieces[index].levels(), index, self.before[index], self.totals)
            if self.keeps_blocks:
                self._kept[index] = steps
            return work(steps)

        return [on_block(0)] if len(self.pieces) == 1 else parallel.each(on_block, range(len(self.pieces)), self.rows)

    def per_row(self, values: Callable[[Steps], Sides], positive: NDArray[np.bool_]) -> Floats:
        """Give each input row the value of its side at its score. Needs a ranking built with ``traced=True``."""
        assert self.order is not None
        side = positive[self.order]
        offsets = np.cumsum([0, *(len(piece) for piece in self.pieces)])  # type: ignore[arg-type]
        result = np.empty(self.rows)
        order = self.order

        def place(steps: Steps) -> None:
            rows = slice(*offsets[steps.index : steps.index + 2])
            level = steps.levels.row
            pos, neg = (value if level is None else value[level] for value in values(steps))
            result[order[rows]] = np.where(side[rows], pos, neg)

        self.fold(place)
        return result
