"""The difference between two models on the same rows: its interval and its p-value, which agree."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fourfold.inference import bounds
from fourfold.inference.measure import quietly
from fourfold.inference.spread import within
from fourfold.results.estimate import Floats, Interval

# Values this close, for their size, differ only in the order of their sums.
_ROUNDING = 1e-13
_HALVINGS = 36


@dataclass(frozen=True, slots=True)
class Contrast:
    """One metric of a baseline and of a model, in each group, with what the noise of their difference rests on.

    Attributes
    ----------
    width
        The length of the metric's range.
    freedom
        Degrees of freedom, where the variance rests on few rows or clusters.
    step
        For a metric of labels, how far one changed prediction moves it. The difference is then treated as gains
        less losses among ``width / step`` pairs, which for accuracy gives McNemar's test and Tango's interval.
    exact
        Whether those gains and losses are whole rows, to be tested exactly.
    caution
        More variance, for a claim about the very thresholds that were tuned, and not the models behind them.
    null_variance
        Without a `step`, the variance if the models were equally good. The p-value uses it, and the interval a
        variance that is linear in the difference, through that point and the observed one.
    only_wider
        Whether `null_variance` may move a limit outwards only, as a gate's one-sided bounds need.
    """

    before: Floats
    after: Floats
    variance: Floats
    width: float
    method: str
    freedom: Floats | None = None
    step: Floats | None = None
    exact: bool = False
    caution: Any = 0.0
    null_variance: Floats | None = None
    only_wider: bool = False

    @property
    def value(self) -> Floats:
        difference = self.after - self.before
        return np.where(np.abs(difference) <= _ROUNDING * np.abs(self.before), 0.0, difference)

    def cautious(self) -> Contrast:
        return replace(self, variance=self.variance + self.caution, caution=0.0, only_wider=True)

    @quietly
    def interval(self, level: float) -> Interval:
        value, se, reach = self.value, np.sqrt(self.variance), bounds.critical(level, self.freedom)
        if self.step is None:
            lean: Any = 0.0
            if self.null_variance is not None:
                lean = np.where(value == 0, 0, reach * reach * (self.variance - self.null_variance) / (2 * value))
            low, high = (value + lean + side * np.hypot(lean, reach * se) for side in (-1, 1))
            if self.only_wider:
                low, high = np.minimum(low, value - reach * se), np.maximum(high, value + reach * se)
        else:
            low, high = (self.width * limit for limit in _tango_limits(*self._pairs(), reach))
        return within(value, low, high, se, (-self.width, self.width), self.method)

    @quietly
    def p(self) -> Floats:
        """Two-sided, for no difference. NaN where there is no interval."""
        from scipy.special import bdtr, ndtr, stdtr

        value, variance = self.value, self.variance if self.null_variance is None else self.null_variance
        if self.step is not None:
            net, changed, pairs = self._pairs()
            variance = changed / pairs * self.width**2
            if self.exact:
                rarer, both = np.round(pairs * (changed - np.abs(net)) / 2), np.round(pairs * changed)
                return np.minimum(2 * bdtr(rarer, np.nan_to_num(both).astype(np.int64), 0.5), 1)
        z = -np.where((value == 0) & ~np.isnan(variance), 0, np.abs(value) / np.sqrt(variance))
        if self.freedom is None:
            return 2 * ndtr(z)
        return 2 * stdtr(np.where(self.freedom > 1 - 1e-9, self.freedom, np.nan), z)

    def _pairs(self) -> tuple[Floats, Floats, Floats]:
        """The net share of pairs gained, the share gained or lost, and the number of pairs."""
        assert self.step is not None
        net, pairs = self.value / self.width, self.width / self.step
        return net, np.maximum(pairs * self.variance / self.width**2 + net * net, np.abs(net)), pairs


def _tango_limits(net: Floats, changed: Floats, pairs: Floats, reach: Floats) -> bounds.Limits:
    """Every difference within `reach` of its own standard errors of `net` (Tango 1998)."""
    # Both limits at once: the upper limit is the lower one with the models swapped.
    inside = seen = np.array([net, -net])
    outside, lost = np.full_like(seen, -1.0), (changed - seen) / 2
    for _ in range(_HALVINGS):
        trial = (inside + outside) / 2
        linear, own = changed - (2 - seen) * trial, trial * (1 - trial)
        variance = ((linear + np.sqrt(np.maximum(linear * linear + 8 * lost * own, 0))) / 2 + own) / pairs
        far = (seen - trial) ** 2 > reach * reach * variance
        inside, outside = np.where(far, inside, trial), np.where(far, trial, outside)
    unknown = 0 * reach * changed
    return outside[0] + unknown, -outside[1] + unknown


def holm(p: Floats) -> Floats:
    """Adjust all these p-values as one family, by Holm's step-down method. NaN is no test."""
    flat = p.ravel()
    order = np.argsort(flat)[: np.count_nonzero(~np.isnan(flat))]
    adjusted = np.full(flat.shape, np.nan)
    adjusted[order] = np.minimum(np.maximum.accumulate(flat[order] * np.arange(len(order), 0, -1)), 1)
    return adjusted.reshape(p.shape)
