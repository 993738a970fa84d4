"""The tables of classes, groups, confusions and mistakes. Each is bounded, and says what it leaves out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import Message, Text
from fourfold.messages import page as say
from fourfold.messages import report as words
from fourfold.results.figures import amount, figure
from fourfold.results.matrix import Matrix
from fourfold.results.report import Breakdown, Kind, Mistakes, Report, Threshold
from fourfold.views.page.matrix import FEW_CLASSES
from fourfold.views.page.summary import KEY_METRICS
from fourfold.views.page.tables import Cell, Column, count_column, estimate_column, label_column, ranks_of, shortened
from fourfold.views.wording import interval_title, limits_of, metric_named, mistakes_title

MOST_CLASSES = 1000
MOST_GROUPS = 300
_REGIONS = ("tp", "fn", "fp", "tn")
_OF_CLASS = ("recall", "precision", "f1", "roc_auc")


@dataclass(frozen=True, slots=True)
class Listing:
    """A table, and the sentences that say how to read it."""

    columns: list[Column]
    remarks: list[Message | Text]


def listed_classes(classes: Breakdown) -> NDArray[np.intp]:
    """A few classes keep their order. Many come worst first, with those that have no true rows last."""
    if len(classes) <= FEW_CLASSES:
        return np.arange(len(classes))
    return classes.worst_first()[:MOST_CLASSES]


def regions_of(classes: Breakdown, places: Sequence[int]) -> dict[int, list[str]]:
    """Each class's TP, FN, FP and TN, for the script to show when the class is picked."""
    return {place: [amount(classes.counts[name][place]) for name in _REGIONS] for place in places}


def class_listing(report: Report, order: NDArray[np.intp]) -> Listing:
    classes, threshold = report.per_class, report.threshold
    names = label_column(words.CLASS, classes.keys["class"][order])
    buttons = [replace(cell, picks=place) for cell, place in zip(names.cells, order.tolist(), strict=True)]
    columns = [replace(names, cells=buttons), count_column(words.ROWS, classes.rows[order])]
    if threshold is not None and (texts := threshold.class_texts):
        cuts = [Cell(texts[place]) for place in order]
        columns.append(Column(words.THRESHOLD_COLUMN, cuts, ranks_of(np.array(threshold.value)[order])))
    columns += _numbers(report, classes, order, _OF_CLASS, "binary")
    if report.matrix is not None and len(classes) > FEW_CLASSES:
        columns.append(_taken_for(report.matrix, order))
    return Listing(columns, _remarks(report, len(order), len(classes), len(classes) > FEW_CLASSES))


def group_listing(report: Report, groups: Breakdown) -> Listing:
    order = np.arange(min(len(groups), MOST_GROUPS))
    keys = [key[order] for key in groups.keys.values()]
    labels = keys[0] if len(keys) == 1 else [" / ".join(map(str, parts)) for parts in zip(*keys, strict=True)]
    columns = [
        label_column(shortened(" / ".join(groups.keys)), labels),
        count_column(words.ROWS, groups.rows[order]),
        *_numbers(report, groups, order, KEY_METRICS[report.task.kind], report.task.kind),
    ]
    return Listing(columns, _remarks(report, len(order), len(groups), worst_first=True))


def _numbers(
    report: Report, table: Breakdown, order: NDArray[np.intp], names: Sequence[str], kind: Kind
) -> list[Column]:
    metrics = [
        estimate_column(metric_named(name, kind).words.title, [found[at] for at in order], *limits_of(report))
        for name in names
        if (found := table.metrics.get(name)) is not None
    ]
    return metrics + [count_column(name.upper(), table.counts[name][order]) for name in _REGIONS if table.counts]


def _remarks(report: Report, shown: int, count: int, worst_first: bool) -> list[Message | Text]:
    remarks: list[Message | Text] = [say.WORST_FIRST] if worst_first else []
    if shown < count:
        remarks.append(say.LEFT_OUT(shown=shown, count=count, rest=count - shown))
    if report.intervals != "none":
        remarks.append(say.BRACKETS(interval=interval_title(report.level)))
    return remarks


def _answer(matrix: Matrix, cell: int, width: int) -> str | Text:
    return words.NO_ANSWER if matrix.pred[cell] < 0 else shortened(matrix.classes[matrix.pred[cell]], width)


def _taken_for(matrix: Matrix, order: NDArray[np.intp]) -> Column:
    mistakes = matrix.mistakes_by_size()
    classes, firsts = np.unique(matrix.truth[mistakes], return_index=True)
    commonest = np.full(len(matrix.classes), -1)
    commonest[classes] = mistakes[firsts]
    cells = [
        Cell("" if cell < 0 else say.WITH_COUNT(label=_answer(matrix, cell, 44), count=amount(matrix.count[cell])))
        for cell in commonest[order].tolist()
    ]
    return Column(say.TAKEN_FOR, cells, is_text=True)


def commonest_confusions(matrix: Matrix) -> list[Column]:
    """Empty where there is no mistake."""
    worst = matrix.mistakes_by_size()[: min(len(matrix.classes) + 4, 15)]
    if not len(worst):
        return []
    return [
        Column(words.TRUE, [Cell(shortened(matrix.classes[place])) for place in matrix.truth[worst]], is_text=True),
        Column(words.PREDICTED, [Cell(_answer(matrix, cell, 100)) for cell in worst], is_text=True),
        Column(words.ROWS, [Cell(amount(count)) for count in matrix.count[worst]]),
    ]


def mistake_listing(mistakes: Mistakes, threshold: Threshold | None) -> Listing:
    # No score is rounded to the other side of the threshold.
    cut = threshold.value if threshold and not isinstance(threshold.value, tuple) else None
    rows = mistakes.rows
    titles = {"id": words.ROLES["id"], "truth": words.TRUE, "pred": words.PREDICTED}
    columns = [label_column(title, rows[name]) for name, title in titles.items() if name in rows.columns]
    answers = zip(columns[-1].cells, rows["pred"], strict=True)
    columns[-1] = replace(
        columns[-1], cells=[Cell(words.NO_ANSWER) if pred is None else cell for cell, pred in answers]
    )
    if "count" in rows.columns:
        columns.append(count_column(words.ROWS, rows["count"]))
    if "score" in rows.columns:
        columns.append(
            Column(say.SCORE, [Cell(figure(score, cut)) for score in rows["score"]], ranks_of(rows["score"]))
        )
    return Listing(columns, [say.SENTENCE(words=mistakes_title(mistakes, len(rows)))])
