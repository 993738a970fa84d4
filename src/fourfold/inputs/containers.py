"""Unwrap other libraries' containers, without importing a library that the caller has not."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs import limits
from fourfold.messages import InputError
from fourfold.messages import inputs as say


def is_a(value: Any, library: str, *classes: str) -> bool:
    return _descends_from(type(value), library, classes)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def _descends_from(kind: type, library: str, classes: tuple[str, ...]) -> bool:
    # The answer cannot change: a type that descends from a library's exists only once that is loaded.
    module = sys.modules.get(library)
    return module is not None and issubclass(kind, tuple(getattr(module, name) for name in classes))


class Columns(dict[str, Any]):
    """Some columns of a frame, by name, to be read together."""


def is_frame(value: Any) -> bool:
    return (
        isinstance(value, Columns)
        or is_a(value, "pandas", "DataFrame")
        or is_a(value, "polars", "DataFrame", "LazyFrame")
        or is_a(value, "pyarrow", "Table", "RecordBatch")
        or _is_struct(value)
    )


def _is_struct(value: Any) -> bool:
    return is_a(value, "polars", "Series") and is_a(value.dtype, "polars", "Struct")


def frame_columns(frame: Any, name: str) -> dict[Any, Any]:
    """A frame of any library, or a dict of columns, as its native columns by name."""
    if isinstance(frame, Mapping):
        return dict(frame)
    import narwhals as nw

    if _is_struct(frame):
        frame = frame.struct.unnest()
    if is_a(frame, "pyarrow", "RecordBatch"):
        frame = sys.modules["pyarrow"].Table.from_batches([frame])
    try:
        wrapped = nw.from_native(frame)
    except nw.exceptions.DuplicateError:
        raise InputError(say.REPEATED_COLUMNS(name=name)) from None
    except TypeError:
        raise InputError(say.NOT_A_FRAME(name=name, kind=type(frame).__name__)) from None
    eager = wrapped.collect() if isinstance(wrapped, nw.LazyFrame) else wrapped
    return {column: eager.get_column(column).to_native() for column in eager.columns}


def is_sparse(value: Any) -> bool:
    return is_a(value, "scipy.sparse", "sparray", "spmatrix")


def as_array(value: Any, name: str) -> NDArray[Any]:
    """The values as a NumPy array in native byte order, copied only if need be. Nulls become NaN or None."""
    if type(value) is not np.ndarray:
        value = _unwrapped(value, name)
    if not 1 <= value.ndim <= 2 or (value.ndim == 2 and not value.shape[1]):
        raise InputError(say.BAD_SHAPE(name=name, shape=str(value.shape)))
    if not value.dtype.isnative:
        value = value.astype(value.dtype.newbyteorder("="))
    return value[:, 0] if value.ndim == 2 and value.shape[1] == 1 else value


def _unwrapped(value: Any, name: str) -> NDArray[Any]:
    if is_a(value, "pandas", "Series", "Index"):
        return np.asarray(value.values) if isinstance(value.dtype, np.dtype) else _from_extension(value)
    if isinstance(value, str | bytes | Mapping | set | frozenset) or not hasattr(value, "__len__"):
        raise InputError((say.NAME_WITHOUT_DATA if isinstance(value, str) else say.NOT_A_COLUMN)(
            name=name, kind=type(value).__name__, value=value
        ))  # fmt: skip
    if is_a(value, "torch", "Tensor"):
        tensor = value.detach().cpu()
        return (tensor.float() if str(tensor.dtype) == "torch.bfloat16" else tensor).to_dense().numpy()
    if is_sparse(value):
        require_room(value.shape[0], value.shape[-1], name)
        return value.toarray()
    if is_a(value, "numpy.ma", "MaskedArray") and value.mask.any():
        floats = value.dtype.kind == "f"
        return value.filled(np.nan) if floats else np.where(value.mask, np.array(None), value.data.astype(object))
    if is_a(value, "polars", "Series"):
        return value.to_numpy()
    if is_a(value, "pyarrow", "Array", "ChunkedArray"):
        return value.to_numpy(zero_copy_only=False)
    return _from_sequence(value) if isinstance(value, list | tuple) else np.asarray(value)


def _from_extension(series: Any) -> NDArray[Any]:
    plain = getattr(series.dtype, "numpy_dtype", np.dtype(object))
    if plain.kind == "f":
        return series.to_numpy(dtype=plain, na_value=np.nan)
    if plain.kind in "biu" and not series.hasnans:
        return series.to_numpy(dtype=plain)
    return series.to_numpy(dtype=object, na_value=None)


def _from_sequence(items: list[Any] | tuple[Any, ...]) -> NDArray[Any]:
    if items and is_a(items[0], "torch", "Tensor"):
        items = [item.tolist() for item in items]
    if items and not isinstance(items[0], str):
        try:
            array = np.array(items)
        except ValueError:  # Rows of different lengths.
            pass
        else:
            # NumPy would turn [1, "a"] into text, and round huge integers that stand beside a NaN.
            rounded = (
                array.dtype.kind == "f" and array.size and np.fmax.reduce(abs(array), None) >= limits.EXACT_INTEGER
            )
            if array.dtype.kind in "biuf" and not rounded:
                return array
            return np.array(items, dtype=object)
    return np.fromiter(items, dtype=object, count=len(items))


def require_room(rows: int, columns: int, name: str) -> None:
    if rows * columns > limits.INDICATOR_CELLS:
        raise InputError(say.TOO_MANY_CELLS(name=name, rows=rows, columns=columns, limit=limits.INDICATOR_CELLS))


def is_null(value: Any) -> bool:
    if value is None or isinstance(value, float | np.floating):
        return value is None or bool(value != value)
    pandas = sys.modules.get("pandas")
    return pandas is not None and (value is pandas.NA or value is pandas.NaT)


def require_same_index(given: Mapping[str, Any]) -> None:
    """pandas users expect rows to pair by index. We pair by position, so the two must agree."""
    parts = [
        (name, part)
        for name, value in given.items()
        for part in (value.values() if isinstance(value, Mapping) else [value])
    ]
    indexed = [(name, part.index) for name, part in parts if is_a(part, "pandas", "Series", "DataFrame")]
    for name, index in indexed[1:]:
        first, wanted = indexed[0]
        if len(index) == len(wanted) and not index.equals(wanted):
            differs = np.flatnonzero(index.to_numpy() != wanted.to_numpy())
            if differs.size:
                raise InputError(say.INDEXES_DIFFER(first=first, other=name, count=differs.size, row=differs[0]))
