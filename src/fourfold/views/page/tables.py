"""Tables that a reader can sort and search. Every order is settled here, so the script compares only ranks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from rich.cells import cell_len

from fourfold.messages import Message, Text
from fourfold.results.estimate import Estimate
from fourfold.results.figures import amount
from fourfold.views.console import label, labels
from fourfold.views.wording import interval_text, value_text

Wording = str | Text | Message
LONGEST_LABEL = 100


@dataclass(frozen=True, slots=True)
class Cell:
    """`detail` is small print under the text. With `picks`, the cell is a button that selects that class."""

    text: Wording
    detail: Wording = ""
    picks: int | None = None


@dataclass(frozen=True, slots=True)
class Column:
    """Cells under a title. `ranks` orders them, with None always last; without it the column does not sort."""

    title: Wording
    cells: Sequence[Cell]
    ranks: Sequence[int | None] | None = None
    is_text: bool = False

    @property
    def is_long(self) -> bool:
        """Whether it needs extra width, so that its text does not wrap into a tower."""
        return self.is_text and any(isinstance(cell.text, str) and cell_len(cell.text) > 24 for cell in self.cells)


def shortened(value: object, width: int = LONGEST_LABEL) -> str:
    """A user's label, whole unless it is so long that a thousand of them would swell the page."""
    return label(value, width).plain


def ranks_of(values: ArrayLike) -> list[int | None]:
    numbers = np.asarray(values, np.float64)
    ranks = np.unique(numbers, return_inverse=True)[1].tolist()
    return [None if undefined else rank for rank, undefined in zip(ranks, np.isnan(numbers), strict=True)]


def label_column(title: Wording, values: Iterable[Any]) -> Column:
    """Users' labels, which may repeat. Numbers sort as numbers, ahead of text."""
    values = [value if isinstance(value, int | float) else str(value) for value in values]
    distinct = list(dict.fromkeys(values))
    names = dict(zip(distinct, labels(distinct, LONGEST_LABEL), strict=True))
    distinct.sort(key=lambda value: (1, 0, value.casefold()) if isinstance(value, str) else (0, value, ""))
    ranks = {value: rank for rank, value in enumerate(distinct)}
    return Column(title, [Cell(names[value]) for value in values], [ranks[value] for value in values], is_text=True)


def count_column(title: Wording, counts: ArrayLike) -> Column:
    return Column(title, [Cell(amount(count)) for count in np.asarray(counts).tolist()], ranks_of(counts))


def estimate_column(title: Wording, estimates: Sequence[Estimate], *limits: float | None) -> Column:
    """Values, each with its interval underneath."""
    cells = [Cell(value_text(estimate, *limits), interval_text(estimate, *limits)) for estimate in estimates]
    return Column(title, cells, ranks_of(estimates))
