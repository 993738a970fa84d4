"""Metrics of how each row's scores stand against each other: hinge loss, coverage and label ranking.

The formulas take scores, and indicators, as classes by rows.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import margins as say
from fourfold.messages.metrics import Words
from fourfold.metrics.kinds import Fit, RankMetric, ScoreMean, ratio, register
from fourfold.metrics.probability import mean_over_rows
from fourfold.metrics.ranking import average_precision
from fourfold.results.estimate import Floats
from fourfold.results.report import Scale
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.sorting import rank
from fourfold.summaries.steps import Sides
from fourfold.summaries.summary import Scored
from fourfold.summaries.units import Units

RowFormula = Callable[[NDArray[Any], NDArray[Any]], NDArray[Any]]


def hinge(margin: NDArray[Any]) -> Floats:
    """``max(0, 1 − margin)``"""
    return np.maximum(np.subtract(1, margin, dtype=np.float64), 0)


def class_margins(truth: NDArray[Any], score: NDArray[Any]) -> Floats:
    """Each row's score for its true class, less its best score for another (Crammer and Singer)."""
    rivals = score.astype(np.float64, order="C")
    cells, own_places = rivals.ravel(), truth.astype(np.intp) * len(truth) + np.arange(len(truth))
    own = cells[own_places]
    cells[own_places] = -np.inf
    return own - rivals.max(axis=0)


def _if_margins(scale: Scale) -> float:
    # Several columns of logits arrive here as their softmax, and a probability has no margin.
    return np.nan if scale == "probability" else 1.0


def _binary_hinge(ranking: Ranking) -> Fit:
    """The mean of ``max(0, 1 − margin)``, where the margin is the score for a positive and minus it for a negative."""
    factor = _if_margins(ranking.scale)
    return mean_over_rows(ranking, lambda s: Sides(factor * hinge(s.score), factor * hinge(-s.score)))


def _class_hinge(scored: Scored) -> Floats:
    """The mean of ``max(0, 1 − margin)``, where the margin is the true class's score less the best other."""
    return _if_margins(scored.scale) * hinge(class_margins(scored.truth, scored.score))


_HINGE: dict[str, Any] = {
    "name": "hinge_loss",
    "words": say.HINGE_LOSS,
    "best": "low",
    "bounds": (0, np.inf),
    "shape": "loss",
}
register(RankMetric(**_HINGE, fit=_binary_hinge))
register(ScoreMean(**_HINGE, tasks=("multiclass",), per_row=_class_hinge))


def ranked_by_row(truth: NDArray[np.bool_], score: NDArray[Any]) -> Ranking:
    """A ranking of the labels, with one group for each row."""
    width, rows = score.shape
    return rank(score.T.ravel(), truth.T.ravel(), Units(score.size, group=np.arange(rows).repeat(width), groups=rows))


def _over_labels(words: Words, **facts: Any) -> Callable[[RowFormula], RowFormula]:
    def add(formula: RowFormula) -> RowFormula:
        def per_row(scored: Scored) -> Floats:
            return formula(scored.truth.T, scored.score)

        register(ScoreMean(name=formula.__name__, words=words, tasks=("multilabel",), per_row=per_row, **facts))
        return formula

    return add


@_over_labels(say.COVERAGE_ERROR, best="low", bounds=(0, np.inf), shape="loss")
def coverage_error(truth: NDArray[np.bool_], score: NDArray[Any]) -> Floats:
    """How many labels score at least as high as the row's lowest true label; 0 for a row without any."""
    # Multiplying and dividing by the indicator leaves NaN at the other labels, without the branches of `where`.
    with np.errstate(invalid="ignore"):
        lowest = np.fmin.reduce(score * truth / truth, axis=0)
    return (score >= lowest).sum(axis=0, dtype=np.int32).astype(np.float64)


@_over_labels(say.LABEL_RANKING_PRECISION, aliases=("lrap",))
def label_ranking_average_precision(truth: NDArray[np.bool_], score: NDArray[Any]) -> Floats:
    """The average precision of each row's labels, ranked by score; 1 for a row without a true label."""
    return np.nan_to_num(average_precision.fit(ranked_by_row(truth, score)).value, nan=1)


@_over_labels(say.LABEL_RANKING_LOSS, best="low")
def label_ranking_loss(truth: NDArray[np.bool_], score: NDArray[Any]) -> Floats:
    """The share of each row's pairs of a true and a false label in which the true one does not score higher."""
    ranking = ranked_by_row(truth, score)
    return np.nan_to_num(ratio(ranking.sum(lambda s: s.dot(s.pos, s.fp)), ranking.totals.pos * ranking.totals.neg))
