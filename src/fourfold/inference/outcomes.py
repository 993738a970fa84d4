"""Values, influence and intervals for the metrics of a whole matrix."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.inference import bounds
from fourfold.inference.spread import Settings, Unseen, bounded_interval, centred, spread_of
from fourfold.metrics.kinds import CellMetric, CountMetric, Metric, OutcomeMean, RowFit, SummedMetric
from fourfold.metrics.matrix import of_class
from fourfold.results.estimate import Floats, Interval
from fourfold.summaries.confusion import FN, FP, TP, Confusion, Counts
from fourfold.summaries.units import Units


def mean_fit(units: Units, earned: Floats) -> RowFit:
    value = units.mean(earned)
    return RowFit(value, lambda: (earned - units.per_entry(value)) / units.per_entry(units.total))


def outcome_fit(metric: Metric, confusion: Confusion, positive: int | None = None) -> RowFit:
    """A metric of predicted labels, with each unit's influence. A count metric is that of class `positive`."""
    if isinstance(metric, OutcomeMean):
        return mean_fit(confusion.units, metric.per_unit(confusion))
    if isinstance(metric, CellMetric):
        return metric.fit(confusion)
    summed = of_class(metric, positive or 0) if isinstance(metric, CountMetric) else metric
    assert isinstance(summed, SummedMetric)
    return RowFit(summed(confusion.counts), lambda: _Jackknife(summed, confusion).influence())


class _Jackknife:
    """How a metric changes when one row leaves or joins any one count of any one class.

    The metric is a function of sums over classes, so all these changes together cost about as much as a few values.
    """

    def __init__(self, metric: SummedMetric, confusion: Confusion) -> None:
        self.metric, self.confusion, self.counts = metric, confusion, confusion.counts
        self.terms = metric.terms(self.counts)
        self.sums = [term.sum(axis=1, keepdims=True) for term in self.terms]
        self.value = metric.finish(*self.sums)
        # The weight of a typical row of each count, which is what leaves.
        self.row = [np.nan_to_num(square / count) for square, count in zip(confusion.squares, self.counts, strict=True)]
        self.slopes = Counts(
            *(np.nan_to_num(-self.change(cell, -row) / row, posinf=0, neginf=0) for cell, row in enumerate(self.row))
        )

    def change(self, cell: int, amount: Any) -> Floats:
        counts = list(self.counts)
        moved = counts[cell] + amount
        counts[cell] = np.where(moved > 1e-12 * counts[cell], moved, 0)
        terms = self.metric.terms(Counts(*counts))
        return (
            self.metric.finish(*(s + (new - old) for s, new, old in zip(self.sums, terms, self.terms, strict=True)))
            - self.value
        )

    def influence(self) -> Floats:
        return self.confusion.sum_over_classes(self.slopes)

    def bias(self) -> Any:
        if not self.metric.biased:
            return 0.0
        return -sum((slope * count).sum(axis=1) for slope, count in zip(self.slopes, self.counts, strict=True))

    def unseen(self) -> Unseen:
        """One more hit and one more miss of each kind, for each class that occurs."""
        c, squares, units = self.counts, self.confusion.squares, self.confusion.units
        typical = (units.add(units.square) / units.total)[:, None]
        true, present = c.tp + c.fn > 0, c.tp + c.fn + c.fp > 0
        own = np.where(true, (squares.tp + squares.fn) / (c.tp + c.fn), 0)
        changes = [self.change(TP, own), self.change(FN, own), self.change(FP, typical * present)]
        return Unseen.of(np.array(changes), present.sum(axis=1))


def outcome_interval(metric: Metric, confusion: Confusion, restated: bool, settings: Settings) -> Interval:
    units, strata = confusion.units, confusion.truth if restated else None
    extras: dict[str, Any] = {}
    if isinstance(metric, SummedMetric):
        jackknife = _Jackknife(metric, confusion)
        value, influence = jackknife.value[:, 0], jackknife.influence()
        extras = {"unseen": jackknife.unseen(), "bias": jackknife.bias(), "method": "wilson-jackknife"}
        extras["rule"] = bounds.wilson_continuous
    else:
        fit = outcome_fit(metric, confusion)
        value, influence = fit.value, fit.influence()
        if isinstance(metric, OutcomeMean) and confusion.truth is not None:
            classic = settings.intervals == "classic"
            extras = {"rule": bounds.clopper_pearson, "method": "clopper-pearson"} if classic else {"method": "wilson"}
    spread = spread_of(units, centred(units, influence, strata))
    interval = bounded_interval(value, spread, metric.bounds, settings, **extras)
    if not isinstance(metric, SummedMetric) or metric.unknown is None:
        return interval
    # A class that counts as 0 for want of rows could have any value on more of them.
    return replace(interval, high=np.minimum(interval.high + metric.unknown(confusion.counts), metric.bounds[1]))
