"""The confusion matrix as the page draws it: whole, or its most confused classes with the rest added up."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len

from fourfold.messages import page as say
from fourfold.messages import report as words
from fourfold.results.figures import amount
from fourfold.results.matrix import Matrix
from fourfold.views.page.tables import Cell, shortened

FEW_CLASSES = 16
_MOST_CONFUSED = 12
# Columns are numbered when their labels, side by side, would be wider than this many letters.
_WIDEST_HEADER = 56


@dataclass(frozen=True, slots=True)
class Tile:
    """`heat` is the cell's share of its row, from 0 to 100. `region` is TP, FN, FP or TN, where a class is positive."""

    count: str
    heat: int
    right: bool
    region: str = ""


@dataclass(frozen=True, slots=True)
class Square:
    """Rows are true classes. The first `classes` of each axis are single classes, and the others pick none."""

    rows: list[Cell]
    columns: list[Cell]
    tiles: list[list[Tile]]
    classes: list[int]
    numbered: bool


def mistakes_by_size(matrix: Matrix) -> NDArray[np.intp]:
    """The positions of the cells off the diagonal, largest first."""
    wrong = np.flatnonzero(matrix.truth != matrix.pred)
    return wrong[np.argsort(-matrix.count[wrong], kind="stable")]


def _most_confused(matrix: Matrix) -> list[int]:
    """Classes that are taken for each other stand side by side. Without mistakes, the first classes fill in."""
    worst = mistakes_by_size(matrix)[: _MOST_CONFUSED**2]
    pairs = np.column_stack([matrix.truth[worst], matrix.pred[worst]]).ravel()
    return list(dict.fromkeys([*pairs[pairs >= 0].tolist(), *range(_MOST_CONFUSED)]))[:_MOST_CONFUSED]


def square_of(matrix: Matrix, positive: int | None) -> Square:
    size = len(matrix.classes)
    classes = list(range(size)) if size <= FEW_CLASSES else _most_confused(matrix)
    named = [Cell(shortened(matrix.classes[place]), picks=place) for place in classes]
    rows = named if len(classes) == size else [*named, Cell(say.OTHERS)]
    columns = [*rows, Cell(words.NO_ANSWER)] if (matrix.pred < 0).any() else rows

    # The extra last slot is where a blank answer, -1, lands.
    slots = np.append(np.full(size, len(classes)), len(rows))
    slots[classes] = range(len(classes))
    counts = np.zeros((len(rows), len(columns)), matrix.count.dtype)
    np.add.at(counts, (slots[matrix.truth], slots[matrix.pred]), matrix.count)

    def tile(row: int, column: int) -> Tile:
        count, pooled = counts[row, column], row == len(classes)
        heat = 0 if pooled or not count else round(100 * count / counts[row].sum())
        region = "" if positive is None else "TF"[(row == positive) != (column == positive)] + "NP"[column == positive]
        return Tile(amount(count), heat, row == column, region)

    tiles = [[tile(row, column) for column in range(len(columns))] for row in range(len(rows))]
    widest = max(cell_len(str(cell.text)) for cell in named)
    return Square(rows, columns, tiles, classes, size > 2 and widest > 4 and widest * len(classes) > _WIDEST_HEADER)
