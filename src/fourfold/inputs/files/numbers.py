"""A column as numbers, however people write them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourfold.inputs.files.cells import (
    BadCell,
    as_text,
    blaming_rows,
    flattened,
    is_list,
    stripped,
    written_lists,
    wrong_type,
)
from fourfold.messages import files as say

Floats = NDArray[np.floating[Any]]

_WORDS = dict.fromkeys(["na", "n/a", "#n/a", "<na>", "null", "none", "\\n"], "nan") | {
    "true": "1",
    "false": "0",
    "∞": "inf",
    "-∞": "-inf",
}
_THOUSANDS = {".": ",", ",": "."}
_EITHER_MARK = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_SURELY_GROUPED = r"[0-9][.,][0-9]{3}[.,][0-9]"
_DECIMAL_COMMA = re.compile(r"[+-]?(0,\d+|[\d.]+,(\d{1,2}|\d{4,})) ?%?")


def has_decimal_comma(rows: Iterable[Sequence[str]]) -> bool:
    """Whether some cell is a number whose comma cannot mark thousands."""
    return any("," in cell and _DECIMAL_COMMA.fullmatch(cell) for row in rows for cell in row)


def _written_with(mark: str) -> str:
    """The pattern of a number that has this decimal mark, if it has any."""
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{_THOUSANDS[mark]} '’][0-9]{{3}})+"
    return rf"^[+-]?(?:[0-9]*|{grouped})(?:[{mark}][0-9]*)?(?:e[+-]?[0-9]+)?$"


class NumberReader:
    """Reads one column batch by batch: a vector, or a matrix if the cells are lists."""

    def __init__(self, decimal: str | None) -> None:
        self._decimal = decimal
        self._shape: tuple[int, ...] | None = None
        self.start_file(decimal_commas=False)

    def start_file(self, decimal_commas: bool) -> None:
        """Forget which decimal marks the last file had."""
        self._marks_seen: set[str] = set()
        self._grouped = False
        self._commas_nearby = decimal_commas

    def __call__(self, cells: pl.Series) -> Floats:
        if is_list(cells):
            return self._matrix(cells)
        if cells.dtype == pl.String and (self._shape or (self._shape is None and _opens_list(cells))):
            lists = written_lists(cells, expected=bool(self._shape))
            if lists is not None:
                return self._matrix(lists.list.eval(pl.element().str.strip_chars("\"'")))
        if self._shape:
            raise BadCell.first(cells, cells.is_null() | True, say.LISTS_AND_VALUES)
        if cells.count():
            self._shape = ()
        return self._vector(cells)

    def _matrix(self, lists: pl.Series) -> Floats:
        items, offsets = flattened(lists)
        lengths, present = np.diff(offsets), lists.is_not_null().to_numpy()
        if self._shape == ():
            raise BadCell(0, say.LISTS_AND_VALUES, value=str(lists.head(1).to_list()[0]))
        if self._shape is None and not present.any():
            return np.full(len(lists), np.nan)
        self._shape = self._shape or (int(lengths[present.argmax()]),)
        if (odd := present & (lengths != self._shape[0])).any():
            row = int(odd.argmax())
            raise BadCell(row, say.LIST_LENGTH, width=self._shape[0], found=int(lengths[row]))
        with blaming_rows(offsets):
            numbers = self._vector(items).reshape(int(present.sum()), self._shape[0])
        if present.all():
            return numbers
        matrix = np.full((len(lists), *self._shape), np.nan, numbers.dtype)
        matrix[present] = numbers
        return matrix

    def _vector(self, cells: pl.Series) -> Floats:
        if cells.dtype == pl.String:
            return self._parsed(cells).to_numpy()
        if cells.dtype in (pl.Float16, pl.Float32):
            return cells.cast(pl.Float32).to_numpy()
        if cells.dtype.is_temporal():
            raise wrong_type(cells)
        if cells.dtype.is_numeric() or cells.dtype == pl.Boolean:
            return cells.cast(pl.Float64).to_numpy()
        return self._vector(as_text(cells))

    def _parsed(self, cells: pl.Series) -> pl.Series:
        if self._decimal != "," and (self._decimal or not (self._commas_nearby or self._marks_seen)):
            numbers = cells.cast(pl.Float64, strict=False)
            if numbers.null_count() == cells.null_count():
                return numbers
            numbers = stripped(cells).cast(pl.Float64, strict=False)
            if numbers.null_count() == cells.null_count():
                return numbers
        text = stripped(cells).str.normalize("NFKC").str.to_lowercase().str.replace_all("−", "-", literal=True)
        percent = text.str.ends_with("%")
        text = self._with_points(text.str.strip_suffix("%").str.strip_chars_end(" ").replace(_WORDS), cells)
        numbers = text.cast(pl.Float64, strict=False)
        if percent.any():
            # Moving the point in the text gives the very float that 0.123 gives, and dividing 12.3 by 100 does not.
            hundredths = (text + "e-2").cast(pl.Float64, strict=False).fill_null(numbers / 100)
            numbers = hundredths.zip_with(percent, numbers)
        if (bad := numbers.is_null() & percent.is_not_null()).any():
            raise BadCell.first(cells, bad, say.NOT_A_NUMBER)
        return numbers

    def _with_points(self, text: pl.Series, cells: pl.Series) -> pl.Series:
        """The text with a point as its only mark, or null where the marks make no number."""
        fits = {mark: text.str.contains(_written_with(mark)) for mark in _THOUSANDS}
        self._marks_seen |= {mark for mark, other in _THOUSANDS.items() if (fits[mark] & ~fits[other]).any()}
        mark = self._decimal or self._usual_mark(text, cells)
        other = _THOUSANDS[mark]

        def rewritten(decimal: str) -> pl.Series:
            return text.str.replace_all(f"[{_THOUSANDS[decimal]} '’]", "").str.replace(",", ".", literal=True)

        result = rewritten(mark).zip_with(fits[mark], text)
        if (odd := fits[other] & ~fits[mark]).any():
            return result.set(odd, None) if self._decimal else rewritten(other).zip_with(odd, result)
        return result

    def _usual_mark(self, text: pl.Series, cells: pl.Series) -> str:
        """The decimal mark for cells such as 1,234 that could have either, going by the other cells."""
        marks = self._marks_seen or (set() if self._commas_nearby else {"."})
        mark = next(iter(marks)) if len(marks) == 1 else None
        doubtful = text.str.contains(_EITHER_MARK)
        if mark:
            doubtful &= ~text.str.contains(mark, literal=True)
            self._grouped = self._grouped or text.str.contains(_SURELY_GROUPED).any()
        if doubtful.any() and not (mark and self._grouped):
            raise BadCell.first(cells, doubtful, say.WHICH_DECIMAL)
        return mark or "."


def _opens_list(cells: pl.Series) -> bool:
    return bool(cells.count()) and "[" in "".join(cells.drop_nulls().head(20))
