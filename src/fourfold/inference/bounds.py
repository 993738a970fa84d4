"""Closed-form confidence limits, over arrays. The default ones need no SciPy, which is slow to import."""

from __future__ import annotations

from statistics import NormalDist
from typing import Any

import numpy as np

from fourfold.results.estimate import Floats

Limits = tuple[Floats, Floats]


def normal_quantile(share: float) -> float:
    return NormalDist().inv_cdf(share)


def critical(level: float, freedom: Floats | None = None) -> Any:
    """The two-sided critical value: Student's where there are degrees of freedom, and NaN below one."""
    if freedom is None:
        return normal_quantile((1 + level) / 2)
    from scipy.special import stdtrit

    return stdtrit(np.where(freedom > 1 - 1e-9, freedom, np.nan), (1 + level) / 2)


def gamma_quantile(shape: Floats, z: Any) -> Floats:
    """The quantile of a unit-scale gamma distribution at normal deviate `z` (Wilson and Hilferty)."""
    return shape * np.maximum(1 - 1 / (9 * shape) + z / (3 * np.sqrt(shape)), 0) ** 3


def _wilson_low(share: Floats, size: Floats, z: float) -> Floats:
    # Written as a quotient, so that it is exactly 0 at a share of 0.
    reach = z * z / size
    return share * share / (share + reach / 2 + np.sqrt(reach * (share * (1 - share) + reach / 4)))


def wilson(share: Floats, size: Floats, level: float) -> Limits:
    """Wilson's score interval, with Brown, Cai and DasGupta's Poisson limit where there are up to three events."""
    z, one_sided = critical(level), normal_quantile(level)

    def low(share: Floats) -> Floats:
        limit, events = _wilson_low(share, size, z), share * size
        few = (events > 0) & (events < np.where(size > 50, 3.5, 2.5))
        return np.where(few, np.minimum(limit, gamma_quantile(events, -one_sided) / size), limit)

    return low(share), 1 - low(1 - share)


def wilson_continuous(share: Floats, size: Floats, level: float) -> Limits:
    """Wilson's interval with half a row's continuity correction: close to Clopper and Pearson's."""
    z = critical(level)
    low, miss = (_wilson_low(np.maximum(side - 0.5 / size, 0), size, z) for side in (share, 1 - share))
    return low, 1 - miss


def clopper_pearson(share: Floats, size: Floats, level: float) -> Limits:
    from scipy.special import betaincinv

    def low(share: Floats) -> Floats:
        return np.where(share == 0, 0, betaincinv(share * size, (1 - share) * size + 1, (1 - level) / 2))

    return low(share), 1 - low(1 - share)


def gamma_limits(mean: Floats, variance: Floats, unseen: Floats, z: Any) -> Limits:
    """Limits for a skewed, non-negative mean. The upper one allows for an `unseen` large term (Fay and Feuer)."""

    def limit(mean: Floats, variance: Floats, z: Any) -> Floats:
        return np.where(variance * mean > 0, gamma_quantile(mean * mean / variance, z) * variance / mean, mean)

    return limit(mean, variance, -z), limit(mean + unseen, variance + unseen * unseen, z)


def newcombe_variance(area: Floats, positives: Floats, negatives: Floats) -> Floats:
    """The variance of an AUC if scores were exponential (Hanley and McNeil), made symmetric by Newcombe."""
    others = (positives + negatives) / 2 - 1
    return area * (1 - area) * (1 + others * ((1 - area) / (2 - area) + area / (1 + area))) / (positives * negatives)


def auc_score_limits(area: Floats, positives: Floats, negatives: Floats, reach: Floats) -> Limits:
    """Every AUC within `reach` of its own standard errors of `area`."""
    # Both limits at once: the upper limit is the lower one of the mirrored AUC.
    inside = target = np.array([area, 1 - area])
    outside = np.zeros_like(target)
    for _ in range(40):
        middle = (inside + outside) / 2
        far = (target - middle) ** 2 > reach**2 * newcombe_variance(middle, positives, negatives)
        inside, outside = np.where(far, inside, middle), np.where(far, middle, outside)
    return outside[0] + 0 * reach, 1 - outside[1] + 0 * reach
