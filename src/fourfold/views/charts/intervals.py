"""Values with their intervals, a row each: classes, groups, metrics or differences."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fourfold.messages import Voice
from fourfold.messages import charts as say
from fourfold.messages.comparison import VERDICTS
from fourfold.results.comparison import Difference
from fourfold.results.estimate import Estimate
from fourfold.views.charts import style
from fourfold.views.charts.curves import Entries
from fourfold.views.console import labels
from fourfold.views.wording import with_interval


def height_for(rows: int) -> float:
    """The inches that a figure needs for so many rows."""
    return 1.6 + 0.25 * max(rows, 3)


def draw_intervals(
    ax: Axes,
    names: Sequence[object],
    estimates: Sequence[Estimate],
    voice: Voice,
    *,
    title: str,
    axis: str,
    bounds: tuple[float, float] = (-np.inf, np.inf),
    reference: tuple[float, str] | None = None,
    expected: Sequence[float] | None = None,
) -> Axes:
    """Rows run downwards, with their numbers on the right.

    `bounds` are what the values cannot pass, `reference` is a vertical line with its name (or "" for no legend), and
    `expected` holds a second value for each row, or NaN.
    """
    rows = np.arange(len(estimates))
    value, low, high = np.array([(one.value, one.low, one.high) for one in estimates], float).T
    ax.hlines(rows, low, high, color=style.COLOURS[0], linewidth=1.7)
    (dots,) = ax.plot(value, rows, "o", color=style.COLOURS[0], markersize=5)
    entries: Entries = []
    if expected is not None:
        (marks,) = ax.plot(expected, rows, "D", color=style.COLOURS[1], markerfacecolor="none", markersize=6)
        entries += [(dots, voice(say.ON_THESE_ROWS)), (marks, voice(say.EXPECTED))]
    if reference is not None and np.isfinite(reference[0]):
        line = ax.axvline(reference[0], **style.REFERENCE)
        entries += [(line, reference[1])] if reference[1] else []
    style.dress(ax, title, axis)
    ax.set_ylim(len(rows) - 0.4, -0.6)
    _keep_within(ax, bounds, np.isfinite(value).any())
    style.ticks(ax.yaxis, rows.tolist(), labels(names, style.LABEL_WIDTH))
    ax.tick_params(axis="y", length=0)
    for row, estimate in enumerate(estimates):
        number = ax.annotate("", (1, row), (6, 0), xycoords=("axes fraction", "data"), textcoords="offset points")
        style.write(number, with_interval(estimate), fontsize=style.SMALL, va="center")
    if entries:
        style.legend(ax, entries, columns=2)
    return ax


def _keep_within(ax: Axes, bounds: tuple[float, float], any_value: bool) -> None:
    ax.margins(x=0.08)
    left, right = np.clip(ax.get_xlim() if any_value else (0, 1), *bounds)
    room = 0.04 * (right - left)
    ax.set_xlim(left - room, right + room)
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))


def mark_verdicts(ax: Axes, differences: Sequence[Difference], voice: Voice) -> None:
    """Verdicts differ in shape as well as colour, so that they can be told apart in grey."""
    marks = {"better": (style.COLOURS[2], "^"), "worse": (style.COLOURS[1], "v"), "different": (style.COLOURS[3], "s")}
    entries: Entries = []
    for verdict, (colour, marker) in {**marks, "cannot tell": (style.COLOURS[0], "o")}.items():
        if rows := [row for row, one in enumerate(differences) if one.verdict == verdict]:
            values, size = [differences[row] for row in rows], 9 if verdict in marks else 5
            entries.append((ax.plot(values, rows, marker, color=colour, markersize=size)[0], voice(VERDICTS[verdict])))
    if entries:
        style.legend(ax, entries, columns=len(entries))
