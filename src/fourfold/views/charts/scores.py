"""Charts along one score: metrics at each threshold, the two classes' scores, and the decision curve."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fourfold.messages import Message, Voice
from fourfold.messages import charts as say
from fourfold.messages import report as words
from fourfold.results.estimate import Floats
from fourfold.results.report import Scale
from fourfold.results.table import Table
from fourfold.views.charts import style
from fourfold.views.charts.curves import Entries, titled
from fourfold.views.wording import metric_title


@dataclass(frozen=True, slots=True)
class Score:
    """The score along the x axis: what it is, its finite range, and where it is cut, as a number and as text."""

    scale: Scale
    span: tuple[float, float]
    threshold: float | None
    text: str | None


def draw_thresholds(ax: Axes, table: Table, score: Score, voice: Voice, detail: Message | None = None) -> Axes:
    """One line for each column of `table` but ``threshold``, which descends."""
    # A row's metrics hold from its threshold down to the next one, and the last row's from there on.
    x = np.append(np.clip(table["threshold"], *score.span), score.span[0])
    entries: Entries = []
    for at, name in enumerate(name for name in table.columns if name != "threshold"):
        (line,) = ax.plot(x, np.append(table[name], table[name][-1]), drawstyle="steps-post", **style.stroke(at))
        entries.append((line, metric_title(name, "binary", voice)))
    axis = say.LOGIT_THRESHOLD if score.scale == "logit" else words.THRESHOLD_COLUMN
    style.dress(ax, titled(say.BY_THRESHOLD, detail, voice), voice(axis), voice(words.VALUE))
    ax.update_datalim([(x[-1], 0), (x[-1], 1)])
    return _finish(ax, entries, score, voice)


def draw_scores(
    ax: Axes,
    edges: Floats,
    sides: Sequence[tuple[str, Floats]],
    score: Score,
    voice: Voice,
    detail: Message | None = None,
) -> Axes:
    """`sides` holds the positive class's name with its share in each bin, then the negative's."""
    entries: Entries = []
    for at, (name, shares) in enumerate(sides):
        stroke = style.stroke(at)
        colour = stroke.pop("color")
        bars = ax.stairs(np.nan_to_num(shares), edges, fill=True, fc=to_rgba(colour, 0.2), ec=colour, **stroke)
        entries.append((bars, name))
    axis = say.LOGIT_AXIS if score.scale == "logit" else say.SCORE_AXIS
    style.dress(ax, titled(say.SCORES, detail, voice), voice(axis), voice(say.SHARE_OF_CLASS))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _finish(ax, entries, score, voice)


def _finish(ax: Axes, entries: Entries, score: Score, voice: Voice) -> Axes:
    if score.threshold is not None and np.isfinite(score.threshold):
        cut = ax.axvline(score.threshold, **style.REFERENCE)
        entries.append((cut, voice(say.AT_THRESHOLD(value=score.text))))
    ax.margins(0.02)
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.ticklabel_format(axis="x", scilimits=(-3, 5))
    style.legend(ax, entries, columns=2)
    return ax


def draw_decision(ax: Axes, table: Table, voice: Voice, detail: Message | None = None) -> Axes:
    policies = {"net_benefit": say.MODEL, "flag_all": say.FLAG_ALL, "flag_none": say.FLAG_NONE}
    entries: Entries = []
    for at, (column, name) in enumerate(policies.items()):
        stroke = style.REFERENCE if column == "flag_none" else style.stroke(at)
        entries.append((ax.plot(table["risk"], table[column], **stroke)[0], voice(name)))
    # Flagging all falls without limit, and only what beats flagging nothing matters.
    top = max(table["net_benefit"].max(), table["flag_all"].max()) or 0.01
    ax.set(xlim=(0, 1), ylim=(-0.2 * abs(top), 1.08 * abs(top)))
    style.dress(ax, titled(say.DECISION, detail, voice), voice(say.RISK_AXIS), voice(say.NET_BENEFIT))
    style.legend(ax, entries, columns=3)
    return ax
