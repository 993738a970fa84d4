"""Thresholds that meet a constraint on the population, with stated confidence."""

from __future__ import annotations

import math
from bisect import bisect_left

import numpy as np

from fourfold.messages import InputError
from fourfold.messages import thresholds as say
from fourfold.metrics import counts as formulas
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Steps
from fourfold.thresholds.goals import Constraint, Rule

_ORDER_STATISTICS = {"recall": "pos", "fnr": "pos", "specificity": "neg", "fpr": "neg"}
# Precision is tested at this many starting points, each this many times as far down the ranking as the last.
_STARTS, _START_RATIO = 3, 3
_STEP_RATIO = 1.03


def guaranteed(rule: Rule, ranking: Ranking, confidence: float, goal: str) -> tuple[Constraint, float | None]:
    """The stricter constraint that these rows must meet, and the threshold itself where a search would not find it."""
    if (
        not isinstance(rule, Constraint)
        or rule.metric is None
        or rule.metric.name not in (*_ORDER_STATISTICS, "precision")
    ):
        raise InputError(say.CANNOT_GUARANTEE(goal=goal))
    floor = rule.limit if rule.sign > 0 else 1 - rule.limit
    if not 0 < floor < 1:
        raise InputError(say.GUARANTEE_OF_CERTAINTY(goal=goal))
    if rule.metric is formulas.precision:
        return _by_fixed_sequence(ranking, floor, confidence, goal)
    from scipy.special import bdtr

    side = _ORDER_STATISTICS[rule.metric.name]
    rows = round(float(getattr(ranking.sizes, side)[0]))
    # The population's miss rate at the (k+1)th worst score exceeds 1 - floor only if at most k rows fell in that tail.
    misses = bisect_left(range(rows), True, key=lambda k: bool(bdtr(k, rows, 1 - floor) > 1 - confidence)) - 1
    if misses < 0:
        needed = _flawless_rows(floor, 1 - confidence)
        raise InputError(say.TOO_FEW_TO_GUARANTEE[side](goal=goal, confidence=confidence, needed=needed, rows=rows))
    return Constraint(rule.metric, (rows - misses) / rows if rule.sign > 0 else misses / rows), None


def _flawless_rows(floor: float, risk: float) -> int:
    return math.ceil(math.log(risk) / math.log(floor))


def _by_fixed_sequence(ranking: Ranking, floor: float, confidence: float, goal: str) -> tuple[Constraint, float]:
    """Walk down the ranking while exact binomial tests pass.

    The checkpoints are numbers of flagged rows, fixed before the labels are seen. One early mistake would end a
    single sequence, so the risk is split among a few starts, and a sequence that is still passing hands its share on
    (Wiens's fallback procedure).
    """
    from scipy.special import betainc

    risk, total = (1 - confidence) / _STARTS, float(ranking.totals.pos[0] + ranking.totals.neg[0])
    first = _flawless_rows(floor, risk)
    if ranking.totals.pos[0] < first:
        rows = int(ranking.totals.pos[0])
        raise InputError(say.TOO_FEW_TO_GUARANTEE["pos"](goal=goal, confidence=confidence, needed=first, rows=rows))
    starts = first * _START_RATIO ** np.arange(_STARTS)
    steps = np.ceil(first * _STEP_RATIO ** np.arange(math.log(total / first) / math.log(_STEP_RATIO)))
    marks = np.unique(np.concatenate([starts[starts <= total], steps, [total]]))

    def at_marks(s: Steps) -> np.ndarray:
        flagged = s.tp + s.fp
        rows = flagged.searchsorted(marks[(marks > s.before.pos + s.before.neg) & (marks <= flagged[-1])])
        return np.array([s.score[rows], s.tp[rows], s.fp[rows]], np.float64)

    threshold, tp, fp = np.hstack(ranking.fold(at_marks))
    chance = np.where(tp > 0, betainc(tp, fp + 1, floor), 1)
    budget, passed = 0.0, []
    for place, mark in enumerate(marks[: len(chance)]):
        budget += risk * (mark in starts)
        if budget and chance[place] <= budget:
            passed.append(place)
        else:
            budget = 0.0
    if not passed:
        raise InputError(say.PRECISION_NOT_SHOWN(goal=goal, confidence=confidence, needed=first))
    best = min(passed, key=lambda place: (-tp[place], fp[place]))
    return Constraint(formulas.precision, tp[best] / (tp[best] + fp[best])), float(threshold[best])
