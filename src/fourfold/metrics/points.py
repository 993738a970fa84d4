"""Heights of the ROC curve: one rate where the other is held fixed, whatever threshold that takes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from fourfold.messages import metrics as say
from fourfold.metrics.kinds import Fit, PointMetric, family, ratio
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Sides, Steps

_POSITIVES, _NEGATIVES = 0, 1
# A tenth of 70 rows is 7 rows, whichever way it rounds.
_ROUNDING = 1e-12
# The curve's slope is taken over this many standard errors of the fixed rate, either way.
_SLOPE_REACH = 2.0


def _flagged(s: Steps, fixed: int, wanted: Floats) -> Floats:
    """The part of each level that is flagged, where the `fixed` side has the share `wanted` of its mass flagged."""
    mass, total = (s.pos, s.neg)[fixed], s.per_level(s.totals[fixed])
    room = s.per_level(wanted) * total - ((s.fp if fixed == _NEGATIVES else s.tp) - mass)
    # At a corner of the curve, positives that cost nothing are flagged, and negatives that gain nothing are not.
    free = room > total * (-_ROUNDING if fixed == _NEGATIVES else _ROUNDING)
    return np.where(mass > 0, np.clip(ratio(room, mass), 0, 1), free)


def _rates(fixed: int, ranking: Ranking, shares: Sequence[Floats]) -> Floats:
    """Recall where each of `shares` of the negatives is flagged, or specificity where that of the positives is."""
    sums = ranking.sum(lambda s: [s.dot((s.neg, s.pos)[fixed], _flagged(s, fixed, share)) for share in shares])
    totals = ranking.totals
    flagged = np.clip(ratio(sums, totals[1 - fixed] * (totals[fixed] > 0)), 0, 1)
    return flagged if fixed == _NEGATIVES else 1 - flagged


def _fit(fixed: int, share: float, ranking: Ranking) -> Fit:
    other, wanted = 1 - fixed, np.full(ranking.groups, share)
    (value,) = _rates(fixed, ranking, [wanted])

    def prepare() -> Callable[[Steps], Sides]:
        # Another sample would cut elsewhere, which matters as much as the curve is steep.
        reach = _SLOPE_REACH * np.sqrt(share * (1 - share) / np.maximum(ranking.sizes[fixed], 1))
        left, right = np.maximum(share - reach, 0), np.minimum(share + reach, 1)
        slope = np.subtract(*_rates(fixed, ranking, [right, left])) / (right - left)
        per_side = [ratio(1, total) for total in ranking.totals]

        def influence(s: Steps) -> Sides:
            part = _flagged(s, fixed, wanted)
            right_answer = part if fixed == _NEGATIVES else 1 - part
            pulls = {
                other: (right_answer - s.per_level(value)) * s.per_level(per_side[other]),
                fixed: (share - part) * s.per_level(slope * per_side[fixed]),
            }
            return Sides(pulls[_POSITIVES], pulls[_NEGATIVES])

        return influence

    return Fit(value, prepare)


def _point(name: str, words: say.Words, fixed: int, share: float) -> PointMetric | None:
    if not 0 < share < 1:
        return None
    fit, at = partial(_fit, fixed, share), partial(_rates, fixed)
    return PointMetric(name=name, words=words, fit=fit, fixed=fixed, share=share, at=at)


@family("recall_at_specificity_#", "recall_at_specificity_0.9")
def recall_at_specificity(number: str) -> PointMetric | None:
    """The recall (sensitivity) of the ROC curve at that specificity, on a straight line across tied scores."""
    return _point(f"recall_at_specificity_{number}", say.recall_at_specificity(number), _NEGATIVES, 1 - float(number))


@family("specificity_at_recall_#", "specificity_at_recall_0.9")
def specificity_at_recall(number: str) -> PointMetric | None:
    """The specificity of the ROC curve at that recall (sensitivity), on a straight line across tied scores."""
    return _point(f"specificity_at_recall_{number}", say.specificity_at_recall(number), _POSITIVES, float(number))
