"""Metrics at a threshold that was tuned on the same rows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fourfold.inference.measure import Measurer, estimates_of, quietly
from fourfold.inference.spread import within
from fourfold.metrics.kinds import CountMetric, Metric, SummedMetric
from fourfold.results.estimate import Estimates, Interval
from fourfold.summaries.confusion import Counts


def by_class(held_out: list[Counts], positive: int | None) -> Counts:
    """Each score column's held-out counts, as one group by classes. A binary task's other class is the mirror image."""
    if positive is not None:
        both = [held_out[0], Counts(*held_out[0][::-1])]
        held_out = both if positive == 0 else both[::-1]
    return Counts(*np.stack(held_out, axis=-1))


@quietly
def expected(metric: Metric, measurer: Measurer, held_out: Counts, *, per_class: bool = False) -> Estimates | None:
    """A metric of the cross-fitted counts, or None for one that those counts do not decide."""
    settings = measurer.settings
    if isinstance(metric, CountMetric):
        counts = held_out.pick(0 if per_class else (slice(None), measurer.summary.task.positive_index))
        if settings.intervals == "none":
            return estimates_of(metric, metric(counts), None)
        noise = measurer.class_noise if per_class else measurer.noise
        return estimates_of(metric, metric(counts), noise.about(counts).interval(metric))
    if not isinstance(metric, SummedMetric):
        return None
    value, here = metric(held_out), measurer.measure(metric)
    if here.interval is None:
        return estimates_of(metric, value, None)
    # The upper limit stays: it is the lower one that tuning flatters.
    low = here.interval.low + np.minimum(value - here.value, 0)
    return estimates_of(
        metric, value, within(value, low, here.interval.high, here.interval.se, metric.bounds, here.interval.method)
    )


def reaching(here: Estimates, expected: Estimates | None) -> Estimates:
    """The tuned value, with its interval stretched over that of what to expect, so that it promises no more."""
    if here.interval is None or expected is None or expected.interval is None:
        return here
    own, other = here.interval, expected.interval
    low, high = np.fmin(own.low, other.low) + 0 * own.low, np.fmax(own.high, other.high)
    return replace(here, interval=Interval(low, high, own.se, f"{own.method}+cross-fit"))
