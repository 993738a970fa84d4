"""Gather the numbers that explain one class."""

from __future__ import annotations

import numpy as np

from fourfold.api import curves
from fourfold.api.findings import Findings
from fourfold.inference.measure import quietly
from fourfold.metrics.kinds import ratio
from fourfold.results.estimate import Estimate
from fourfold.results.lesson import Averages, Constant, Fraction, Lesson
from fourfold.results.report import Label, Report
from fourfold.results.table import Table

# How far the thresholds shown on either side lie from the chosen one, in recall plus FPR.
_STEP = 0.15


@quietly
def lesson_of(findings: Findings, report: Report, place: int) -> Lesson:
    own = {name: estimates[place] for name, estimates in report.per_class.metrics.items()}
    counts = {name: column[place].item() for name, column in report.per_class.counts.items()}
    tp, fp, fn, tn = (counts[name] for name in ("tp", "fp", "fn", "tn"))
    total, right, wrong, overall = tp + fp + fn + tn, tp + tn, fp + fn, own
    if report.task.kind == "multiclass":
        right, wrong = (report.per_class.counts[name].sum().item() for name in ("tp", "fn"))
        overall = dict(report.metrics)
    fractions = {
        "accuracy": Fraction(right, total, overall["accuracy"]),
        "error_rate": Fraction(wrong, total, overall["error_rate"]),
        "precision": Fraction(tp, tp + fp, own["precision"]),
        "recall": Fraction(tp, tp + fn, own["recall"]),
        "specificity": Fraction(tn, tn + fp, own["specificity"]),
        "f1": Fraction(2 * tp, 2 * tp + fp + fn, own["f1"]),
    }
    scored = report.scale is not None and report.task.positive_index in (None, place)
    return Lesson(
        report,
        place,
        counts,
        fractions,
        plain_mean=(own["precision"] + own["recall"]) / 2,
        balanced_accuracy=overall["balanced_accuracy"],
        rival=_rival(report, place, fp > fn),
        averages=_averages(findings, report),
        constant=_constant(report, counts, total),
        thresholds=_three_thresholds(findings, report.task.classes[place]) if scored else None,
        auc=(report.metrics if report.task.kind == "binary" else own)["roc_auc"] if scored else None,
    )


def _rival(report: Report, place: int, false_alarms: bool) -> tuple[Label, float] | None:
    if (matrix := report.matrix) is None or len(matrix.classes) < 3:
        return None
    own, other = (matrix.pred, matrix.truth) if false_alarms else (matrix.truth, matrix.pred)
    mistakes = np.where((own == place) & (other != place), matrix.count, 0)
    cell = int(mistakes.argmax())
    if mistakes[cell] == 0 or other[cell] < 0 or (mistakes == mistakes[cell]).sum() > 1:
        return None
    return matrix.classes[other[cell]], mistakes[cell].item()


def _averages(findings: Findings, report: Report) -> Averages:
    counts = report.per_class.counts
    averaged = (counts["tp"] + counts["fp"] + counts["fn"] > 0) | (report.task.kind == "multilabel")
    names = [f"{name}_{how}" for how in ("macro", "weighted", "micro") for name in ("precision", "recall", "f1")]
    values = {name: findings.value(name) for name in names}
    precision, recall = values["precision_macro"], values["recall_macro"]
    pooled = {name: column.sum().item() for name, column in counts.items()}
    return Averages(np.flatnonzero(averaged), values, pooled, float(ratio(2 * precision * recall, precision + recall)))


def _constant(report: Report, counts: dict[str, float], total: float) -> Constant:
    answers, rows = report.task.classes, report.per_class.rows
    if report.task.kind == "multilabel":
        answers, rows = (False, True), np.array([counts["fp"] + counts["tn"], counts["tp"] + counts["fn"]])
    most = rows.max().item()
    return Constant(answers[rows.argmax()], Fraction(most, total, Estimate(most / total)), 1 / (rows > 0).sum())


def _three_thresholds(findings: Findings, label: Label) -> Table:
    """The chosen threshold, or else the best for F1, between a higher and a lower one."""
    table = curves.with_texts(findings, curves.curve_table(findings, "thresholds", label, 200), label)
    here = int(np.argmax(table["chosen"] if table["chosen"].any() else np.nan_to_num(table["f1"])))
    progress = np.nan_to_num(table["recall"]) + np.nan_to_num(table["fpr"])
    higher, lower = progress.searchsorted([progress[here] - _STEP, progress[here] + _STEP]).tolist()
    # The first row flags nothing, so it has no precision to compare.
    rows = {max(min(higher, here - 1), min(here, 1)), here, min(max(lower, here + 1), len(table) - 1)}
    names = ("threshold", "text", "chosen", "tp", "fp", "fn", "tn", "precision", "recall")
    return Table({name: table[name] for name in names}).take(sorted(rows))
