"""The exact search over every observed score, and over flagging nothing."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import InputError
from fourfold.messages import thresholds as say
from fourfold.results.estimate import Floats
from fourfold.summaries.confusion import Counts
from fourfold.summaries.curve import neighbours
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Steps
from fourfold.thresholds.goals import Constraint, Rule


def rounding_slack(weighted: bool) -> float:
    """Merits this close are equal but for rounding: a few units in the last place, or more for sums of weights."""
    return 1e-12 if weighted else 5e-16


def winners(rule: Rule, counts: Counts, slack: float) -> NDArray[np.bool_]:
    """Which entries are best along the last axis. None is, where the rule is nowhere met or defined."""
    merit = rule.merit(counts, slack)
    top = np.fmax.reduce(merit, axis=-1, keepdims=True)
    if not isinstance(rule, Constraint):
        return merit >= top - slack * np.maximum(np.abs(top), 1)
    second = np.where(merit == top, rule.tiebreak(counts), np.nan)
    return second == np.fmax.reduce(second, axis=-1, keepdims=True)


def best_thresholds(rule: Rule, ranking: Ranking, goal: str) -> tuple[Floats, Counts]:
    """Every best threshold of an ungrouped ranking, descending, and the counts at each."""
    slack = rounding_slack(ranking.weighted)

    def best_in_block(steps: Steps) -> Floats:
        rows = np.flatnonzero(winners(rule, steps.counts, slack))
        return np.array([steps.score[rows], steps.tp[rows], steps.fp[rows]], np.float64)

    flag_nothing = [] if ranking.extremes[1] == np.inf else [np.array([[np.inf], [0], [0]])]
    threshold, tp, fp = np.hstack([*flag_nothing, *ranking.fold(best_in_block)])
    counts = Counts(tp, fp, ranking.totals.pos - tp, ranking.totals.neg - fp)
    won = winners(rule, counts, slack) if len(threshold) else np.zeros(0, bool)
    if not won.any():
        raise _out_of_reach(rule, ranking, goal)
    return threshold[won], counts.pick(won)


def _out_of_reach(rule: Rule, ranking: Ranking, goal: str) -> InputError:
    if isinstance(rule, Constraint):
        closest = rule.sign * np.fmax.reduce(ranking.fold(lambda s: np.fmax.reduce(rule.sign * rule.value(s.counts))))
        if not np.isnan(closest):
            name = "flagged" if rule.metric is None else rule.metric.name
            # Enough digits that the best never reads as meeting the goal.
            shown = next(
                text for digits in range(4, 18) if rule.sign * (float(text := f"{closest:.{digits}g}") - rule.limit) < 0
            )
            return InputError(say.OUT_OF_REACH(goal=goal, name=name, best=shown))
    return InputError(say.GOAL_UNDEFINED(goal=goal))


def shortest_texts(thresholds: Sequence[float], ranking: Ranking) -> list[str]:
    """Each threshold with the fewest digits, four at least, that flag the same rows."""
    cast = [ranking.cast(threshold) for threshold in thresholds]
    pairs = zip(cast, neighbours(ranking, cast)[1].tolist(), strict=True)
    return [_shortest_between(top, below, ranking.dtype) if np.isfinite(top) else str(top) for top, below in pairs]


def _shortest_between(threshold: float, below: float, dtype: np.dtype[np.floating]) -> str:
    """The shortest decimal that, as a `dtype`, lies above `below` and not above `threshold`."""
    exact = Decimal(str(dtype.type(threshold)))
    for digits in range(4, 18):
        text = f"{float(Context(digits, ROUND_FLOOR).plus(exact)):.{max(digits, 15)}g}"
        with np.errstate(over="ignore"):
            if below < float(dtype.type(text)) <= threshold:
                return text
    return repr(threshold)
