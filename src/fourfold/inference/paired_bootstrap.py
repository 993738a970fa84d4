"""The paired percentile bootstrap. Both models have the same units and seed, so they meet the same resamples."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fourfold.inference import bootstrap
from fourfold.inference.columns import score_fit
from fourfold.inference.measure import quietly
from fourfold.inference.outcomes import outcome_fit
from fourfold.inference.spread import Settings
from fourfold.metrics.kinds import Metric
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.confusion import Confusion
from fourfold.summaries.summary import Scored, Summary

_ROUNDING = 1e-12


@quietly
def resampled_difference(
    metric: Metric, pair: tuple[Confusion | Scored, ...], place: int | None, restated: bool, settings: Settings
) -> tuple[Interval, Floats]:
    """The interval and the p-value of the second model less the first."""

    def values(model: Confusion | Scored) -> Iterator[Floats]:
        if isinstance(model, Confusion):
            for confusion in bootstrap.resampled_confusions(model, restated, settings.seed):
                yield outcome_fit(metric, confusion, place).value
        else:
            for again in bootstrap.resampled_scores(
                Summary(model.task, scored=model, restated=restated), settings.seed
            ):
                assert again.scored is not None
                yield score_fit(metric, again.scored).value

    before, after = (np.concatenate(list(values(model))) for model in pair)
    differences = np.where(np.abs(after - before) < _ROUNDING, 0, after - before)
    interval = bootstrap.percentile_interval(iter([differences]), lambda drawn: drawn, settings)
    beyond = min(np.count_nonzero(differences <= 0), np.count_nonzero(differences >= 0))
    p = min(2 * (beyond + 1) / (np.count_nonzero(~np.isnan(differences)) + 1), 1)
    return interval, p + 0 * interval.low
