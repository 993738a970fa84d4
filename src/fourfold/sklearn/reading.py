"""Read arguments as scikit-learn does: labels verbatim, rows paired by position, and every number finite."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs.coded import MISSING, Coded
from fourfold.inputs.containers import as_array, is_null, is_sparse
from fourfold.inputs.labels import encode, own_dictionary, used_values, verbatim
from fourfold.inputs.numbers import floats
from fourfold.messages import InputError, listed
from fourfold.messages import sklearn as say
from fourfold.results.estimate import Floats
from fourfold.sklearn.alerts import ArgumentError, warn

Mask = NDArray[np.bool_]


def read_array(value: Any, name: str, rows: int | None = None) -> NDArray[Any]:
    """One or two dimensions, with at least one row, and with `rows` rows if that is given."""
    if not hasattr(value, "__len__") or isinstance(value, (str, bytes, dict, set)):
        raise ArgumentError(say.NOT_AN_ARRAY(name=name, kind=type(value).__name__))
    array = as_array(value, name)
    require_rows(len(array), name, rows)
    return array


def require_rows(count: int, name: str, rows: int | None) -> None:
    if rows is not None and count != rows:
        raise InputError(say.LENGTHS_DIFFER(name=name, count=count, rows=rows))
    if not count:
        raise InputError(say.EMPTY(name=name))


def require_shape(array: Any, name: str, shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise InputError(say.WRONG_SHAPE(name=name, shape=str(array.shape), wanted=str(shape)))


def read_target(value: Any, name: str, rows: int | None = None) -> Coded | Mask:
    """A column of labels, or a matrix of indicators as booleans."""
    if type(value) is not np.ndarray:
        if is_sparse(value):
            value = sparse_indicators(value, name, rows)
        elif (coded := own_dictionary(value)) is not None:
            require_rows(len(coded), name, rows)
            return _vetted(coded, name)
    array = read_array(value, name, rows)
    return _coded(array, name) if array.ndim == 1 else _indicators(array, name)


def read_column(value: Any, name: str) -> Coded:
    target = read_target(value, name)
    if not isinstance(target, Coded):
        raise InputError(say.ONE_COLUMN(name=name))
    return target


def _coded(array: NDArray[Any], name: str) -> Coded:
    kind = array.dtype.kind
    if kind in "biu":
        return encode(array, name)
    if kind != "f":
        return _vetted(verbatim(array, name), name)
    try:
        coded = encode(array, name)
    except InputError:
        raise InputError(say.FRACTIONS(name=name)) from None
    _require_present(coded, name)
    # Reports print 1.0 for a float label.
    return Coded(coded.codes, [float(value) for value in coded.values])


def _require_present(coded: Coded, name: str) -> None:
    if coded.codes.min() == MISSING:
        rows = np.flatnonzero(coded.codes == MISSING)
        raise InputError(say.MISSING_LABELS(name=name, count=len(rows), row=rows[0]))


def _vetted(coded: Coded, name: str) -> Coded:
    if all(isinstance(value, str) for value in coded.values):
        _require_present(coded, name)
        return coded
    coded = coded.renamed(lambda value: None if is_null(value) else value)
    _require_present(coded, name)
    for value in used_values(coded):
        if isinstance(value, (float, np.floating)):
            if not float(value).is_integer():
                raise InputError(say.FRACTIONS(name=name))
        elif not isinstance(value, (str, int, np.integer, np.bool_)):
            raise ArgumentError(say.BAD_LABEL(name=name, kind=type(value).__name__))
    return coded


def _indicators(cells: NDArray[Any], name: str) -> Mask:
    if cells.dtype.kind == "b":
        return cells
    if cells.flags.f_contiguous and not cells.flags.c_contiguous:
        return _indicators(cells.T, name).T
    coded = _coded(cells.ravel(), name)
    if coded.values != range(2) and not has_usual_positive(used_values(coded)):
        raise InputError(say.NEEDS_INDICATORS(name=name))
    return rows_of(coded, 1).reshape(cells.shape)


def sparse_indicators(value: Any, name: str, rows: int | None) -> Any:
    """A SciPy matrix of 0 and 1, as CSR that stores each 1 once and nothing else."""
    if value.ndim != 2 or value.shape[1] < 2:
        raise ArgumentError(say.NEEDS_INDICATORS(name=name))
    require_rows(value.shape[0], name, rows)
    matrix = value.tocsr()
    if not (matrix.has_canonical_format and (matrix.data == 1).all()):
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        if (matrix.data != 1).any():
            raise InputError(say.NEEDS_INDICATORS(name=name))
    return matrix


def has_usual_positive(classes: Collection[Any]) -> bool:
    """Whether 1 is plainly the positive class."""
    return set(classes) <= {0, 1} or set(classes) <= {-1, 1}


def rows_of(coded: Coded, label: Any) -> Mask:
    """Which rows hold `label`."""
    if label not in coded.values:
        return np.zeros(len(coded), bool)
    place = coded.values.index(label)
    if place == 1 and len(coded.values) == 2 and coded.codes.itemsize == 1:
        return coded.codes.view(bool)
    return coded.codes == place


def in_order(labels: Iterable[Any], *names: str) -> list[Any]:
    """The distinct labels, sorted. `names` are the arguments that they came from."""
    distinct = set(labels)
    try:
        return sorted(distinct)
    except TypeError:
        examples = {isinstance(label, str): label for label in distinct}.values()
        raise InputError(say.TEXT_AND_NUMBERS(names=names, values=listed(examples))) from None


def classes_of(truth: Coded) -> list[Any]:
    return in_order(used_values(truth), "y_true")


def read_labels_option(labels: Any, classes: Sequence[Any]) -> list[Any]:
    """The `labels` argument, which must be text if the classes are, and numbers if they are."""
    chosen = read_array(labels, "labels")
    if chosen.ndim != 1:
        raise InputError(say.ONE_COLUMN(name="labels"))
    items = [item.item() if isinstance(item, np.generic) else item for item in chosen.tolist()]
    in_order([*items, classes[0]], "labels", "y_true")
    return items


def column_classes(found: list[Any], labels: Any, name: str, *, unsorted: str) -> list[Any]:
    """The classes that the score columns in `name` stand for, which is always in sorted order.

    `unsorted` says what labels in another order get: "refuse", "warn" or "allow".
    """
    if labels is None:
        return found
    given = read_labels_option(labels, found)
    classes = sorted(set(given))
    if classes != given and unsorted != "allow":
        message = say.LABELS_UNSORTED(name=name, values=listed(classes))
        if unsorted == "refuse":
            raise InputError(message)
        warn(message)
    if left_out := sorted(set(found) - set(classes)):
        raise InputError(say.LABELS_LEFT_OUT(values=listed(left_out)))
    return classes


def columns_of(truth: Coded, classes: Sequence[Any], width: int, name: str) -> NDArray[Any]:
    """The column of each row's class, among the `width` columns of `name`."""
    if width != len(classes):
        raise InputError(say.COLUMNS_FOR_CLASSES(name=name, width=width, count=len(classes), values=listed(classes)))
    places = {label: place for place, label in enumerate(classes)}
    return truth.moved([places.get(value, 0) for value in truth.values], width)


def read_numbers(value: Any, name: str, rows: int) -> NDArray[Any]:
    """Floats of their own width. The caller checks that they are finite, often in a pass that it makes anyway."""
    return floats(read_array(value, name, rows), name)


def require_one_score(score: NDArray[Any], name: str) -> None:
    if score.ndim != 1:
        raise InputError(say.ONE_SCORE(name=name, count=score.shape[1]))


def finite_range(numbers: NDArray[Any], name: str) -> tuple[float, float]:
    """The lowest and highest value. NaN and infinities are refused."""
    ends = parallel.each_block(
        lambda rows: (numbers[rows].min(), numbers[rows].max()), len(numbers), numbers.nbytes // len(numbers)
    )
    low, high = ends[0] if len(ends) == 1 else (np.min(ends), np.max(ends))
    if not (math.isfinite(low) and math.isfinite(high)):
        rows = np.flatnonzero(~np.isfinite(numbers).reshape(len(numbers), -1).all(axis=1))
        raise InputError(say.NOT_FINITE(name=name, count=len(rows), row=rows[0]))
    return float(low), float(high)


def read_weights(value: Any, rows: int) -> Floats | None:
    if value is None:
        return None
    weight = read_numbers(value, "sample_weight", rows).astype(np.float64, copy=False)
    require_shape(weight, "sample_weight", (rows,))
    low, high = finite_range(weight, "sample_weight")
    if low < 0:
        negative = np.flatnonzero(weight < 0)
        raise InputError(say.NEGATIVE_WEIGHTS(count=len(negative), row=negative[0]))
    if high == 0:
        raise InputError(say.NO_WEIGHT())
    return weight


def read_weighted(value: Any, name: str, sample_weight: Any, rows: int) -> tuple[NDArray[Any], Floats | None]:
    """A model's scores, and the rows' weights."""
    return read_numbers(value, name, rows), read_weights(sample_weight, rows)


def whole_weights(value: Any) -> NDArray[np.int64] | None:
    """The weights, if they were given as integers or booleans. Matrices of their sums are integers too."""
    if value is None:
        return None
    weight = read_array(value, "sample_weight")
    return weight.astype(np.int64) if weight.dtype.kind in "biu" else None
