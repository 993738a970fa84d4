"""ROC, precision-recall and calibration curves, for one model or class or for several."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from fourfold.messages import Message, Text, Voice
from fourfold.messages import charts as say
from fourfold.messages import metrics as about
from fourfold.results.estimate import Estimate
from fourfold.results.figures import percent
from fourfold.results.table import Table
from fourfold.views.charts import style
from fourfold.views.console import label, labels
from fourfold.views.wording import interval_title, with_interval

# Thresholds to keep of a long curve: more than a chart has pixels across.
POINTS = 4000
_DOT: dict[str, Any] = {"marker": "o", "markersize": 7, "markeredgecolor": "black", "linestyle": "", "zorder": 4}
Entries = list[tuple[Artist, str]]


@dataclass(frozen=True, slots=True)
class Line:
    """One curve.

    Attributes
    ----------
    table
        As `Evaluation.curve` gives it.
    name
        The class or model, where there are several.
    area
        The AUC or the average precision, for the legend.
    point
        The x and y at which rows are classified now.
    threshold
        The threshold at `point` as text, if one put it there.
    """

    table: Table
    name: object = None
    area: Estimate | None = None
    point: tuple[float, float] | None = None
    threshold: str | None = None


def titled(title: Text | Message, detail: Message | None, voice: Voice) -> str:
    return voice(title if detail is None else say.TWO_LINES(title=title, detail=detail))


def against_rest(cls: object) -> Message:
    """What a title says of the one class that is drawn."""
    return say.AGAINST_REST(label=label(cls, style.LABEL_WIDTH).plain)


def draw_roc(ax: Axes, lines: Sequence[Line], voice: Voice, detail: Message | None = None) -> Axes:
    """`detail` is a second line of the title."""
    drawn = [ax.plot(line.table["fpr"], line.table["tpr"], **style.stroke(at))[0] for at, line in enumerate(lines)]
    entries = _named(drawn, lines, "AUC") + _points(ax, lines, voice)
    entries.append((ax.plot([0, 1], [0, 1], **style.REFERENCE)[0], voice(say.CHANCE)))
    return _finish(ax, entries, titled(say.ROC, detail, voice), voice(say.FPR_AXIS), voice(say.TPR_AXIS))


def draw_pr(
    ax: Axes, lines: Sequence[Line], voice: Voice, detail: Message | None = None, baseline: float | None = None
) -> Axes:
    """`baseline` is the share of positives. The curve is drawn in steps, whose area is the average precision."""
    drawn = []
    for at, line in enumerate(lines):
        recall, precision = np.append(0, line.table["recall"]), line.table["precision"]
        drawn += ax.plot(recall, np.append(precision[0], precision), drawstyle="steps-pre", **style.stroke(at))
    entries = _named(drawn, lines, "AP") + _points(ax, lines, voice)
    if baseline is not None:
        chance = ax.plot([0, 1], [baseline, baseline], **style.REFERENCE)[0]
        entries.append((chance, voice(say.BASELINE(share=percent(baseline)))))
    return _finish(ax, entries, titled(say.PR, detail, voice), voice(about.RECALL.title), voice(about.PRECISION.title))


def draw_calibration(
    ax: Axes, lines: Sequence[Line], voice: Voice, detail: Message | None = None, level: float | None = None
) -> Axes:
    """The isotonic fit, flat over each run of scores. A lone curve has its band if `level` is given."""

    def along(table: Table) -> Mapping[str, Any]:
        ends = np.column_stack([table["lowest"], table["highest"]]).ravel()
        return {"x": ends, **{name: table[name].repeat(2) for name in ("observed", "low", "high")}}

    runs, drawn = [along(line.table) for line in lines], []
    for at, run in enumerate(runs):
        # Scores with a single value would otherwise leave nothing to see.
        marker = "o" if np.ptp(run["x"]) == 0 else ""
        drawn += ax.plot(run["x"], run["observed"], marker=marker, **style.stroke(at))
    entries: Entries = _named(drawn, lines, "") if len(lines) > 1 else [(drawn[0], voice(say.ISOTONIC))]
    if level is not None and len(lines) == 1:
        band = ax.fill_between(runs[0]["x"], runs[0]["low"], runs[0]["high"], color=style.COLOURS[0], alpha=0.15, lw=0)
        entries.append((band, voice(interval_title(level))))
    entries.append((ax.plot([0, 1], [0, 1], **style.REFERENCE)[0], voice(say.CALIBRATED)))
    title = titled(say.CALIBRATION, detail, voice)
    return _finish(ax, entries, title, voice(say.PREDICTED_PROBABILITY), voice(say.OBSERVED_SHARE))


def _named(drawn: Sequence[Line2D], lines: Sequence[Line], area: str) -> Entries:
    entries: Entries = []
    for artist, line, name in zip(drawn, lines, labels([line.name for line in lines], style.LABEL_WIDTH), strict=True):
        parts = [] if line.name is None else [name]
        parts += [] if line.area is None else [f"{area} {with_interval(line.area)}"]
        entries.append((artist, ": ".join(parts)))
    return entries


def _points(ax: Axes, lines: Sequence[Line], voice: Voice) -> Entries:
    shown = [(at, line) for at, line in enumerate(lines) if line.point and np.isfinite(line.point).all()]
    for at, line in shown:
        ax.plot(*np.array([line.point]).T, markerfacecolor=style.stroke(at)["color"], **_DOT)
    if not shown:
        return []
    threshold, *others = {line.threshold for _, line in shown}
    if None in (threshold, *others):
        words = say.AS_PREDICTED()
    else:
        words = say.AT_OWN_THRESHOLD() if others else say.AT_THRESHOLD(value=threshold)
    return [(Line2D([], [], markerfacecolor="white" if len(lines) > 1 else style.COLOURS[0], **_DOT), voice(words))]


def _finish(ax: Axes, entries: Entries, title: str, x: str, y: str) -> Axes:
    style.dress(ax, title, x, y)
    style.unit_square(ax)
    style.legend(ax, entries)
    return ax
