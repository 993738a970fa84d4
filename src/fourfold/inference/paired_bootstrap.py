"""The paired percentile bootstrap. Both models have the same units and seed, so they meet the same resamples."""

from __future__ import annotations

import numpy as np

from fourfold.inference import bootstrap
from fourfold.inference.measure import Measurer, quietly
from fourfold.inference.outcomes import outcome_fit
from fourfold.inference.spread import Settings
from fourfold.metrics.kinds import Metric
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.confusion import Confusion

_ROUNDING = 1e-12


@quietly
def resampled_difference(
    metric: Metric, pair: tuple[Confusion | Measurer, ...], place: int | None, restated: bool, settings: Settings
) -> tuple[Interval, Floats]:
    """The interval and the p-value of the second model less the first."""

    def values(model: Confusion | Measurer) -> Floats:
        if isinstance(model, Measurer):
            return model.resampled(metric)
        confusions = bootstrap.resampled_confusions(model, restated, settings.seed)
        return np.concatenate([outcome_fit(metric, confusion, place).value for confusion in confusions])

    before, after = map(values, pair)
    differences = np.where(np.abs(after - before) < _ROUNDING, 0, after - before)
    interval = bootstrap.percentile_interval(differences, settings)
    beyond = min(np.count_nonzero(differences <= 0), np.count_nonzero(differences >= 0))
    p = min(2 * (beyond + 1) / (np.count_nonzero(~np.isnan(differences)) + 1), 1)
    return interval, p + 0 * interval.low
