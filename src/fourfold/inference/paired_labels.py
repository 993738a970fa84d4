"""Paired differences in metrics of predicted labels, from the joint table of the truth and both predictions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inference.measure import SAME_AS_ACCURACY, quietly
from fourfold.inference.outcomes import outcome_fit
from fourfold.inference.paired import Contrast
from fourfold.inference.spread import Settings, blend, centred, spread_of
from fourfold.metrics.kinds import CountMetric, Metric, OutcomeMean, RowFit, SummedMetric, ratio
from fourfold.metrics.matrix import accuracy, of_class
from fourfold.results.estimate import Floats
from fourfold.results.report import Task
from fourfold.summaries.confusion import FN, FP, TN, TP, Confusion, Counts
from fourfold.summaries.tally import amounts_of, combine
from fourfold.summaries.units import Units

Pair = tuple[Confusion, Confusion]
# A rate over one true class, or over both, has the same rows in its denominator for every model.
_SAME_ROWS = ({TP, FN}, {TN, FP}, {TP, FP, FN, TN})
_NUDGE = 1e-4


def joint_table(task: Task, truth: NDArray[Any], first: NDArray[Any], second: NDArray[Any], units: Units) -> Pair:
    """Both models' matrices over the same units: the cells of the joint table, or for a multi-label task the rows."""
    if task.kind == "multilabel":
        return Confusion.of_indicators(truth, first, units), Confusion.of_indicators(truth, second, units)
    classes = len(task.classes)
    extras = {name: extra for name in ("group", "cluster") if (extra := getattr(units, name)) is not None}
    # A blank answer is -1.
    codes = [truth, *(np.add(pred, 1, dtype=np.int32) for pred in (first, second)), *extras.values()]
    sizes = [classes, classes + 1, classes + 1, *(int(extra.max()) + 1 for extra in extras.values())]
    found, totals = combine(codes, sizes, [*amounts_of(units.count, units.weight, units.weight_square).values()])
    count, weight, square = (*totals, None, None)[:3]
    cells = Units(
        len(found[0]), count, weight, square, groups=units.groups, **dict(zip(extras, found[3:], strict=True))
    )
    first_cells, second_cells = (Confusion.of_labels(found[0], pred - 1, classes, cells) for pred in found[1:3])
    return first_cells, second_cells


@quietly
def label_contrast(metric: Metric, pair: Pair, place: int | None, restated: bool, settings: Settings) -> Contrast:
    """The second model less the first. A count metric is that of the class at `place`."""
    units, classic = pair[0].units, settings.intervals == "classic"
    if metric.name in SAME_AS_ACCURACY and all(one.pred is not None and one.pred.min() >= 0 for one in pair):
        metric = accuracy
    before, after = (_fit(metric, confusion, place, classic) for confusion in pair)
    influence = centred(units, after.influence() - before.influence(), pair[0].truth if restated else None)
    spread, width = spread_of(units, influence), metric.bounds[1] - metric.bounds[0]
    freedom = None if spread.clusters is None else spread.clusters - 1
    if not np.isfinite(width):
        return Contrast(before.value, after.value, spread.variance, width, "influence", freedom)
    if isinstance(metric, CountMetric | SummedMetric):
        summed = of_class(metric, place or 0) if isinstance(metric, CountMetric) else metric
        step = np.fmax((_step(summed, pair[0]) + _step(summed, pair[1])) / 2, 1 / spread.rows**2)
    else:
        step = 1 / spread.rows
    if spread.clusters is not None:
        # Until enough rows differ to show otherwise, a cluster's rows may all change together.
        changed = spread.independent / step**2
        step = step * blend(spread.variance / spread.independent, spread.rows / spread.clusters, changed)
        if not classic:
            # A score test on so many pairs already allows for their number, so Student's t adds only the rest.
            freedom = 1 / np.maximum(1 / (spread.clusters - 1) - step / width, 1e-9)
    of_rows = _is_share(metric) or (isinstance(metric, OutcomeMean) and _is_yes_or_no(metric, pair))
    plain = of_rows and units.weight is None and units.cluster is None
    exact = plain and classic
    method = "tango-exact-mcnemar" if exact else "tango-mcnemar" if plain else "tango-effective"
    return Contrast(before.value, after.value, spread.variance, width, method, freedom, np.minimum(step, width), exact)


def _is_share(metric: Metric) -> bool:
    """Whether a count metric is the share of hits among rows that the truth alone picks."""
    if (
        not isinstance(metric, CountMetric)
        or metric.rate is None
        or {*metric.rate[0], *metric.rate[1]} not in _SAME_ROWS
    ):
        return False
    # A metric may also just rise and fall with such a share.
    trial = np.array([2.0, 3.0, 5.0, 7.0])
    hits, misses = (trial[[*cells]].sum() for cells in metric.rate)
    return bool(np.isclose(metric(Counts(*trial)), hits / (hits + misses)))


def _is_yes_or_no(metric: OutcomeMean, pair: Pair) -> bool:
    return all(np.isin(metric.per_unit(confusion), (0, 1)).all() for confusion in pair)


def _fit(metric: Metric, confusion: Confusion, place: int | None, classic: bool) -> RowFit:
    """As `outcome_fit`, but with a count metric's own slopes, since a score test needs no margin from the jackknife."""
    fit = outcome_fit(metric, confusion, place)
    if not isinstance(metric, CountMetric):
        return fit
    counts = np.array(confusion.counts.pick((slice(None), place or 0)), np.float64)
    slopes = np.zeros((4, *confusion.counts.tp.shape))
    own = slopes[:, :, place or 0]
    if metric.rate is not None and _is_share(metric):
        # Exactly, so that McNemar's test results.
        hits, misses = metric.rate
        total = counts[[*hits, *misses]].sum(axis=0)
        own[[*hits]], own[[*misses]] = ratio(1 - fit.value, total), ratio(-fit.value, total)
    elif classic or not np.isfinite(metric.bounds).all():
        return fit
    else:
        nudges = _NUDGE * np.eye(4)[:, :, None] * counts
        rise = np.array([metric(Counts(*(counts + nudge))) - metric(Counts(*(counts - nudge))) for nudge in nudges])
        own[:] = np.nan_to_num(rise / (2 * _NUDGE * counts), posinf=0, neginf=0)
    return RowFit(fit.value, lambda: confusion.sum_over_classes(Counts(*slopes)))


def _step(metric: SummedMetric, confusion: Confusion) -> Floats:
    """How far the metric moves when a row's prediction changes: the mean over rows, weighted by that same distance."""
    counts, terms = confusion.counts, metric.terms(confusion.counts)
    sums = [term.sum(axis=1, keepdims=True) for term in terms]
    value, reach, total = metric.finish(*sums), 0.0, 0.0
    for right, wrong in ((TP, FN), (TN, FP)):
        mass = counts[right] + counts[wrong]
        row = np.nan_to_num((confusion.squares[right] + confusion.squares[wrong]) / mass)
        # The row leaves the fuller of the two counts.
        moved, shift = list(counts), np.minimum(row, mass / 2) * np.where(counts[right] >= counts[wrong], 1, -1)
        moved[right], moved[wrong] = counts[right] - shift, counts[wrong] + shift
        changed = (s + (new - old) for s, new, old in zip(sums, metric.terms(Counts(*moved)), terms, strict=True))
        slope = np.nan_to_num(np.abs((metric.finish(*changed) - value) / shift), posinf=0)
        reach, total = reach + (mass * slope * slope * row).sum(axis=1), total + (mass * slope).sum(axis=1)
    return ratio(reach, total)
