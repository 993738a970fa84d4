"""All that one evaluation keeps of its rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import parallel
from fourfold.inputs import limits
from fourfold.inputs.classes import sorted_labels
from fourfold.inputs.coded import Coded
from fourfold.inputs.rows import Rows
from fourfold.messages import InputError
from fourfold.messages import inputs as say
from fourfold.parallel import lazy
from fourfold.results.report import Scale, Task
from fourfold.results.table import label_column
from fourfold.summaries.confusion import Confusion
from fourfold.summaries.ranking import KEEP_UP_TO, LocalRanking, Ranking, scale_of
from fourfold.summaries.runs import Runs
from fourfold.summaries.sorting import rank
from fourfold.summaries.tally import distinct
from fourfold.summaries.units import Units

# Probabilities that were rounded in a file may miss 1 by half a unit of their last digit, per column.
_ROUNDED_SUM = 0.005
_FURTHEST_SUM = 0.1


@dataclass(frozen=True)
class Scored:
    """A private copy of the rows' truth and scores, laid out as in `Rows`, for what needs the rows again."""

    task: Task
    truth: NDArray[Any]
    score: NDArray[Any]
    units: Units
    logits: bool = False

    def side(self, column: int) -> NDArray[np.bool_]:
        """Which rows are positives for a score column."""
        if self.task.kind == "multilabel":
            return self.truth[:, column]
        return self.truth == (self.task.positive_index if self.task.kind == "binary" else column)

    @property
    def columns(self) -> NDArray[Any]:
        return self.score.reshape(-1, self.units.size)

    @property
    def labels_per_row(self) -> int:
        return len(self.score) if self.task.kind == "multilabel" else 1

    def ranking(self, column: int, *, traced: bool = False) -> LocalRanking:
        ranking = rank(self.columns[column], self.side(column), self.units, logits=self.logits, traced=traced)
        ranking.keeps_blocks &= traced or self.score.size <= KEEP_UP_TO
        return ranking

    @lazy
    def rankings(self) -> Sequence[LocalRanking]:
        return parallel.each(self.ranking, range(len(self.columns)), self.score.size)

    @lazy
    def values(self) -> dict[str, NDArray[np.float64]]:
        """Each column's value of the metrics that have been computed, by name."""
        return {}

    @lazy
    def runs(self) -> Runs:
        return Runs.of(self.columns, self.side, self.units)

    @lazy
    def scale(self) -> Scale:
        ends = parallel.each(lambda column: (column.min(), column.max()), list(self.columns), self.score.size)
        scale = scale_of(float(np.min(ends)), float(np.max(ends)), self.logits)
        if scale != "probability" or self.task.kind != "multiclass":
            return scale
        slack = min(_ROUNDED_SUM * len(self.score), _FURTHEST_SUM)
        return scale if np.abs(self.score.sum(axis=0, dtype=np.float64) - 1).max() <= slack + 1e-9 else "other"

    @lazy
    def top_class(self) -> NDArray[Any]:
        """The first largest column of each row."""
        parts = parallel.each_block(
            lambda rows: self.score[:, rows].argmax(axis=0), self.units.size, 8 * len(self.score)
        )
        return np.concatenate(parts)

    def predictions(self, thresholds: Sequence[float]) -> NDArray[Any]:
        """Predicted labels, laid out as the truth is, from one threshold per score column."""
        if self.task.kind == "multiclass":
            return self.top_class
        with np.errstate(over="ignore"):
            flagged = self.columns >= np.array(thresholds).astype(self.score.dtype)[:, None]
        if self.task.kind == "multilabel":
            return np.ascontiguousarray(flagged.T)
        return (flagged[0] if self.task.positive_index else ~flagged[0]).view(np.int8)


def confusion_of(task: Task, truth: NDArray[Any], pred: NDArray[Any], units: Units) -> Confusion:
    if task.kind == "multilabel":
        return Confusion.of_indicators(truth, pred, units)
    return Confusion.merged(truth, pred, len(task.classes), units)


@dataclass(frozen=True)
class Summary:
    """The rows as one sample, or as stacked groups.

    `predicted` is the matrix of the given predictions. A binary task with scores has a `ranking`. `scored` is kept
    when there are several score columns, clusters or costs per row. `restated` says that weights were set to give a
    stated prevalence, so that the share of positives is no source of noise.
    """

    task: Task
    predicted: Confusion | None = None
    ranking: Ranking | None = None
    scored: Scored | None = None
    restated: bool = False

    @property
    def scale(self) -> Scale | None:
        """What the scores are, or None without scores."""
        scores = self.ranking or self.scored
        return None if scores is None else scores.scale

    @property
    def rankings(self) -> Sequence[Ranking]:
        """One ranking for each score column."""
        if self.ranking is not None:
            return [self.ranking]
        return [] if self.scored is None else self.scored.rankings

    def confusion(self, thresholds: Sequence[float] | None) -> Confusion:
        """The matrix at one threshold per score column, or with None that of the given or top predictions."""
        if thresholds is None and self.predicted is not None:
            return self.predicted
        if (scored := self.scored) is not None:
            return confusion_of(self.task, scored.truth, scored.predictions(thresholds or ()), scored.units)
        assert self.ranking is not None and thresholds is not None
        counts, squares = self.ranking.cut(thresholds[0])
        return binary_confusion(self.task, counts, squares if self.ranking.weighted else None)


def binary_confusion(task: Task, counts: Any, squares: Any = None) -> Confusion:
    """The matrix of a binary task from its four counts per group, and with weights their sums of squares."""
    mass = np.array(counts, np.float64).T
    group, outcome = np.nonzero(mass)
    yes = task.positive_index or 0
    no, groups, mass = 1 - yes, len(mass), mass[group, outcome]
    units = Units(len(mass), mass, group=group if groups > 1 else None, groups=groups)
    if squares is not None:
        # The square of a very small weight is 0.
        square = np.maximum(np.array(squares).T[group, outcome], np.finfo(np.float64).tiny)
        units = replace(units, count=mass * mass / square, weight=mass, weight_square=square)
    return Confusion.of_labels(np.array([yes, no, yes, no])[outcome], np.array([yes, yes, no, no])[outcome], 2, units)


@dataclass(frozen=True)
class Groups:
    """The rows split by `by`: what each group is called, how many input rows it has, and their stacked summary."""

    keys: Mapping[str, NDArray[np.object_]]
    rows: NDArray[Any]
    summary: Summary


@dataclass(frozen=True)
class Summaries:
    """What an engine hands to an evaluation. `costs` holds the cost of getting each kept row wrong, if given."""

    overall: Summary
    groups: Groups | None = None
    costs: Mapping[str, NDArray[np.float64]] | None = None
    from_logits: bool = False


def units_of(rows: Rows) -> Units:
    cluster = None if rows.cluster is None else rows.cluster.codes
    return Units(len(rows.truth), rows.count, rows.mass, rows.square, cluster=cluster)


def summarise(rows: Rows, *, restated: bool = False, owned: bool = False) -> Summaries:
    """Reduce rows to summaries that share no memory with them. With `owned`, the rows' arrays are ours to reuse."""
    costs = {name: cost.copy() for name in ("cost_fp", "cost_fn") if (cost := getattr(rows, name)) is not None}
    keep = rows.score is not None and (rows.score.ndim == 2 or rows.cluster is not None or bool(costs))
    if not owned and (keep or rows.task.kind == "multilabel"):
        rows = _private(rows)
    units, groups = units_of(rows), None
    if rows.by:
        group, keys = group_rows(rows.by, len(rows.task.classes))
        grouped = replace(units, group=group, groups=len(next(iter(keys.values()))))
        groups = Groups(keys, grouped.add(units.count).astype(np.int64), _summary(rows, grouped, keep, False, False))
    return Summaries(_summary(rows, units, keep, restated, owned and not keep), groups, costs or None, rows.from_logits)


def _private(rows: Rows) -> Rows:
    names = ["truth", "count", "mass", "square"] + (
        ["score"] if rows.score is not None and rows.score.ndim == 1 else []
    )
    copies = {name: array.copy() for name in names if (array := getattr(rows, name)) is not None}
    cluster = None if rows.cluster is None else Coded(rows.cluster.codes.copy(), rows.cluster.values)
    return replace(rows, cluster=cluster, **copies)


def _summary(rows: Rows, units: Units, keep: bool, restated: bool, overwrite: bool) -> Summary:
    task, score = rows.task, rows.score
    predicted = None if rows.pred is None else confusion_of(task, rows.truth, rows.pred, units)
    if score is None:
        return Summary(task, predicted, restated=restated)
    scored = Scored(task, rows.truth, score, units, rows.logits)
    ranking = None
    if task.kind == "binary":
        traced = units.cluster is not None
        ranking = rank(score, scored.side(0), units, logits=rows.logits, traced=traced, overwrite=overwrite)
    return Summary(task, predicted, ranking, scored if keep else None, restated)


def group_rows(by: Mapping[str, Coded], classes: int) -> tuple[NDArray[Any], dict[str, NDArray[np.object_]]]:
    """Each row's group, numbered in the sorted order of the keys, and each group's key in each column."""
    orders = [sorted_labels(column.values) for column in by.values()]
    codes = []
    for column, order in zip(by.values(), orders, strict=True):
        places = {value: place for place, value in enumerate(order)}
        codes.append(column.moved([places[value] for value in column.values], len(order)))
    group, found = distinct(codes, [len(order) for order in orders])
    limit = min(limits.GROUPS, limits.GROUPS_TIMES_CLASSES // classes)
    if len(found[0]) > limit:
        raise InputError(say.TOO_MANY_GROUPS(groups=len(found[0]), classes=classes, limit=limit))
    return group, {name: label_column(order)[at] for name, order, at in zip(by, orders, found, strict=True)}
