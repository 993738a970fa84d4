"""The result in a sentence, and the metrics as the page lists them."""

from __future__ import annotations

import math
from collections.abc import Container
from dataclasses import dataclass

from fourfold.messages import Message
from fourfold.messages import page as say
from fourfold.messages import report as words
from fourfold.results.figures import amount, percent
from fourfold.results.report import Report
from fourfold.views.page.tables import Wording, shortened
from fourfold.views.wording import interval_text, limits_of, metric_named, value_text

KEY_METRICS = {
    "binary": ("recall", "precision", "f1", "accuracy", "roc_auc"),
    "multiclass": ("accuracy", "recall_macro", "precision_macro", "f1_macro", "roc_auc_macro"),
    "multilabel": ("subset_accuracy", "recall_micro", "precision_micro", "f1_macro", "roc_auc_macro"),
}


@dataclass(frozen=True, slots=True)
class Shown:
    """One metric as text.

    `from_scores` says that no threshold changes it. Otherwise it is `live` if the slider has its value at every stop.
    """

    name: str
    title: Wording
    value: str
    meaning: Wording = ""
    interval: str = ""
    expected: str = ""
    undefined: Wording = ""
    from_scores: bool = False
    live: bool = True


def headline(report: Report) -> Message:
    """With a tuned threshold it quotes what to expect, since the values on these rows flatter the model."""
    task, threshold = report.task, report.threshold
    expected = (threshold and threshold.expected) or {}
    metrics = {**report.metrics, **expected}

    def share(name: str) -> str:
        return percent(metrics[name], *limits_of(report))

    if task.kind == "multiclass":
        return say.PICKS_CLASS(count=len(task.classes), accuracy=share("accuracy"))
    recall, precision = ("recall", "precision") if task.kind == "binary" else ("recall_micro", "precision_micro")
    defined = not math.isnan(metrics[recall] + metrics[precision])
    rates = {"recall": share(recall), "precision": share(precision)} if defined else {}
    if task.kind == "multilabel":
        if not defined:
            return say.GETS_ALL_LABELS(accuracy=share("subset_accuracy"))
        return (say.SHOULD_FIND_LABELS if expected else say.FINDS_LABELS)(**rates)
    where = say.AS_IT_IS() if threshold is None else say.AT_THRESHOLD(value=threshold.text)
    if not defined:
        return (say.SHOULD_BE_RIGHT if expected else say.IS_RIGHT)(where=where, accuracy=share("accuracy"))
    return (say.SHOULD_FIND if expected else say.FINDS)(where=where, label=f"‘{shortened(task.positive, 72)}’", **rates)


def shown_metrics(report: Report, sliding: Container[str]) -> list[Shown]:
    """`sliding` names the metrics that the slider has values for."""
    limits, expected = limits_of(report), (report.threshold and report.threshold.expected) or {}
    shown = []
    for name, estimate in report.metrics.items():
        metric = metric_named(name, report.task.kind)
        shown.append(
            Shown(
                name,
                metric.words.title,
                value_text(estimate, *limits),
                metric.words.meaning,
                interval_text(estimate, *limits),
                value_text(estimate, *limits, of=expected[name]) if name in expected else "",
                words.UNDEFINED(reason=estimate.why) if math.isnan(estimate) else "",
                from_scores=metric.needs != "labels",
                live=name in sliding,
            )
        )
    return shown


def cards(report: Report, metrics: list[Shown]) -> list[Shown]:
    """The few numbers to see first."""
    by_name = {metric.name: metric for metric in metrics}
    picked = [by_name[name] for name in KEY_METRICS[report.task.kind] if name in by_name]
    if report.threshold is None or (cost := report.threshold.cost) is None:
        return picked
    expected = "" if cost.expected is None else amount(cost.expected)
    total = Shown("cost", say.TOTAL_COST, amount(cost.total), say.COST_MEANING, expected=expected)
    return [total, *(card for card in picked if card.name != "accuracy")]
