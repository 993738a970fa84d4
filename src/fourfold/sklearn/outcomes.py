"""True against predicted labels, reduced to the confusion summary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs.coded import MISSING, Coded
from fourfold.inputs.containers import is_sparse
from fourfold.messages import InputError, listed
from fourfold.messages import sklearn as say
from fourfold.results.estimate import Floats
from fourfold.sklearn import reading
from fourfold.sklearn.reading import Mask
from fourfold.summaries.confusion import FN, FP, TN, TP, Confusion, Counts
from fourfold.summaries.tally import combine
from fourfold.summaries.units import Units, times

_NAMES = ("y_true", "y_pred")


class Cells(NamedTuple):
    """The pairs of a true and a predicted class that occur, as positions in `classes`, with the mass of each."""

    classes: list[Any]
    truth: NDArray[Any]
    pred: NDArray[Any]
    mass: Floats
    weighted: bool

    @property
    def whole(self) -> bool:
        """Whether counts per class are given as integers. In scikit-learn they are floats when no row is right."""
        return not self.weighted and bool(np.count_nonzero(self.truth == self.pred))

    def confusion(self) -> Confusion:
        return Confusion.of_labels(self.truth, self.pred, len(self.classes), Units(len(self.mass), self.mass))

    def per_class(self, labels: Sequence[Any] | None = None) -> Counts:
        # One more class, with no rows, stands for any label that never occurs.
        size = len(self.classes) + (labels is not None)
        wrong = self.mass * (self.truth != self.pred)
        tp: Any = np.bincount(self.truth, self.mass - wrong, size)
        fp: Any = np.bincount(self.pred, wrong, size)
        fn: Any = np.bincount(self.truth, wrong, size)
        counts = Counts(tp, fp, fn, np.maximum(np.add.reduce(self.mass) - tp - fp - fn, 0.0))
        return counts if labels is None else counts.pick(_places(labels, self.classes, size - 1))

    def of_class(self, label: Any) -> Counts:
        """One class's counts as plain numbers, for a matrix of a few cells."""
        place = self.classes.index(label) if label in self.classes else None
        sums: list[Any] = [0.0] * 4
        for truth, pred, mass in zip(self.truth.tolist(), self.pred.tolist(), self.mass.tolist(), strict=True):
            sums[(TP if pred == place else FN) if truth == place else (FP if pred == place else TN)] += mass
        return Counts(*sums)

    def among(self, labels: Any, name: str) -> Cells:
        """Only the cells whose classes are both in the `labels` argument, in its order."""
        if labels is None:
            return self
        chosen = reading.read_labels_option(labels, self.classes)
        moves = _places(self.classes, chosen, -1)
        truth, pred = moves[self.truth], moves[self.pred]
        if truth.max() < 0:
            present = listed(self.classes[place] for place in np.unique(self.truth))
            raise InputError(say.NO_LABEL_OCCURS(name=name, values=present))
        kept = (truth >= 0) & (pred >= 0)
        return Cells(chosen, truth[kept], pred[kept], self.mass[kept], self.weighted)


class Indicators(NamedTuple):
    """Two matrices of rows by labels: both boolean arrays, or both CSR."""

    truth: Any
    pred: Any
    weight: Floats | None

    @property
    def classes(self) -> range:
        return range(self.truth.shape[1])

    @property
    def whole(self) -> bool:
        return self.weight is None

    def _counts(self, labels: Sequence[Any] | None, add: Callable[[Any], Floats], total: Any) -> Counts:
        truth, pred = self.truth, self.pred
        if labels is not None:
            if strangers := [label for label in labels if label not in self.classes]:
                raise InputError(say.NO_SUCH_COLUMN(last=self.classes[-1], values=listed(strangers)))
            columns = np.array(labels, np.intp)
            truth, pred = truth[:, columns], pred[:, columns]
        tp, true, predicted = map(
            add, (truth & pred if type(truth) is np.ndarray else truth.multiply(pred), truth, pred)
        )
        return Counts(tp, predicted - tp, true - tp, np.maximum(total - true - predicted + tp, 0.0))

    def per_class(self, labels: Sequence[Any] | None = None) -> Counts:
        total = self.truth.shape[0] if self.weight is None else self.weight.sum()
        return self._counts(labels, lambda cells: _column_sums(cells, self.weight), total)

    def per_row(self, labels: Sequence[Any] | None = None) -> Counts:
        counts = self._counts(labels, _row_sums, len(self.classes if labels is None else labels))
        return Counts(*(times(self.weight, count) for count in counts))

    def right(self) -> Mask:
        return _row_sums(self.truth != self.pred) == 0


def _column_sums(cells: Any, weight: Floats | None) -> Any:
    if type(cells) is not np.ndarray:
        weights = None if weight is None else weight.repeat(np.diff(cells.indptr))
        return np.bincount(cells.indices, weights, cells.shape[1]).astype(np.float64)
    if weight is not None:
        return np.einsum("n,nk->k", weight, cells)
    return np.einsum("nk->k", cells, dtype=np.min_scalar_type(len(cells))).astype(np.float64)


def _row_sums(cells: Any) -> Floats:
    if type(cells) is not np.ndarray:
        return np.diff(cells.indptr).astype(np.float64)
    return np.einsum("nk->n", cells, dtype=np.min_scalar_type(cells.shape[1])).astype(np.float64)


class Pair(NamedTuple):
    """Two columns of labels, row by row."""

    truth: Coded
    pred: Coded
    weight: Floats | None
    names: tuple[str, str]

    def right(self) -> Mask:
        truth, pred = self.truth, self.pred
        if isinstance(truth.values, range) and isinstance(pred.values, range) and truth.values[0] == pred.values[0]:
            return truth.codes == pred.codes
        reading.in_order([*truth.values, *pred.values], *self.names)
        return truth.codes == pred.moved(_places(pred.values, truth.values, MISSING).tolist(), len(truth.values))

    def cells(self) -> Cells:
        truth, pred, weight, names = self
        amounts = (None,) if weight is None else (None, weight)
        (trues, preds), totals = combine((truth.codes, pred.codes), (len(truth.values), len(pred.values)), amounts)
        classes = reading.in_order(_occurring(truth.values, trues) + _occurring(pred.values, preds), *names)
        trues, preds = _placed(trues, truth.values, classes), _placed(preds, pred.values, classes)
        return Cells(classes, trues, preds, totals[-1], weight is not None)


def read_rows(y_true: Any, y_pred: Any, sample_weight: Any, names: tuple[str, str] = _NAMES) -> Pair | Indicators:
    truth = _side(y_true, names[0], None)
    rows = (truth.codes if isinstance(truth, Coded) else truth).shape[0]
    pred, weight = _side(y_pred, names[1], rows), reading.read_weights(sample_weight, rows)
    if isinstance(truth, Coded) and isinstance(pred, Coded):
        return Pair(truth, pred, weight, names)
    if isinstance(truth, Coded) or isinstance(pred, Coded):
        raise InputError(say.MIXED_TASKS(first=names[0], second=names[1]))
    reading.require_shape(pred, names[1], truth.shape)
    if type(truth) is not type(pred):
        container = type(truth if is_sparse(truth) else pred)
        truth, pred = container(truth), container(pred)
    return Indicators(truth, pred, weight)


def read_outcomes(y_true: Any, y_pred: Any, sample_weight: Any) -> Cells | Indicators:
    rows = read_rows(y_true, y_pred, sample_weight)
    return rows.cells() if isinstance(rows, Pair) else rows


def read_cells(y_true: Any, y_pred: Any, sample_weight: Any, names: tuple[str, str] = _NAMES) -> Cells:
    """Like `read_outcomes`, for functions that take no indicators."""
    rows = read_rows(y_true, y_pred, sample_weight, names)
    if not isinstance(rows, Pair):
        raise InputError(say.ONE_COLUMN(name=names[0]))
    return rows.cells()


def chosen_labels(outcomes: Cells | Indicators, labels: Any) -> list[Any] | None:
    return None if labels is None else reading.read_labels_option(labels, outcomes.classes)


def require_indicators(outcomes: Cells | Indicators) -> Indicators:
    if isinstance(outcomes, Cells):
        raise InputError(say.PER_SAMPLE_NEEDS_INDICATORS())
    return outcomes


def _side(value: Any, name: str, rows: int | None) -> Any:
    if type(value) is not np.ndarray and is_sparse(value):
        return reading.sparse_indicators(value, name, rows)
    return reading.read_target(value, name, rows)


def _occurring(values: Sequence[Any], codes: NDArray[Any]) -> list[Any]:
    return [
        values[code] for code in (set(codes.tolist()) if len(codes) < 64 else np.bincount(codes).nonzero()[0].tolist())
    ]


def _placed(codes: NDArray[Any], values: Sequence[Any], classes: list[Any]) -> NDArray[Any]:
    return codes if list(values) == classes else _places(values, classes, 0)[codes]


def _places(labels: Sequence[Any], classes: Sequence[Any], absent: int) -> NDArray[np.intp]:
    places = {label: place for place, label in enumerate(classes)}
    return np.array([places.get(label, absent) for label in labels])
