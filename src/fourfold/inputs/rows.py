"""Rows whose labels have become class positions: what the summaries are built from."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inputs import limits
from fourfold.inputs.batch import BY, Batch, as_listed, widened
from fourfold.inputs.classes import (
    Find,
    Seen,
    Wishes,
    known_classes,
    require_few_enough,
    shift_notes,
    single_label_task,
    sorted_labels,
)
from fourfold.inputs.coded import MISSING, Coded, Grid, Label
from fourfold.inputs.labels import used_values
from fourfold.inputs.matching import column_order, implied_classes
from fourfold.inputs.scores import class_scores
from fourfold.messages import InputError, Message, listed
from fourfold.messages import inputs as say
from fourfold.results.estimate import Floats
from fourfold.results.report import Note, Task


@dataclass(frozen=True, slots=True)
class Rows:
    """Checked rows of a known task.

    `truth` and `pred` hold class positions (-1 for a blank answer), or for a multi-label task a boolean matrix of
    rows by classes. `score` is one number per row for a binary task, and otherwise a matrix of classes by rows.
    With `logits` it holds log odds, and with `from_logits` the probabilities that were made of several columns of them.
    """

    task: Task
    truth: NDArray[Any]
    pred: NDArray[Any] | None = None
    score: NDArray[Any] | None = None
    logits: bool = False
    count: Floats | None = None
    mass: Floats | None = None
    square: Floats | None = None
    cluster: Coded | None = None
    by: Mapping[str, Coded] = field(default_factory=dict)
    cost_fp: Floats | None = None
    cost_fn: Floats | None = None
    notes: tuple[Note, ...] = ()
    from_logits: bool = False


def rows_holding(column: Any, wanted: Set[Label]) -> NDArray[np.intp]:
    if isinstance(column, Coded):
        return np.flatnonzero(np.array([*(value in wanted for value in column.values), False])[column.codes])
    places = [place for place, name in enumerate(column.names or ()) if name in wanted]
    return np.flatnonzero((column.cells[:, places] > 0).any(axis=1))


def finder(batch: Batch) -> Find:
    """Says how many of a batch's rows hold certain labels, and where the first is."""

    def find(role: str, labels: Collection[Label]) -> Message:
        rows = rows_holding(batch.columns[role], set(labels))
        return say.ROWS_FROM(count=rows.size, where=batch.where(int(rows[0]))) if rows.size else say.SOME_ROWS()

    return find


def resolve(batch: Batch, wishes: Wishes, find: Find | None = None) -> Rows:
    """Settle the task, and put labels and score columns into class order."""
    if not len(batch):
        raise InputError(say.ALL_DROPPED(count=batch.dropped) if batch.dropped else say.NO_ROWS())
    columns = batch.columns
    if "count" in columns and columns["count"].sum() > limits.EXACT_INTEGER:
        raise InputError(say.COUNTS_TOO_LARGE())
    find = find or finder(batch)
    rows = _multilabel(batch, wishes, find) if _is_multilabel(batch, wishes) else _single_label(batch, wishes, find)
    extras = {
        role: columns[role] for role in ("count", "mass", "square", "cluster", "cost_fp", "cost_fn") if role in columns
    }
    by = {role.removeprefix(BY): column for role, column in columns.items() if role.startswith(BY)}
    rows = replace(rows, by=by, from_logits="logits" in columns and not rows.logits, **extras)
    return rows if wishes.prevalence is None else _at_prevalence(rows, wishes.prevalence)


def _is_multilabel(batch: Batch, wishes: Wishes) -> bool:
    truth, pred = batch.columns["truth"], batch.columns.get("pred")
    if wishes.kind is not None:
        return wishes.kind == "multilabel"
    if any(isinstance(side, Grid) and side.listed for side in (truth, pred)):
        return True
    return isinstance(truth, Grid) and not (np.count_nonzero(truth.cells, axis=1) == 1).all()


def _scores(batch: Batch) -> tuple[Any, str]:
    role = "logits" if "logits" in batch.columns else "score"
    return batch.columns.get(role), role


def _single_label(batch: Batch, wishes: Wishes, find: Find) -> Rows:
    truth, pred = batch.columns["truth"], batch.columns.get("pred")
    score, role = _scores(batch)
    declared = wishes.classes
    vouched = declared is not None
    if isinstance(truth, Grid):
        if not truth.listed:
            vouched = vouched or truth.names is None
            declared = _grid_classes(truth, wishes, pred, score)
        truth = _one_hot(truth, declared, vouched, batch.title("truth"))
    seen_truth = used_values(truth)
    if isinstance(pred, Grid):
        order = declared or (
            sorted_labels(seen_truth) if pred.names else implied_classes(sorted_labels(seen_truth), pred.width)
        )
        pred = _one_hot(pred, order, vouched, batch.title("pred"))
    seen = Seen(seen_truth, [] if pred is None else used_values(pred), batch.title("truth"), batch.title("pred"))
    if declared is None:
        size = batch.columns["count"].sum() if "count" in batch.columns else len(batch)
        require_few_enough(len(seen.truth), size, seen.truth_name)
        require_few_enough(len(seen.pred), size, seen.pred_name)
    classes = known_classes(seen, declared, find)
    if isinstance(score, Grid) and score.names is None and declared is None:
        classes = implied_classes(classes, score.width)
    elif isinstance(score, Grid) and declared is None and len(classes) == 1 and classes[0] in (score.names or ()):
        # With one class in the rows, only the columns can say what the others are called.
        classes = score.names or ()
    task = single_label_task(classes, wishes, lone_score=isinstance(score, np.ndarray))
    if isinstance(score, Grid):
        classes = task.classes if not task.rest else classes
        order_of_columns = column_order(score, classes, batch.title(role), declared=vouched)
        only = None if task.positive is None else classes.index(task.positive)
        score = class_scores(
            score.cells, order_of_columns, only, "softmax" if role == "logits" else None, batch.title(role)
        )
        role = "score"
    true_codes = _positions(truth, task)
    codes = None if pred is None else _positions(pred, task)
    if codes is not None and task.kind == "binary" and batch.blank:
        codes = np.where(codes < 0, 1 - true_codes, codes)
    return Rows(task, true_codes, codes, score, role == "logits", notes=shift_notes(seen))


def _grid_classes(truth: Grid, wishes: Wishes, *others: Any) -> tuple[Label, ...]:
    """What to call the columns of an indicator matrix."""
    named = (grid.names for grid in (truth, *others) if isinstance(grid, Grid) and grid.width == truth.width)
    return wishes.classes or next((names for names in named if names), tuple(range(truth.width)))


def _one_hot(grid: Grid, classes: tuple[Label, ...] | None, vouched: bool, name: str) -> Coded:
    blank = (grid.cells < 0).any(axis=1)
    odd = np.flatnonzero((np.count_nonzero(grid.cells, axis=1) != 1) & ~blank)
    if odd.size:
        raise InputError(say.NOT_ONE_HOT(name=name, count=odd.size))
    if grid.listed:
        cells, classes = grid.cells, grid.names
    else:
        cells = grid.cells[:, column_order(grid, classes or (), name, declared=vouched)]
    return Coded(np.where(blank, MISSING, cells.argmax(axis=1)), classes or ())


def _positions(column: Coded, task: Task) -> NDArray[Any]:
    places = {task.positive: 1} if task.rest else {label: place for place, label in enumerate(task.classes)}
    # A value that is no class is used by no row, so it may land anywhere.
    return column.moved([places.get(value, 0) for value in column.values], len(task.classes))


def _multilabel(batch: Batch, wishes: Wishes, find: Find) -> Rows:
    if wishes.positive is not None:
        raise InputError(say.POSITIVE_IN_MULTILABEL())
    sides = {role: batch.columns[role] for role in ("truth", "pred") if role in batch.columns}
    score, role = _scores(batch)
    vouched = wishes.classes is not None
    if any(isinstance(side, Coded) or side.listed for side in sides.values()):
        sides = {side: as_listed(column, batch.title(side)) for side, column in sides.items()}
        labels = {side: grid.names for side, grid in sides.items()}
        seen = Seen(labels["truth"], labels.get("pred", ()), batch.title("truth"), batch.title("pred"))
        classes = known_classes(seen, wishes.classes, find)
        if not classes:
            raise InputError(say.NO_LABELS())
        if isinstance(score, Grid) and score.names is None and not vouched:
            classes = implied_classes(classes, score.width)
        cells = {side: widened(grid, classes) for side, grid in sides.items()}
    else:
        vouched = vouched or sides["truth"].names is None
        classes = _grid_classes(sides["truth"], wishes, sides.get("pred"), score)
        cells = {
            side: grid.cells[:, column_order(grid, classes, batch.title(side), declared=vouched)]
            for side, grid in sides.items()
        }
    if isinstance(score, np.ndarray):
        raise InputError(
            say.COLUMNS_AND_CLASSES(name=batch.title(role), columns=1, count=len(classes), classes=listed(classes))
        )
    if score is not None:
        order = column_order(score, classes, batch.title(role), declared=vouched)
        score = class_scores(score.cells, order, None, "sigmoid" if role == "logits" else None, batch.title(role))
    return Rows(Task("multilabel", classes), cells["truth"] > 0, cells["pred"] > 0 if "pred" in cells else None, score)


def prevalence_factors(positives: float, negatives: float, prevalence: float) -> tuple[float, float]:
    """What to multiply the weights of positives and of negatives by. The total weight stays as it was."""
    if not (positives and negatives):
        raise InputError(say.PREVALENCE_NEEDS_BOTH())
    total = positives + negatives
    return prevalence * total / positives, (1 - prevalence) * total / negatives


def _at_prevalence(rows: Rows, prevalence: float) -> Rows:
    if rows.task.kind != "binary":
        raise InputError(say.PREVALENCE_NEEDS_BINARY())
    positive = rows.truth == rows.task.positive_index
    count = np.ones(len(positive)) if rows.count is None else rows.count
    mass = count if rows.mass is None else rows.mass
    square = mass * mass / count if rows.square is None else rows.square
    factor = np.where(positive, *prevalence_factors(mass[positive].sum(), mass[~positive].sum(), prevalence))
    return replace(rows, mass=mass * factor, square=square * factor**2)
