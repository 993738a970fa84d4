"""Evaluate a confusion matrix that is already counted."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.api.evaluation import Evaluation
from fourfold.api.options import check_options, check_wishes, speaking
from fourfold.engines.loaded import Loaded, finish
from fourfold.inference.spread import Method
from fourfold.inputs.batch import Batch
from fourfold.inputs.coded import Coded, Grid
from fourfold.inputs.containers import is_a
from fourfold.inputs.matching import column_order
from fourfold.inputs.numbers import read_scores
from fourfold.inputs.rows import finder
from fourfold.messages import InputError, Language, listed
from fourfold.messages import evaluation as say
from fourfold.results.estimate import Floats
from fourfold.results.report import Label


def from_matrix(
    matrix: Any,
    *,
    classes: Iterable[Label] | None = None,
    positive: Label | None = None,
    prevalence: float | None = None,
    metrics: str | Iterable[str] | None = None,
    intervals: Method = "auto",
    level: float = 0.95,
    seed: int = 0,
    lang: Language = "en",
) -> Evaluation:
    """Evaluate a square matrix of counts whose rows are true classes and whose columns are predicted ones.

    `classes` names them in order; by default they are a frame's column names, or 0, 1, 2, ... The other options are
    those of `evaluate`.

    Examples
    --------
    >>> from_matrix([[9, 1], [2, 8]], classes=["cat", "dog"])["accuracy"].value
    0.85
    """
    with speaking(lang):
        options, wishes = (
            check_options(metrics, intervals, level, seed, lang),
            check_wishes(positive, classes, None, prevalence),
        )
        grid = read_scores(_rows_like_columns(matrix), "matrix")
        if not isinstance(grid, Grid) or grid.width != len(grid):
            raise InputError(say.MATRIX_NOT_SQUARE(rows=len(grid), columns=getattr(grid, "width", 1)))
        cells, names = grid.cells.astype(np.float64), wishes.classes or grid.names or tuple(range(grid.width))
        if len(wishes.classes or ()) != grid.width and _has_totals(cells):
            raise InputError(say.TOTALS(size=grid.width))
        if len(names) != grid.width:
            raise InputError(say.MATRIX_AND_CLASSES(size=grid.width, count=len(names)))
        order = column_order(grid, names, "matrix", declared=True)
        cells = cells[np.ix_(order, order)]
        bad = ~((cells >= 0) & np.isfinite(cells) & (cells == np.floor(cells)))
        if bad.any():
            raise InputError(say.NOT_COUNTS(value=cells[bad][0]))
        truth, pred = np.nonzero(cells)
        count = cells[truth, pred]
        batch = Batch({"truth": Coded(truth, names), "pred": Coded(pred, names), "count": count}, int(count.sum()))
        summaries, reading = finish(Loaded(batch, replace(wishes, classes=names), finder(batch), say.TYPED_MATRIX()))
        return Evaluation(summaries, replace(reading, columns={}), None, options)


def _has_totals(cells: Floats) -> bool:
    """A table copied with its margins is square too, and would be read as having one more class."""
    return (
        len(cells) > 2
        and cells[-1, -1] > 0
        and all((side[:-1].sum(axis=0) == side[-1]).all() for side in (cells, cells.T))
    )


def _rows_like_columns(matrix: Any) -> Any:
    """A labelled pandas matrix, with its rows in the order of its columns."""
    if not is_a(matrix, "pandas", "DataFrame") or is_a(matrix.index, "pandas", "RangeIndex"):
        return matrix
    if set(matrix.index) != set(matrix.columns):
        raise InputError(say.MATRIX_AXES_DIFFER(rows=listed(matrix.index), columns=listed(matrix.columns)))
    return matrix.loc[matrix.columns]


def from_counts(*, tp: int, fp: int, fn: int, tn: int, classes: Iterable[Label] = (0, 1), **options: Any) -> Evaluation:
    """Evaluate the four counts of a binary task.

    `classes` names the negative class, then the positive one. The other options are those of `from_matrix`.

    Examples
    --------
    >>> round(from_counts(tp=80, fp=10, fn=10, tn=900)["precision"], 3)
    0.889
    """
    names = check_wishes(classes=classes).classes or (0, 1)
    if options.pop("positive", names[-1]) != names[-1]:
        raise InputError(say.COUNTS_AND_POSITIVE())
    return from_matrix([[tn, fp], [fn, tp]], classes=names, positive=names[-1], **options)
