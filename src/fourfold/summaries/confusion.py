"""The confusion matrix, kept as the entries that are not zero, so that 100,000 classes need no square."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.parallel import lazy
from fourfold.results.estimate import Floats
from fourfold.summaries.tally import amounts_of, combine
from fourfold.summaries.units import Units

TP, FP, FN, TN = range(4)
# A sum of weights this far below the total is rounding, not rows.
_ROUNDING = 1e-14


class Counts(NamedTuple):
    """The four counts, as float64 arrays of any one shape: per threshold, class, group or resample."""

    tp: Floats
    fp: Floats
    fn: Floats
    tn: Floats

    @property
    def total(self) -> Floats:
        return self.tp + self.fp + self.fn + self.tn

    def pick(self, part: Any) -> Counts:
        return Counts(self.tp[part], self.fp[part], self.fn[part], self.tn[part])


@dataclass(frozen=True)
class Confusion:
    """The outcome of every unit for every class.

    Mark ``i`` says that unit ``unit[i]`` is a TP, FP or FN (``outcome[i]``) for class ``label[i]``. A unit is a TN
    for every class on which it has no mark. `truth` and `pred` are each unit's classes, unless it has several.
    """

    units: Units
    classes: int
    unit: NDArray[np.intp]
    label: NDArray[Any]
    outcome: NDArray[Any]
    truth: NDArray[Any] | None = None
    pred: NDArray[Any] | None = None

    @classmethod
    def of_labels(cls, truth: NDArray[Any], pred: NDArray[Any], classes: int, units: Units) -> Confusion:
        """One unit per entry, from class positions. A `pred` of -1 is a blank answer."""
        wrong = truth != pred
        misplaced = np.flatnonzero(wrong & (pred >= 0))
        unit = np.concatenate([np.arange(len(truth)), misplaced])
        outcome = np.concatenate([wrong * np.int8(FN), np.full(len(misplaced), FP, np.int8)])
        return cls(units, classes, unit, np.concatenate([truth, pred[misplaced]]), outcome, truth, pred)

    @classmethod
    def merged(cls, truth: NDArray[Any], pred: NDArray[Any], classes: int, units: Units) -> Confusion:
        """Like `of_labels`, with identical entries merged first."""
        blanks = int(pred.min() < 0)
        codes, sizes = [truth, pred.astype(np.int32) + 1 if blanks else pred], [classes, classes + blanks]
        extras = {name: extra for name in ("group", "cluster") if (extra := getattr(units, name)) is not None}
        amounts = amounts_of(units.count, units.weight, units.weight_square)
        found, totals = combine(
            [*codes, *extras.values()],
            [*sizes, *(int(extra.max()) + 1 for extra in extras.values())],
            [*amounts.values()],
        )
        kept = dict(zip(extras, found[2:], strict=True))
        count, weight, square = (*totals, None, None)[:3]
        cells = Units(len(found[0]), count, weight, square, kept.get("group"), units.groups, kept.get("cluster"))
        return cls.of_labels(found[0], found[1] - blanks, classes, cells)

    @classmethod
    def of_indicators(cls, truth: NDArray[np.bool_], pred: NDArray[np.bool_], units: Units) -> Confusion:
        """From boolean matrices of entries by classes."""
        state = (truth.view(np.int8) * np.int8(2) + pred.view(np.int8)).ravel()
        marks = np.flatnonzero(state != 0)
        unit, label = np.divmod(marks, truth.shape[1])
        return cls(units, truth.shape[1], unit, label, np.array([TN, FP, FN, TP], np.int8)[state[marks]])

    @lazy
    def slots(self) -> NDArray[np.intp]:
        """Each mark's position in a flattened table of outcomes by groups by classes."""
        units = self.units
        group = 0 if units.group is None else units.group[self.unit]
        return (self.outcome.astype(np.intp) * units.groups + group) * self.classes + self.label

    def _table(self, amount: Floats | None) -> Counts:
        shape = (3, self.units.groups, self.classes)
        weights = None if amount is None else amount[self.unit]
        tp, fp, fn = np.bincount(self.slots, weights, 3 * shape[1] * shape[2]).astype(np.float64).reshape(shape)
        if self.classes == 2 and self.pred is not None and self.pred.min() >= 0:
            return Counts(tp, fp, fn, tp[:, ::-1])
        total = self.units.add(amount)[:, None]
        tn = total - tp - fp - fn
        return Counts(tp, fp, fn, tn if self.units.weight is None else np.where(tn > _ROUNDING * total, tn, 0))

    @lazy
    def counts(self) -> Counts:
        """The four counts, as groups by classes."""
        return self._table(self.units.mass)

    @lazy
    def squares(self) -> Counts:
        """The sums of squared weights behind `counts`."""
        return self.counts if self.units.weight is None else self._table(self.units.square)

    @lazy
    def per_unit(self) -> Counts:
        """For how many classes each unit is a TP, FP, FN and TN."""
        size = self.units.size
        marks = np.bincount(self.outcome.astype(np.intp) * size + self.unit, minlength=3 * size)
        tp, fp, fn = marks.astype(np.float64).reshape(3, size)
        return Counts(tp, fp, fn, self.classes - tp - fp - fn)

    def sum_over_classes(self, effect: Counts) -> Floats:
        """For each unit, the sum over classes of the `effect` (groups by classes) of its outcome there."""
        beyond_tn = (np.stack(effect[:TN]) - effect.tn).ravel()
        marked = np.bincount(self.unit, beyond_tn[self.slots], self.units.size)
        return marked + self.units.per_entry(effect.tn.sum(axis=1))
