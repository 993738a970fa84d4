"""Turn a column, or several, of numbers from any container into floats."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs import limits
from fourfold.inputs.coded import Grid
from fourfold.inputs.containers import as_array, frame_columns, is_frame, is_null
from fourfold.inputs.labels import named
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as say


def read_scores(value: Any, name: str) -> NDArray[Any] | Grid:
    """One score per row, or one column per class. Floats keep their own width."""
    if is_frame(value) or (isinstance(value, Mapping) and value):
        columns = frame_columns(value, name)
        arrays = [read_numbers(column, name) for column in columns.values()]
        if len({len(array) for array in arrays}) != 1:
            raise InputError(say.RAGGED_SCORES(name=name))
        return arrays[0] if len(arrays) == 1 else named(np.stack(arrays).T, columns)
    array = floats(as_array(value, name), name)
    return Grid(array) if array.ndim == 2 else array


def read_numbers(value: Any, name: str) -> NDArray[Any]:
    numbers = read_scores(value, name)
    if isinstance(numbers, Grid):
        raise InputError(say.ONE_COLUMN_ONLY(name=name))
    return numbers


def floats(array: NDArray[Any], name: str) -> NDArray[Any]:
    """The array as floats, with NaN for nulls. Text is refused rather than parsed."""
    kind = array.dtype.kind
    if kind == "f":
        return array if array.itemsize <= 8 else array.astype(np.float64)
    if kind in "biu":
        if array.itemsize == 8 and array.size and max(-int(array.min()), int(array.max())) > limits.EXACT_INTEGER:
            raise InputError(say.HUGE_INTEGERS(name=name))
        return array.astype(np.float64)
    items = array.ravel().tolist()
    first = next((item for item in items if not is_null(item)), None)
    if array.ndim == 1 and isinstance(first, list | tuple | np.ndarray):
        rows: list[Any] = [[None] * len(first) if is_null(item) else item for item in items]
        if any(np.shape(row) != (len(first),) for row in rows):
            raise InputError(say.RAGGED_SCORES(name=name))
        return floats(as_array(rows, name), name)
    bad = [at for at, item in enumerate(items) if not (_is_real(item) or is_null(item))]
    if bad or kind in "mM":
        at = bad[0] if bad else 0
        where = say.ROW(row=at // (array.size // len(array)))
        raise InputError(
            say.NOT_NUMBERS(name=name, count=len(bad) or len(items), value=listed([items[at]]), where=where)
        )
    return np.array([np.nan if is_null(item) else float(item) for item in items]).reshape(array.shape)


def _is_real(item: Any) -> bool:
    return isinstance(item, Number | np.bool_) and not isinstance(item, complex)
