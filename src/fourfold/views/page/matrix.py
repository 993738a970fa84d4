"""The confusion matrix as the page draws it: whole, or its most confused classes with the rest added up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len

from fourfold.results.excerpt import Excerpt
from fourfold.results.figures import amount
from fourfold.results.matrix import Matrix
from fourfold.views.console import labels
from fourfold.views.page.tables import LONGEST_LABEL, Cell

FEW_CLASSES = 16
_MOST_CONFUSED = 12
# Columns are numbered when their labels, side by side, or one alone would be wider than this many letters.
_WIDEST_HEADER = 56
_WIDEST_HEADING = 18


@dataclass(frozen=True, slots=True)
class Tile:
    """`heat` is the cell's share of its row, from 0 to 100. `region` is TP, FN, FP or TN, where a class is positive."""

    count: str
    heat: int
    outcome: Literal["right", "wrong", "mixed"]
    region: str = ""


@dataclass(frozen=True, slots=True)
class Square:
    """Rows are true classes. The first `classes` of each axis are single classes, and the others pick none."""

    rows: list[Cell]
    columns: list[Cell]
    tiles: list[list[Tile]]
    classes: list[int]
    numbered: bool


def square_of(matrix: Matrix, positive: int | None) -> Square:
    size = len(matrix.classes)
    excerpt = Excerpt.of(matrix, size if size <= FEW_CLASSES else _MOST_CONFUSED, positive)
    classes, names = [matrix.classes.index(label) for label in excerpt.classes], labels(excerpt.classes, LONGEST_LABEL)
    columns = [
        *(Cell(name, picks=place) for name, place in zip(names, classes, strict=True)),
        *map(Cell, excerpt.extras),
    ]

    def tile(row: int, column: int) -> Tile:
        count, pooled = excerpt.counts[row, column], row == len(classes)
        heat = 0 if pooled or not count else round(100 * count / excerpt.counts[row].sum())
        # Among the pooled classes, right answers and confusions share one cell.
        return Tile(
            amount(count),
            heat,
            "wrong" if row != column else "mixed" if pooled else "right",
            excerpt.region(row, column),
        )

    tiles = [[tile(row, column) for column in range(len(columns))] for row in range(len(excerpt.counts))]
    fitting = min(max(_WIDEST_HEADER // len(classes), 4), _WIDEST_HEADING)
    return Square(columns[: len(tiles)], columns, tiles, classes, numbered=max(map(cell_len, names)) > fitting)
