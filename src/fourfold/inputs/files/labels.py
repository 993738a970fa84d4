"""A column as labels: dictionary-encoded first, so that only its distinct values become Python text."""

from __future__ import annotations

import ast
import json
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourfold.inputs.coded import MISSING, Coded, CodedLists, code_type
from fourfold.inputs.files.cells import BadCell, as_text, blaming_rows, flattened, is_list, written_lists, wrong_type
from fourfold.inputs.files.part import trimmed
from fourfold.messages import files as say
from fourfold.messages.text import listed

_SPREADSHEET_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
_FEW = 4
_WIDEST_RANGE = 1 << 16


class LabelReader:
    """Reads one column batch by batch, as single labels throughout or as lists throughout."""

    def __init__(self) -> None:
        self._lists: bool | None = None

    def __call__(self, cells: pl.Series) -> Coded | CodedLists:
        if is_list(cells):
            return self._as_lists(cells, written=False)
        labels = _coded(cells)
        bracketed = any(str(value).startswith("[") for value in labels.values)
        if (self._lists or (bracketed and self._lists is None)) and (
            lists := written_lists(as_text(cells), expected=bool(self._lists))
        ) is not None:
            return self._as_lists(lists, written=True)
        if labels.values:
            self._lists = False
        return labels

    def _as_lists(self, lists: pl.Series, written: bool) -> CodedLists:
        if self._lists is False:
            raise BadCell(0, say.LISTS_AND_VALUES, value=listed(lists.head(1).to_list()))
        self._lists = True
        items, offsets = flattened(lists)
        with blaming_rows(offsets):
            coded = _coded(items)
        return CodedLists(coded.renamed(_unquoted) if written else coded, offsets, lists.is_null().to_numpy())


def _coded(cells: pl.Series) -> Coded:
    if cells.dtype.is_nested():
        raise wrong_type(cells)
    codes, values = _by_range(cells) or _by_dictionary(cells)
    places: dict[str, int] = {}
    names = (trimmed(value or "") for value in as_text(values).to_list())
    moves = [places.setdefault(name, len(places)) if name else MISSING for name in names]
    codes = Coded(codes, ()).moved(moves, len(places)).astype(code_type(len(places)), copy=False)
    if errors := _SPREADSHEET_ERRORS.intersection(places):
        row = int(np.isin(codes, [places[error] for error in errors]).argmax())
        raise BadCell(row, say.ERROR_CELL, value=list(places)[codes[row]])
    return Coded(codes, list(places))


def _by_range(cells: pl.Series) -> tuple[NDArray[Any], pl.Series] | None:
    """Encode integers that lie close together by subtracting the least."""
    if cells.has_nulls() or cells.is_empty():
        return None
    if cells.dtype == pl.Boolean:
        return cells.to_numpy().view(np.int8), pl.Series([False, True])
    if not cells.dtype.is_integer():
        return None
    low, high = cells.min(), cells.max()
    if not (isinstance(low, int) and isinstance(high, int) and high - low < _WIDEST_RANGE and abs(low) < 1 << 62):
        return None
    size = high - low + 1
    codes = (cells.cast(pl.Int64) - low if low else cells).to_numpy().astype(code_type(size))
    if size <= 2:
        return codes, pl.Series(np.arange(low, high + 1))
    present = np.bincount(codes, minlength=size) > 0
    if not present.all():
        codes = (np.cumsum(present) - 1).astype(codes.dtype)[codes]
    return codes, pl.Series(np.flatnonzero(present) + low)


def _by_dictionary(cells: pl.Series) -> tuple[NDArray[Any], pl.Series]:
    if isinstance(cells.dtype, pl.Categorical | pl.Enum | pl.Null | pl.Binary):
        cells = as_text(cells)
    if cells.dtype.is_float():
        cells = cells.fill_nan(None)
    if few := _by_comparing(cells):
        return few
    values = cells.drop_nulls().unique(maintain_order=True)
    if cells.dtype == pl.String:
        places = cells.cast(pl.Enum(values)).to_physical()
    else:
        places = cells.replace_strict(values, pl.int_range(len(values), eager=True), default=None)
    return places.cast(pl.Int32).fill_null(MISSING).to_numpy(), values


def _by_comparing(cells: pl.Series) -> tuple[NDArray[Any], pl.Series] | None:
    """Encode a column whose first rows show all of its few values. A comparison costs far less than a hash."""
    values = cells.head(1000).drop_nulls().unique(maintain_order=True)
    if len(values) > _FEW:
        return None
    codes = np.full(len(cells), MISSING, np.int8)
    found = cells.null_count()
    for place in range(len(values)):
        same = cells.eq_missing(values.slice(place, 1)).to_numpy()
        codes += same.view(np.int8) * np.int8(place - MISSING)
        found += int(np.count_nonzero(same))
    return (codes, values) if found == len(cells) else None


def _unquoted(item: str) -> str | None:
    if item[0] not in "\"'":
        return None if item.lower() in ("null", "none", "nan") else item
    try:
        text = item[1:-1] if "\\" not in item else json.loads(item) if item[0] == '"' else ast.literal_eval(item)
    except (ValueError, SyntaxError):  # The backslash is no escape.
        text = item[1:-1]
    return trimmed(text) or None
