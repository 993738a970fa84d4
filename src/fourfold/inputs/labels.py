"""Turn a column of labels, from any container, into codes."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs.coded import MISSING, Coded, CodedLists, Grid, Label, code_type
from fourfold.inputs.containers import as_array, frame_columns, is_a, is_frame, is_null, require_room
from fourfold.messages import InputError, listed
from fourfold.messages import inputs as say
from fourfold.parallel import each_block

_LISTS = (list, tuple, set, frozenset, np.ndarray)
_NARROW = 127
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
_HASHED_FROM = 512
_HASH_BITS = 22
_HASH_FACTOR = 0x9E3779B1


def read_labels(value: Any, name: str, *, multilabel: bool = False) -> Coded | Grid:
    """One label per row, or a grid of indicators where rows hold several."""
    if is_frame(value):
        columns = frame_columns(value, name)
        if len(columns) != 1:
            cells = np.column_stack([as_array(column, name) for column in columns.values()])
            return named(indicators(cells, name).cells, columns)
        (value,) = columns.values()
    if (coded := own_dictionary(value)) is not None:
        return _checked(coded, name, False)
    if isinstance(value, list | tuple) and value and _is_list(value[0]):
        return _from_rows(value, name, multilabel)
    array = as_array(value, name)
    if array.ndim == 2:
        return indicators(array, name)
    if array.dtype == object and isinstance(next((item for item in array if not is_null(item)), None), _LISTS):
        return _from_rows(array.tolist(), name, multilabel)
    return encode(array, name)


def _is_list(item: Any) -> bool:
    return isinstance(item, _LISTS) and getattr(item, "ndim", 1) > 0


def read_keys(value: Any, name: str) -> Coded:
    """A column that names groups or clusters. Unlike a label, a key may be a fraction or a date."""
    if (coded := own_dictionary(value)) is not None:
        return _checked(coded, name, True)
    array = as_array(value, name)
    if array.ndim != 1:
        raise InputError(say.ONE_COLUMN_ONLY(name=name))
    return encode(array, name, keys=True)


def named(cells: NDArray[Any], columns: Iterable[Any]) -> Grid:
    """A grid with its frame's column names, unless they are just the default numbering of pandas or Polars."""
    names = tuple(columns)
    numbering = tuple(range(len(names)))
    if names == tuple(f"column_{number}" for number in numbering):
        return Grid(cells)
    if names == numbering and not isinstance(names[0], bool | np.bool_):
        return Grid(cells, numbered=True)
    labels = (_label(name, "", keys=True) for name in names)
    return Grid(cells, tuple("" if label is None else label for label in labels))


def encode(array: NDArray[Any], name: str, *, keys: bool = False) -> Coded:
    """Code a one-dimensional array."""
    kind = array.dtype.kind
    if kind == "b":
        return Coded(array.view(np.int8), (False, True))
    if kind in "iu":
        return _from_integers(array)
    if kind == "f":
        return _from_floats(array, name, keys)
    return _checked(verbatim(array, name), name, keys)


def verbatim(array: NDArray[Any], name: str) -> Coded:
    """Code text, dates or objects. The values are left as they came, nulls among them."""
    kind = array.dtype.kind
    if kind == "U" and len(array) >= _HASHED_FROM and array.itemsize and (coded := _from_text(array)) is not None:
        return coded
    if kind == "M":
        array = np.where(np.isnat(array), np.array(None), np.datetime_as_string(array, "auto").astype(object))
    return _from_objects(array.tolist(), name)


def _from_text(array: NDArray[Any]) -> Coded | None:
    """Code fixed-width text by a hash, making no Python string per row. None if two values share a hash."""
    size = len(array)
    letters = np.ascontiguousarray(array).view(np.uint32).reshape(size, -1)
    factors = np.full(letters.shape[1], _HASH_FACTOR, np.uint32).cumprod(dtype=np.uint32)
    bits = min(size.bit_length() + 4, _HASH_BITS)
    hashes, example = np.empty(size, np.intp), np.zeros(1 << bits, np.min_scalar_type(size))

    def scatter(rows: slice) -> None:
        hashes[rows] = np.einsum("nk,k->n", letters[rows], factors) >> 32 - bits
        example[hashes[rows]] = np.arange(rows.start + 1, rows.stop + 1, dtype=example.dtype)

    each_block(scatter, size, array.itemsize)
    used = (example != 0).nonzero()[0]
    examples = example[used] - 1
    spellings, moves = letters[examples], np.empty(len(example), code_type(len(used)))
    moves[used] = np.arange(len(used))
    codes = moves.take(hashes)
    exact = each_block(lambda rows: (spellings.take(codes[rows], axis=0) == letters[rows]).all(), size, array.itemsize)
    return Coded(codes, array[examples].tolist()) if all(exact) else None


def _from_integers(array: NDArray[Any]) -> Coded:
    codes = np.empty(len(array), np.int8)
    unsigned = array.view(_UNSIGNED[array.itemsize])

    def narrow(rows: slice) -> int:
        # One trip through memory both checks and copies. Read as unsigned, a negative is huge.
        codes[rows] = block = unsigned[rows]
        return int(np.maximum.reduce(block, initial=0))

    highest = max(each_block(narrow, len(array), array.itemsize))
    if highest <= _NARROW:
        return Coded(codes, range(highest + 1))
    lowest, highest = int(array.min()), int(array.max())
    span = highest - lowest + 1
    if span <= _NARROW:
        codes -= np.array(lowest % 256).astype(np.int8)
        return Coded(codes, range(lowest, highest + 1))
    if span > max(4 * len(array), 1 << 16):
        values, places = np.unique(array, return_inverse=True)
        return Coded(places.astype(code_type(len(values))), values.tolist())
    offsets = (unsigned - array.dtype.type(lowest).view(unsigned.dtype)).astype(np.intp)
    used = np.zeros(span, bool)
    used[offsets] = True
    values = np.flatnonzero(used)
    moves = (np.cumsum(used) - 1).astype(code_type(len(values)))
    return Coded(moves[offsets], [value + lowest for value in values.tolist()])


def _from_floats(array: NDArray[Any], name: str, keys: bool) -> Coded:
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    odd = np.flatnonzero(whole != array)
    fractions = odd[~np.isnan(array[odd])]
    if fractions.size and keys:
        return _checked(verbatim(array, name), name, keys)
    if fractions.size:
        first = fractions[0]
        raise InputError(say.FRACTIONS(name=name, count=fractions.size, value=array[first], where=say.ROW(row=first)))
    whole[odd] = 0
    coded = _from_integers(whole)
    coded.codes[odd] = MISSING
    return coded


def _from_objects(items: list[Any], name: str) -> Coded:
    try:
        places = {item: place for place, item in enumerate(dict.fromkeys(items))}
    except TypeError:
        raise InputError(say.MIXED_SHAPES(name=name)) from None
    codes = np.fromiter(map(places.__getitem__, items), code_type(len(places)), len(items))
    return Coded(codes, list(places))


def own_dictionary(value: Any) -> Coded | None:
    """Text and categories, coded by the library that holds them. The values are left as they came."""
    if is_a(value, "pandas", "Series", "Index", "Categorical"):
        dtype = value.dtype
        if is_a(dtype, "pandas", "CategoricalDtype"):
            array = getattr(value, "array", value)
            return Coded(array.codes, array.categories.tolist())
        if dtype.kind in "OU":
            try:
                codes, values = value.factorize()
            except (TypeError, NotImplementedError):  # The cells hold lists.
                return None
            if any(isinstance(item, _LISTS) for item in values[:1]):
                return None
            return Coded(codes.astype(code_type(len(values))), values.tolist())
    elif is_a(value, "polars", "Series"):
        pl = sys.modules["polars"]
        if value.dtype in (pl.String, pl.Categorical, pl.Enum):
            values = value.unique().drop_nulls().cast(pl.String)
            codes = value.cast(pl.Enum(values)).to_physical().cast(pl.Int32).fill_null(MISSING).to_numpy()
            return Coded(codes.astype(code_type(len(values))), values.to_list())
    elif is_a(value, "pyarrow", "Array", "ChunkedArray") and str(value.type).startswith(("str", "large_str", "dict")):
        coded = value.dictionary_encode()
        coded = coded.combine_chunks() if hasattr(coded, "chunks") else coded
        codes = coded.indices.cast("int32").fill_null(MISSING).to_numpy().astype(code_type(len(coded.dictionary)))
        return Coded(codes, coded.dictionary.to_pylist())
    return None


def _checked(coded: Coded, name: str, keys: bool) -> Coded:
    renamed = coded.renamed(lambda value: _label(value, name, keys=keys))
    if not keys:
        fractions = [code for code, value in enumerate(renamed.values) if isinstance(value, float)]
        if fractions and len(rows := np.flatnonzero(np.isin(renamed.codes, fractions))):
            value = renamed.values[int(renamed.codes[rows[0]])]
            raise InputError(say.FRACTIONS(name=name, count=len(rows), value=value, where=say.ROW(row=rows[0])))
    return renamed


def _label(value: Any, name: str, *, keys: bool) -> Label | None:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Enum):
        value = value.value if isinstance(value, str | int) else value.name
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    if isinstance(value, str):
        return unicodedata.normalize("NFC", str.__str__(value)) if value.strip() else None
    if is_null(value):
        return None
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, int):
        return value if isinstance(value, bool) else int(value)
    if keys:
        return str(value)
    raise InputError(say.BAD_LABEL(name=name, kind=type(value).__name__))


def as_label(value: Any, name: str) -> Label:
    """One label that the caller named, such as the positive class."""
    label = _label(value, name, keys=False)
    if label is None:
        raise InputError(say.BAD_LABEL(name=name, kind=repr(value)))
    return label


def indicators(cells: NDArray[Any] | Coded, name: str) -> Grid:
    """A matrix, or one coded column, that may hold only 0 and 1."""
    if isinstance(cells, Coded):
        coded, shape = cells, (-1, 1)
    else:
        try:
            coded, shape = encode(cells.ravel(), name), (-1, cells.shape[1])
        except InputError:
            raise InputError(say.FRACTIONS_IN_GRID(name=name)) from None
    if not set(coded.values) <= {0, 1} and (others := [value for value in used_values(coded) if value not in (0, 1)]):
        raise InputError(say.NOT_INDICATORS(name=name, values=listed(others)))
    return Grid(coded.moved([int(value == 1) for value in coded.values], 2).reshape(shape))


def _from_rows(rows: Any, name: str, multilabel: bool) -> Coded | Grid:
    missing = np.fromiter(map(is_null, rows), bool, len(rows))
    filled = [() if absent else row for row, absent in zip(rows, missing, strict=True)]
    if not all(isinstance(row, _LISTS) for row in filled):
        raise InputError(say.MIXED_SHAPES(name=name))
    offsets = np.cumsum([0, *map(len, filled)])
    items = _from_objects(list(chain.from_iterable(filled)), name)
    if any(isinstance(item, float | np.floating) and item % 1 > 0 for item in items.values):
        raise InputError(say.FRACTIONS_IN_GRID(name=name))
    lists = CodedLists(_checked(items, name, False), offsets, missing)
    unordered = any(isinstance(row, set | frozenset) for row in filled)
    return list_grid(lists, name) if unordered else from_lists(lists, name, multilabel=multilabel)


def from_lists(lists: CodedLists, name: str, *, multilabel: bool = False) -> Coded | Grid:
    """Rows of one length that hold only 0 and 1 are indicators, and rows of one item are plain labels."""
    lengths = np.diff(lists.offsets)[~lists.missing]
    width = int(lengths[0]) if len(lengths) and (lengths == lengths[0]).all() else 0
    if width == 1 and not multilabel and not lists.missing.any():
        return lists.items
    if width < 2 or not set(used_values(lists.items)) <= {0, 1}:
        grid = list_grid(lists, name)
        # Batches that were never joined, or tags for each token, would otherwise collapse into sets that agree.
        if not multilabel and np.count_nonzero(grid.cells > 0) < lengths[(grid.cells[:, 0] >= 0)[~lists.missing]].sum():
            raise InputError(say.REPEATED_IN_ROW(name=name))
        return grid
    cells = np.full((len(lists), width), MISSING, np.int8)
    cells[~lists.missing] = lists.items.moved([int(value == 1) for value in lists.items.values], 2).reshape(-1, width)
    return Grid(cells)


def list_grid(lists: CodedLists, name: str) -> Grid:
    """Lists of labels as indicators, one column for each label that occurs."""
    used = set(used_values(lists.items))
    items = lists.items.renamed(lambda value: value if value in used else None)
    # An all-empty column still needs somewhere to mark its missing rows.
    width = max(len(items.values), 1)
    require_room(len(lists), width, name)
    rows = np.repeat(np.arange(len(lists)), np.diff(lists.offsets))
    cells = np.zeros((len(lists), width), np.int8)
    cells[rows, items.codes] = 1
    cells[rows[items.codes < 0]] = MISSING
    cells[lists.missing] = MISSING
    return Grid(cells, tuple(items.values), listed=True)


def used_values(coded: Coded) -> list[Label]:
    """The values that at least one row holds."""
    codes, size = coded.codes, len(coded.values)
    if not len(codes):
        return []
    if size <= 2:
        lowest, highest = int(codes.min()), int(codes.max())
        if lowest >= 0:
            return [coded.values[code] for code in sorted({lowest, highest})]
    # The first rows usually show every value, which spares a pass over the rest.
    for part in (codes[: 64 * size], codes):
        seen = np.zeros(size + 1, bool)
        seen[part] = True
        if seen[:size].all():
            break
    return [coded.values[code] for code in np.flatnonzero(seen[:size]).tolist()]
