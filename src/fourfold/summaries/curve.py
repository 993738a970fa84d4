"""The table of thresholds, whole or thinned, gathered from a ranking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.results.estimate import Floats
from fourfold.summaries.confusion import Counts
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Sides, Steps


@dataclass(frozen=True, slots=True)
class Curve:
    """Descending thresholds with their exact counts. It starts at flagging nothing and ends at flagging all.

    The first threshold is +inf. Where a score is +inf too, no threshold gives that first row: see `reachable`.
    `squares` holds the running sums of squared weights of each side.
    """

    threshold: Floats
    tp: Floats
    fp: Floats
    squares: Sides

    @property
    def counts(self) -> Counts:
        return Counts(self.tp, self.fp, self.tp[-1] - self.tp, self.fp[-1] - self.fp)

    @property
    def reachable(self) -> slice:
        return slice(int(self.threshold[1] == np.inf), None)


def curve(ranking: Ranking, points: int | None = None, keep: tuple[float, ...] = ()) -> Curve:
    """Every threshold of an ungrouped ranking, or about `points` of them and those in `keep`.

    The thinning depends on the counts alone, not on how the ranking is cut into blocks. It keeps the thresholds where
    either side's count passes a mark: marks are evenly spaced, and closer towards both ends.
    """
    keep = tuple(neighbours(ranking, keep)[0]) if keep and points else ()
    marks = (
        None
        if points is None
        else Sides(*(_marks(float(total[0]), points // 2, ranking.weighted) for total in ranking.totals))
    )
    weighted = ranking.weighted

    def gather(steps: Steps) -> tuple[list[NDArray[Any]], Sides]:
        rows: Any = slice(None) if marks is None else _marked(steps, marks, keep)
        squares = Sides(*(side.cumsum() for side in steps.squares)) if weighted else Sides(steps.tp, steps.fp)
        columns = [column[rows] for column in (steps.score, steps.tp, steps.fp, *squares)]
        # A slice would keep the whole block alive.
        return columns, Sides(squares.pos[[-1]], squares.neg[[-1]])

    parts = ranking.fold(gather)
    for side in (0, 1) if weighted else ():
        for (columns, _), carry in zip(parts, ranking.carried([ends[side] for _, ends in parts])[0], strict=True):
            columns[3 + side] = columns[3 + side] + carry

    def column(place: int, first: float) -> Floats:
        return np.concatenate([[first], *(columns[place] for columns, _ in parts)], dtype=np.float64)

    tp, fp = column(1, 0), column(2, 0)
    return Curve(column(0, np.inf), tp, fp, Sides(column(3, 0), column(4, 0)) if weighted else Sides(tp, fp))


def _marks(total: float, count: int, weighted: bool) -> Floats:
    if not weighted and total <= count:
        return np.arange(1, total + 1)
    # Irrational spacing keeps marks off round sums of weights, where rounding would decide the side.
    ends = np.geomspace(1e-7 if weighted else 0.5 / total, 0.1, count // 6) * 0.9973
    even = (np.arange(count - 2 * len(ends)) + np.sqrt(0.5)) / (count - 2 * len(ends))
    return np.append(np.sort(np.concatenate([ends, even, 1 - ends])) * total, total)


def _marked(steps: Steps, marks: Sides, keep: tuple[float, ...]) -> NDArray[np.intp]:
    found = [np.flatnonzero(steps.score == threshold) for threshold in keep]
    for running, before, side in zip((steps.tp, steps.fp), steps.before, marks, strict=True):
        found.append(running.searchsorted(side[(side > before) & (side <= running[-1])]))
    if steps.tp[-1] == steps.positives and steps.fp[-1] == steps.negatives:
        found.append(np.array([len(steps.score) - 1]))
    return np.unique(np.concatenate(found))


def neighbours(ranking: Ranking, thresholds: Sequence[float]) -> tuple[Floats, Floats]:
    """For each threshold, the lowest score that it flags and the highest that it does not."""
    negated = -np.array([ranking.cast(threshold) for threshold in thresholds])

    def around(steps: Steps) -> Floats:
        padded = np.concatenate([[np.inf], steps.score, [-np.inf]], dtype=np.float64)
        flagged = (-padded[1:-1]).searchsorted(negated, "right")
        return np.array([padded[flagged], padded[flagged + 1]])

    found = np.array(ranking.fold(around))
    return found[:, 0].min(axis=0), found[:, 1].max(axis=0)
