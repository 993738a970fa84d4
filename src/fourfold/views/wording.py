"""Sentences about a report that every view shares."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable

from fourfold.messages import Message, Voice, gate, listed
from fourfold.messages import report as say
from fourfold.messages.metrics import TASKS
from fourfold.metrics.catalogue import find, lookup
from fourfold.metrics.kinds import Metric
from fourfold.results.estimate import Estimate
from fourfold.results.figures import amount, digits_for, figure, level_text, percent
from fourfold.results.report import Breakdown, Kind, Mistakes, Report

# Tints of colours that stay apart under each kind of colour blindness.
REGION_COLOURS = {"TP": "#8CC4E8", "FP": "#F5CF7A", "FN": "#E5B3CF", "TN": "#ECECEC"}
COUNTS = ("tp", "fp", "fn", "tn")
RATES = ("precision", "recall", "f1")
_MAIN = ("accuracy", "error_rate", "precision", "recall", "specificity", "f1", "roc_auc")
_MAIN_OF_MANY = (
    *("accuracy", "subset_accuracy", "error_rate", "hamming_loss"),
    *("precision_macro", "recall_macro", "f1_macro", "roc_auc_macro"),
)


def main_metrics(kind: Kind, reported: Container[str], also: Iterable[str] = ()) -> list[str]:
    """The names of the metrics that a view puts first, and then those of `also` that are reported."""
    main = _MAIN if kind == "binary" else _MAIN_OF_MANY
    return [name for name in dict.fromkeys([*main, *also]) if name in reported]


def main_first(kind: Kind, reported: Collection[str]) -> list[str]:
    """All the names, in the order that a view lists them."""
    return main_metrics(kind, reported, reported)


def group_metrics(kind: Kind, groups: Breakdown) -> tuple[str, ...]:
    """The few metrics that a narrow table shows for each group."""
    return RATES if kind == "binary" else (next(iter(groups.metrics)), "f1_macro")


def mistakes_title(mistakes: Mistakes, shown: int) -> Message:
    text = gate.MISTAKES if "score" in mistakes.rows.columns else gate.FIRST_MISTAKES
    return text(shown=shown, count=mistakes.count)


def limits_of(report: Report) -> list[float | None]:
    """The floors and ceilings that no figure may be rounded across."""
    return [report.threshold.limit if report.threshold else None, *(one.limit for one in report.requirements)]


def key_text(values: Iterable[object], voice: Voice) -> str:
    """A class, or a group's value in each of its columns. None is a blank."""
    return " / ".join(voice(say.NO_ANSWER) if value is None else str(value) for value in values)


def metric_named(name: str, kind: Kind) -> Metric:
    """The facts of a reported metric. Per-class metrics are those of a binary task."""
    return find(name, kind) or lookup(name, "binary")


def metric_title(name: str, kind: Kind, voice: Voice) -> str:
    return voice(metric_named(name, kind).words.title)


def interval_text(estimate: Estimate, *limits: float | None) -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"[{value_text(estimate, *limits, of=estimate.low)}, {value_text(estimate, *limits, of=estimate.high)}]"


def value_text(estimate: Estimate, *limits: float | None, of: float | None = None) -> str:
    """An estimate's value, or another that stands beside it, with as many digits as its interval has."""
    return figure(estimate if of is None else of, *limits, digits=digits_for(estimate.low, estimate.high))


def with_interval(estimate: Estimate, *limits: float | None) -> str:
    return f"{value_text(estimate, *limits)} {interval_text(estimate, *limits)}".strip()


def interval_title(level: float) -> Message:
    return say.INTERVAL(level=level_text(level))


def rows_read(rows: int, source: Message | None) -> Message:
    return say.READ(rows=rows) if source is None else say.READ_FROM(rows=rows, source=source)


def what_was_read(report: Report) -> list[Message]:
    """The rows, the columns and the classes, a sentence each."""
    reading, task, rows = report.reading, report.task, report.per_class.rows
    lines = [rows_read(reading.rows, reading.source)]
    roles = [
        say.ROLE_COLUMNS(role=say.ROLES[role.partition(":")[0]], columns=listed(names, 4))
        for role, names in reading.columns.items()
        if names
    ]
    if roles:
        lines.append(say.COLUMNS(roles=roles))
    if task.positive_index is None:
        lines.append(say.CLASSES(task=TASKS[task.kind], count=len(task.classes)))
    else:
        text = say.POSITIVE_AGAINST_REST if task.rest else say.POSITIVE
        lines.append(
            text(
                label=listed([task.positive]),
                count=amount(rows[task.positive_index]),
                share=percent(report.positive_share),
                rest=listed(task.rest, 4),
            )
        )
    counted = task.kind != "multilabel" and rows.dtype.kind == "i" and rows.sum() != reading.rows
    facts = (
        (counted and int(rows.sum()), say.COUNTED),
        ("logits" in reading.columns and report.scale == "probability", say.FROM_LOGITS),
        (reading.dropped, say.DROPPED),
        (reading.blank, say.BLANK),
        (reading.clusters, say.CLUSTERS),
        ("weight" in reading.columns, say.WEIGHTED),
        (reading.prevalence and percent(reading.prevalence), say.RESTATED),
    )
    return [*lines, *(text(count=value) for value, text in facts if value)]


def how_rows_were_classified(report: Report) -> list[Message]:
    """Where the predictions come from: given labels, the top score, or a threshold and what chose it."""
    threshold = report.threshold
    if threshold is None:
        if "pred" in report.reading.columns:
            return [say.FROM_PREDICTIONS()] if report.scale else []
        return [say.FROM_TOP_SCORE()] if report.scale else []
    if threshold.goal is None:
        why = say.DEFAULT_FOR[report.scale or ""]() if threshold.default else say.AS_GIVEN()
    elif threshold.goal == "cost":
        why = say.LOWEST_COST()
    elif threshold.limit is not None:
        why = say.MEETS(goal=threshold.goal)
    else:
        why = say.BEST(metric=lookup(threshold.goal, "binary").words.title)
    if threshold.apart:
        why = say.APART(why=why)
    several = isinstance(threshold.value, tuple)
    lines = [say.THRESHOLD_PER_CLASS(why=why) if several else say.THRESHOLD(value=threshold.text, why=why)]
    if threshold.default and threshold.goal:
        lines.append(say.NO_PROBABILITIES())
    if threshold.guarantee:
        lines.append(say.GUARANTEED(confidence=level_text(threshold.guarantee)))
    if threshold.smooth:
        lines.append(say.SMOOTHED())
    if len(threshold.ties) > 1:
        shown = [*threshold.tie_texts, *(["…"] if len(threshold.ties) > len(threshold.tie_texts) else [])]
        lines.append(say.TIES(count=len(threshold.ties), ties=shown))
    if (cost := threshold.cost) is not None:
        sums = {name: amount(getattr(cost, name)) for name in ("total", "expected", "flag_all", "flag_none")}
        lines.append(say.COSTS(**sums))
    return lines
