"""Whether probabilities mean what they say."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import metrics as say
from fourfold.metrics.kinds import Fit, rank_metric, ratio
from fourfold.metrics.probability import EPSILON, chances, mean_over_rows, squared_miss
from fourfold.results.estimate import Floats
from fourfold.summaries.ranking import Ranking
from fourfold.summaries.steps import Sides, Steps

ECE_BINS = 10
# A run of an isotonic fit chooses its edges as well as its level, so it fits about twice the noise of a fixed bin.
_NOISE_PER_RUN = 2
_NEWTON_STEPS = 50
_LOSS: dict[str, Any] = {"needs": "probabilities", "best": "low", "shape": "normal"}


@dataclass(frozen=True, slots=True)
class Isotonic:
    """The best-fitting share of positives that never falls as the score rises, as flat runs in score order.

    `first` is the position of each run's first level among all levels, and `offsets` that of each block's.
    """

    group: NDArray[np.intp]
    first: NDArray[np.intp]
    highest: Floats
    lowest: Floats
    pos: Floats
    mass: Floats
    square: Floats
    predicted: Floats
    offsets: NDArray[np.intp]

    @property
    def rate(self) -> Floats:
        return self.pos / self.mass

    def at(self, s: Steps) -> Floats:
        levels = self.offsets[s.index] + np.arange(len(s.score))
        return self.rate[self.first.searchsorted(levels, "right") - 1]


def _pooled(runs: Floats) -> Floats:
    """Pool adjacent violators. The rows of `runs` are the first eight fields of `Isotonic`."""
    from scipy.optimize import isotonic_regression

    group, _, _, lowest, pos, mass = runs[:6]
    # Dropping by 2 at each group keeps the fit from pooling across groups.
    edges = isotonic_regression(pos / mass - 2 * (group - group[0]), weights=mass, increasing=False).blocks
    return np.vstack([runs[:3, edges[:-1]], lowest[edges[1:] - 1], np.add.reduceat(runs[4:], edges[:-1], axis=1)])


def isotonic(ranking: Ranking) -> Isotonic:
    logits = ranking.scale == "logit"

    def within_block(s: Steps) -> tuple[Floats, int]:
        size, mass, chance = len(s.score), s.pos + s.neg, chances(s.score, logits).pos
        group = np.zeros(size) if s.levels.group is None else s.levels.group
        fields = [group, np.arange(size), chance, chance, s.pos, mass, s.squares.pos + s.squares.neg, mass * chance]
        return _pooled(np.array(fields, np.float64)), size

    # Pooling within blocks first and across them afterwards gives the same fit.
    parts = ranking.fold(within_block)
    offsets = np.cumsum([0, *(size for _, size in parts)])
    for (runs, _), offset in zip(parts, offsets, strict=False):
        runs[1] += offset
    group, first, *sums = _pooled(np.hstack([runs for runs, _ in parts]))
    return Isotonic(group.astype(np.intp), first.astype(np.intp), *sums, offsets)  # type: ignore[call-arg]


def _gain_from_recalibrating(ranking: Ranking, forecast: Callable[[Steps], Floats]) -> Fit:
    """How much lower the Brier score of the isotonic fit is than that of `forecast`."""
    fitted = isotonic(ranking)

    def gain(s: Steps) -> Sides:
        before, after = chances(forecast(s), False), chances(fitted.at(s), False)
        return Sides(*(squared_miss(old) - squared_miss(new) for old, new in zip(before, after, strict=True)))

    def bias() -> Floats:
        # Each run is fitted to its own rows. Runs of one class fit perfectly, so their noise is taken as predicted.
        predicted = np.clip(fitted.predicted / fitted.mass, 0, 1)
        noise = np.maximum(fitted.rate * (1 - fitted.rate), predicted * (1 - predicted)) * fitted.square / fitted.mass
        return (
            _NOISE_PER_RUN
            * np.bincount(fitted.group, noise, ranking.groups)
            / (ranking.totals.pos + ranking.totals.neg)
        )

    fit = mean_over_rows(ranking, gain)
    return Fit(np.maximum(fit.value, 0), fit.influence, bias)


@rank_metric(say.MISCALIBRATION, **_LOSS)
def miscalibration(ranking: Ranking) -> Fit:
    """The Brier score less that of its isotonic recalibration (CORP)."""
    logits = ranking.scale == "logit"
    return _gain_from_recalibrating(ranking, lambda s: chances(s.score, logits).pos)


@rank_metric(say.DISCRIMINATION, needs="probabilities", shape="normal", bounds=(0, 0.25))
def discrimination(ranking: Ranking) -> Fit:
    """The Brier score of always giving the share of positives, less that of the isotonic recalibration (CORP)."""
    return _gain_from_recalibrating(
        ranking, lambda s: np.broadcast_to(s.positives / (s.positives + s.negatives), s.pos.shape)
    )


@rank_metric(say.ECE, **_LOSS)
def ece(ranking: Ranking) -> Fit:
    """``Σ |positives − Σ p| / all`` over ten bins of equal width."""
    logits = ranking.scale == "logit"

    def binned(s: Steps) -> tuple[Sides, NDArray[np.intp]]:
        chance = chances(s.score, logits)
        bins = np.searchsorted(np.arange(1, ECE_BINS) / ECE_BINS, chance.pos)
        return chance, bins if s.levels.group is None else s.levels.group * ECE_BINS + bins

    def sums(s: Steps) -> list[Any]:
        chance, bins = binned(s)
        gap = s.pos * chance.neg - s.neg * chance.pos
        noise = s.squares.pos * chance.neg**2 + s.squares.neg * chance.pos**2
        first, last = bins[[0, -1]] // ECE_BINS
        own, size = bins - first * ECE_BINS, (last - first + 1) * ECE_BINS
        return [np.bincount(own, amount, size).reshape(-1, ECE_BINS).T for amount in (gap, noise)]

    gaps, noises = (by_bin.T.ravel() for by_bin in ranking.sum(sums))

    def signed_miss(s: Steps) -> Sides:
        chance, bins = binned(s)
        sign = np.where(gaps < 0, -1, 1)[bins]
        return Sides(sign * chance.neg, -sign * chance.pos)

    def bias() -> Floats:
        # The absolute value of noise is not 0 on average, but a bin far from calibrated is barely inflated.
        overshoot = np.sqrt(2 / np.pi * noises) * np.exp(-np.nan_to_num(ratio(gaps**2, 8 * noises)))
        return overshoot.reshape(-1, ECE_BINS).sum(axis=1) / (ranking.totals.pos + ranking.totals.neg)

    fit = mean_over_rows(ranking, signed_miss)
    return Fit(fit.value, fit.influence, bias)


@rank_metric(say.CALIBRATION_SLOPE, needs="probabilities", shape="normal", best=None, bounds=(-np.inf, np.inf))
def calibration_slope(ranking: Ranking) -> Fit:
    """The slope of a logistic regression of the truth on the log odds: 1 is calibrated, less is overconfident."""
    logits, edge = ranking.scale == "logit", -np.log(EPSILON)

    def fitted(s: Steps, line: Floats) -> tuple[Floats, Sides]:
        with np.errstate(divide="ignore"):
            odds = s.score if logits else np.log(np.divide(*np.clip(chances(s.score, False), 0, 1)))
        x = np.clip(odds, -edge, edge, dtype=np.float64)
        return x, chances(s.per_level(line[0]) + s.per_level(line[1]) * x, True)

    def newton_sums(s: Steps, line: Floats) -> list[Floats]:
        x, chance = fitted(s, line)
        miss, curvature = s.pos * chance.neg - s.neg * chance.pos, (s.pos + s.neg) * chance.pos * chance.neg
        one = np.ones_like(x)
        return [s.dot(miss, one), s.dot(miss, x), s.dot(curvature, one), s.dot(curvature, x), s.dot(curvature, x * x)]

    # Newton's method cannot overshoot from a flat line, where the curvature is greatest.
    line = np.zeros((2, ranking.groups))
    for _ in range(_NEWTON_STEPS):
        level_miss, slope_miss, a, b, c = ranking.sum(lambda s, line=line: newton_sums(s, line))  # type: ignore[misc]
        determinant = np.where(a * c - b * b > 1e-12 * a * c, a * c - b * b, np.nan)
        step = np.array([c * level_miss - b * slope_miss, a * slope_miss - b * level_miss]) / determinant
        line = line + step
        moving = np.abs(step).max(axis=0) > 1e-10 * (1 + np.abs(line).max(axis=0))
        if not moving.any():
            break

    def influence(s: Steps) -> Sides:
        x, chance = fitted(s, line)
        lever = (s.per_level(a) * x - s.per_level(b)) / s.per_level(determinant)
        return Sides(lever * chance.neg, -lever * chance.pos)

    return Fit(np.where(moving, np.nan, line[1]), lambda: influence)
