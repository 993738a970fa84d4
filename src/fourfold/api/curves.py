"""Curves as labelled tables."""

from __future__ import annotations

from numbers import Integral
from typing import Any

import numpy as np

from fourfold.api.findings import Findings
from fourfold.inference import bounds
from fourfold.inference.measure import quietly
from fourfold.messages import InputError, listed
from fourfold.messages import evaluation as say
from fourfold.messages import metrics as about
from fourfold.metrics import counts as formulas
from fourfold.metrics.calibration import isotonic
from fourfold.metrics.kinds import CountMetric
from fourfold.metrics.probability import benefit, risk_threshold
from fourfold.results.table import Table, label_column
from fourfold.summaries.confusion import Counts
from fourfold.summaries.curve import curve
from fourfold.summaries.ranking import Ranking
from fourfold.thresholds.search import shortest_texts

KINDS = ("roc", "pr", "thresholds", "calibration", "decision")
_RISKS = np.arange(1, 100) / 100
# How far the rows around the chosen threshold lie from it, in recall plus FPR.
_NEARBY = np.array([0.02, 0.05, 0.1, 0.17, 0.26])


def class_place(findings: Findings, label: Any) -> int:
    """The position of a class that the caller named, by its label or as that prints."""
    classes = findings.task.classes
    for spell in (lambda value: value, str):
        if (wanted := spell(label)) in (spelled := [spell(known) for known in classes]):
            return spelled.index(wanted)
    raise InputError(say.NO_SUCH_CLASS(label=listed([label]), classes=listed(classes)))


def ranking_for(findings: Findings, label: Any) -> tuple[Ranking, tuple[float, ...]]:
    """The ranking of a class's score, and its threshold if it has one."""
    task, rankings = findings.task, findings.summary.rankings
    if not rankings:
        raise InputError(about.NEEDS["scores"](name=say.A_CURVE))
    if task.kind == "binary" and label is not None and class_place(findings, label) != task.positive_index:
        raise InputError(say.CURVE_OF_NEGATIVE(positive=listed([task.positive])))
    if task.kind != "binary" and label is None:
        raise InputError(say.CURVE_NEEDS_CLASS(classes=listed(task.classes)))
    column = 0 if task.kind == "binary" else class_place(findings, label)
    return rankings[column], () if findings.choice is None else (findings.choice.values[column],)


@quietly
def curve_table(findings: Findings, kind: str, label: Any, points: int | None) -> Table:
    if not (points is None or (isinstance(points, Integral) and points >= 2)):
        raise InputError(say.BAD_POINTS(value=listed([points])))
    ranking, chosen = ranking_for(findings, label)
    if kind in ("calibration", "decision"):
        if ranking.scale == "other":
            raise InputError(about.NEEDS["probabilities"](name=say.A_CURVE))
        return _calibration(ranking, findings.options.settings.level) if kind == "calibration" else _decision(ranking)
    table = curve(ranking, points, chosen)
    counts = table.counts
    if kind == "roc":
        return Table({"threshold": table.threshold, "fpr": formulas.fpr(counts), "tpr": formulas.recall(counts)})
    if kind == "pr":
        columns = {
            "threshold": table.threshold,
            "recall": formulas.recall(counts),
            "precision": formulas.precision(counts),
        }
        return Table(columns).take(slice(1, None))
    rates = {metric.name: metric(counts) for metric in findings.class_metrics if isinstance(metric, CountMetric)}
    cells = {name: findings.numbers(count) for name, count in counts._asdict().items()}
    return Table({"threshold": table.threshold, **cells, **rates}).take(table.reachable)


def _calibration(ranking: Ranking, level: float) -> Table:
    runs = isotonic(ranking)
    low, high = bounds.wilson(runs.rate, runs.mass**2 / runs.square, level)
    columns = {"lowest": runs.lowest, "highest": runs.highest, "predicted": runs.predicted / runs.mass}
    return Table({**columns, "observed": runs.rate, "low": low, "high": high, "rows": runs.mass}).take(
        slice(None, None, -1)
    )


def _decision(ranking: Ranking) -> Table:
    table = curve(ranking, 2, tuple(thresholds := [risk_threshold(ranking, risk) for risk in _RISKS]))
    counts: Counts = table.counts.pick((-table.threshold[1:]).searchsorted(-np.array(thresholds), "right"))
    return Table(
        {
            "risk": _RISKS,
            "net_benefit": benefit(counts.tp, counts.fp, _RISKS) / counts.total,
            "flag_all": benefit(table.tp[-1], table.fp[-1], _RISKS) / counts.total,
            "flag_none": np.zeros_like(_RISKS),
        }
    )


def with_texts(findings: Findings, table: Table, label: Any = None) -> Table:
    """A table of thresholds with two more columns: each one's shortest exact ``text``, and which is ``chosen``."""
    ranking, chosen = ranking_for(findings, label)
    texts = label_column(shortest_texts(table["threshold"].tolist(), ranking))
    marked = np.zeros(len(table), bool)
    if chosen:
        marked[np.flatnonzero(table["threshold"] >= ranking.cast(chosen[0]))[-1:]] = True
        assert findings.threshold is not None
        own = findings.threshold.class_texts
        texts[marked] = own[class_place(findings, label)] if own else findings.threshold.text
    return Table({**table.columns, "text": texts, "chosen": marked})


def nearby(findings: Findings) -> Table | None:
    """About ten thresholds around the chosen one, far enough apart to show what moving it trades."""
    if findings.task.kind != "binary" or findings.choice is None:
        return None
    table = curve_table(findings, "thresholds", None, 400)
    progress = np.nan_to_num(table["recall"]) + np.nan_to_num(table["fpr"])
    here = max(int((table["threshold"] >= findings.summary.rankings[0].cast(findings.choice.values[0])).sum()) - 1, 0)
    rows = {here}
    for direction in (-1, 1):
        row = here
        for target in progress.searchsorted(progress[here] + direction * _NEARBY).tolist():
            row = max(target, row + 1) if direction > 0 else min(target, row - 1)
            rows.add(min(max(row, 0), len(table) - 1))
    return with_texts(findings, table.take(sorted(rows)))
