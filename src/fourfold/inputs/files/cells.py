"""What turning a column into labels and turning it into numbers have in common."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourfold.inputs.files.part import PADDING
from fourfold.messages import files as say
from fourfold.messages.text import Text, listed

# Lists as JSON, Python and NumPy print them. Other bare words are no items, so [UNK] stays one label.
_ITEM = (
    r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"""
    r"|(?i:true|false|null|none|nan|-?inf(?:inity)?)"
)
_LIST = rf"^\[\s*(?:(?:{_ITEM})(?:(?:\s*,\s*|\s+)(?:{_ITEM}))*\s*,?\s*)?\]$"
# NumPy's scalars print as np.float32(0.5) inside a list.
_NUMPY_SCALAR = rf"np\.[a-z]+[0-9_]*\(({_ITEM})\)"


class BadCell(Exception):
    """A cell that cannot be read. The table adds the column and the place to the message."""

    def __init__(self, row: int, text: Text, **values: Any) -> None:
        self.row, self.text, self.values = row, text, values

    @classmethod
    def first(cls, cells: pl.Series, bad: pl.Series, text: Text) -> BadCell:
        row = bad.arg_true()[0]
        return cls(row, text, value=listed([cells[row]]))


def wrong_type(cells: pl.Series) -> BadCell:
    return BadCell(0, say.WRONG_TYPE, type=str(cells.dtype))


def is_list(cells: pl.Series) -> bool:
    return isinstance(cells.dtype, pl.List | pl.Array)


def as_text(cells: pl.Series) -> pl.Series:
    """Cells of any single-valued type as text, with NaN as null."""
    if cells.dtype.is_nested():
        raise wrong_type(cells)
    try:
        return (cells.fill_nan(None) if cells.dtype.is_float() else cells).cast(pl.String)
    except pl.exceptions.PolarsError:
        raise wrong_type(cells) from None


def stripped(cells: pl.Series) -> pl.Series:
    """Text without padding, and null where nothing is left."""
    return cells.str.strip_chars(PADDING).replace("", None)


def written_lists(cells: pl.Series, expected: bool) -> pl.Series | None:
    """Text such as ``["a", "b"]`` as lists of items still in their quotes, or None if it is no column of lists.

    A column is one of lists if that is `expected` or most of its cells are lists. Then all of them must be.
    """
    cells = stripped(cells)
    bare = cells.str.replace_all(_NUMPY_SCALAR, "${1}") if cells.str.contains("np.", literal=True).any() else cells
    lists = bare.str.contains(_LIST)
    if not expected and lists.sum() <= lists.count() / 2:
        return None
    if not lists.all():
        raise BadCell.first(cells, ~lists, say.LISTS_AND_VALUES)
    return bare.str.extract_all(_ITEM)


def flattened(lists: pl.Series) -> tuple[pl.Series, NDArray[np.int64]]:
    """All the items, and where each row's begin, with the end last."""
    lists = lists.arr.to_list() if isinstance(lists.dtype, pl.Array) else lists
    lengths = lists.list.len().fill_null(0)
    offsets = np.append(0, np.cumsum(lengths.to_numpy(), dtype=np.int64))
    return lists.filter(lengths > 0).explode(empty_as_null=False), offsets


@contextmanager
def blaming_rows(offsets: NDArray[np.int64]) -> Iterator[None]:
    """Make a complaint about an item one about its row."""
    try:
        yield
    except BadCell as bad:
        bad.row = min(int(np.searchsorted(offsets, bad.row, "right")), len(offsets) - 1) - 1
        raise
