"""Metrics that average a number over rows' scores: losses, top-k and net benefit."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs.scores import sigmoid
from fourfold.messages import metrics as say
from fourfold.metrics.kinds import Fit, RankMetric, ScoreMean, family, register
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Sides, Steps
from fourfold.summaries.summary import Scored

EPSILON = float(np.finfo(np.float64).eps)


def surprise(given: NDArray[Any], epsilon: float = EPSILON) -> Floats:
    """``−ln p`` per row, where p is the probability given to what happened."""
    return -np.log(np.clip(given, epsilon, 1 - epsilon, dtype=np.float64))


def squared_miss(given: NDArray[Any]) -> Floats:
    """``(1 − p)²`` per row, where p is the probability given to what happened."""
    return np.square(np.subtract(1, given, dtype=np.float64))


def chances(score: NDArray[Any], logits: bool) -> Sides:
    """The probabilities that a score gives to being positive and to being negative."""
    if logits:
        return Sides(sigmoid(score), sigmoid(-score))
    return Sides(score.astype(np.float64, copy=False), np.subtract(1, score, dtype=np.float64))


def mean_over_rows(ranking: Ranking, earned: Callable[[Steps], Sides]) -> Fit:
    """The mean of what a positive and a negative earn at each score."""
    total = ranking.totals.pos + ranking.totals.neg

    def add(s: Steps) -> Floats:
        pos, neg = earned(s)
        return s.dot(s.pos, pos) + s.dot(s.neg, neg)

    value = ranking.sum(add) / total
    return Fit(
        value, lambda: lambda s: Sides(*((side - s.per_level(value)) / s.per_level(total) for side in earned(s)))
    )


def mean_loss(ranking: Ranking, loss: Callable[[NDArray[Any]], Floats]) -> Fit:
    logits = ranking.scale == "logit"
    return mean_over_rows(ranking, lambda s: Sides(*map(loss, chances(s.score, logits))))


def true_class_scores(scored: Scored) -> NDArray[Any]:
    return np.take_along_axis(scored.score, scored.truth[None].astype(np.intp), axis=0)[0]


def over_labels(scored: Scored, earned: Callable[[NDArray[Any]], NDArray[Any]]) -> Floats:
    """For each row, what the probability given to what happened earns: in a multi-label task, the mean over labels."""
    if scored.task.kind == "multiclass":
        return earned(true_class_scores(scored))

    def block(rows: slice) -> Floats:
        absent = np.logical_not(scored.truth[rows].T, order="C").astype(np.float64)
        return earned(absent + (1 - 2 * absent) * scored.score[:, rows]).mean(axis=0)

    return np.concatenate(parallel.each_block(block, scored.units.size, 32 * len(scored.score)))


def _brier_rows(scored: Scored) -> Floats:
    if scored.task.kind == "multilabel":
        return over_labels(scored, squared_miss)

    def block(rows: slice) -> Floats:
        misses = scored.score[:, rows].astype(np.float64)
        misses[scored.truth[rows], np.arange(misses.shape[1])] -= 1
        return np.einsum("kn,kn->n", misses, misses)

    squares = np.concatenate(parallel.each_block(block, scored.units.size, 8 * len(scored.score)))
    return squares / 2 if len(scored.score) == 2 else squares


def _loss(name: str, loss: Callable[[NDArray[Any]], Floats], per_row: Any, top: float, **facts: Any) -> RankMetric:
    facts = {"name": name, "best": "low", "needs": "probabilities", "shape": "loss", **facts}
    register(ScoreMean(**facts, bounds=(0, 2 * top), tasks=("multiclass",), per_row=per_row))
    register(ScoreMean(**facts, bounds=(0, top), tasks=("multilabel",), per_row=per_row))
    fit = partial(mean_loss, loss=loss)
    fit.__doc__ = loss.__doc__
    return register(RankMetric(**facts, bounds=(0, top), fit=fit))


log_loss = _loss(
    "log_loss",
    surprise,
    lambda scored: over_labels(scored, surprise),
    np.inf,
    words=say.LOG_LOSS,
    aliases=("logloss", "cross_entropy"),
)
brier = _loss("brier", squared_miss, _brier_rows, 1, words=say.BRIER, aliases=("brier_score",))


def top_k_credit(scored: Scored, k: int) -> Floats:
    """Whether the true class is among the `k` highest scores. Classes tied at the edge share the places left."""
    own = true_class_scores(scored)

    def block(rows: slice) -> Floats:
        scores = scored.score[:, rows]
        return np.clip((k - (scores > own[rows]).sum(axis=0)) / (scores == own[rows]).sum(axis=0), 0, 1)

    return np.concatenate(parallel.each_block(block, scored.units.size, 8 * len(scored.score)))


@family("top_#_accuracy", "top_5_accuracy")
def top_k_accuracy(number: str) -> ScoreMean | None:
    """The share of rows whose true class is among the k highest scores, with shared credit for ties."""
    if not number.isdigit() or not 1 <= int(number) <= 10**9:
        return None
    return ScoreMean(
        name=f"top_{number}_accuracy",
        words=say.top_k(number),
        tasks=("multiclass",),
        per_row=lambda scored: top_k_credit(scored, int(number)),
    )


def benefit(tp: Any, fp: Any, risk: Any) -> Any:
    """True positives, less false positives at the exchange rate that acting on `risk` implies."""
    return tp - fp * risk / (1 - risk)


def risk_threshold(ranking: Ranking, risk: float) -> float:
    return ranking.cast(np.log(risk / (1 - risk)) if ranking.scale == "logit" else risk)


@family("net_benefit_#", "net_benefit_0.2")
def net_benefit(number: str) -> RankMetric | None:
    """``(tp − fp·r/(1 − r)) / all``, flagging the rows whose probability is at least the risk r."""
    risk = float(number)
    if not 0 < risk < 1:
        return None

    def fit(ranking: Ranking) -> Fit:
        threshold = risk_threshold(ranking, risk)
        return mean_over_rows(
            ranking,
            lambda s: Sides(benefit(1.0, 0, risk) * (flagged := s.score >= threshold), benefit(0, 1.0, risk) * flagged),
        )

    return RankMetric(
        name=f"net_benefit_{number}",
        words=say.net_benefit(number),
        bounds=(benefit(0, 1, risk), 1),
        needs="probabilities",
        fit=fit,
    )
