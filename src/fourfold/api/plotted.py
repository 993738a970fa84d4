"""What the charts take from an evaluation: its curves, and how its scores are spread."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fourfold.api.curves import class_place, ranking_for
from fourfold.api.findings import Findings
from fourfold.messages import Message
from fourfold.messages import charts as say
from fourfold.metrics import counts as formulas
from fourfold.results.estimate import Floats
from fourfold.results.report import Label
from fourfold.summaries.curve import curve
from fourfold.views.charts.curves import POINTS, Line
from fourfold.views.charts.scores import Score
from fourfold.views.wording import interval_title

if TYPE_CHECKING:
    from fourfold.api.evaluation import Evaluation

_AREA_AND_AXES = {"roc": ("roc_auc", "fpr", "recall"), "pr": ("average_precision", "recall", "precision")}


def curve_line(evaluation: Evaluation, kind: str, cls: Label | None, name: object) -> Line:
    """The ``roc`` or ``pr`` curve of `cls` or of the positive class, with its area and the point that predicts."""
    table, per_class = evaluation.curve(kind, cls, points=POINTS), evaluation.findings.per_class.metrics
    place = class_place(evaluation.findings, evaluation.positive if cls is None else cls)
    area, *axes = _AREA_AND_AXES[kind]
    x, y = (float(per_class[axis].value[place]) for axis in axes)
    estimate = evaluation[area] if evaluation.task == "binary" else per_class[area][place]
    return Line(table, name, estimate, (x, y), threshold=threshold_text(evaluation.findings, cls))


def threshold_text(findings: Findings, cls: Label | None) -> str | None:
    if (threshold := findings.threshold) is None:
        return None
    texts = threshold.class_texts
    return texts[class_place(findings, cls)] if texts else threshold.text


def score_axis(findings: Findings, cls: Label | None) -> Score:
    ranking, chosen = ranking_for(findings, cls)
    seen = np.array(ranking.extremes)
    if ranking.scale == "probability" and (np.ptp(seen) > 0.5 or np.ptp(seen) == 0):
        seen = np.array([0.0, 1.0])
    if not np.isfinite(seen).all():
        seen = np.append(seen, curve(ranking, POINTS).threshold)
    finite = seen[np.isfinite(seen)].tolist() or [0.0]
    low, high = min(finite), max(finite)
    room = max(abs(low), 1) / 2 if low == high else 0
    return Score(ranking.scale, (low - room, high + room), next(iter(chosen), None), threshold_text(findings, cls))


def histograms(findings: Findings, cls: Label | None, edges: Floats) -> list[Floats]:
    """Each side's exact share in each bin. Infinite scores count in the bins at the ends."""
    ranking, _ = ranking_for(findings, cls)
    inner = [ranking.cast(edge) for edge in edges[1:-1]]
    table = curve(ranking, 2, tuple(inner))
    rows = [-1, *(-table.threshold[1:]).searchsorted(-np.array(inner), "right"), 0]
    return [-np.diff(rate(table.counts)[rows]) for rate in (formulas.recall, formulas.fpr)]


def with_interval(findings: Findings, title: Message) -> Message:
    """An axis title that names the intervals, if there are any."""
    settings = findings.options.settings
    if settings.intervals == "none":
        return title
    return say.WITH_INTERVAL(metric=title, interval=interval_title(settings.level))
