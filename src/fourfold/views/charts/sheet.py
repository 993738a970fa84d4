"""Several charts on one figure, under a caption."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rich.console import Console
from rich.text import Text

from fourfold.views.charts import style

_WIDTH = 11.5
_CAPTION_CELLS = 130
_CAPTION_LINE = 0.2


@dataclass(frozen=True, slots=True)
class Panel:
    """What draws one chart, and the inches of height that it needs."""

    draw: Callable[[Axes], object]
    height: float = 5.0


def draw_sheet(panels: Sequence[Panel], caption: Sequence[str], figure: Figure | None = None) -> Figure:
    """Two panels a row. `figure` is resized to hold them; by default it is one that pyplot does not know of."""
    rows = [panels[at : at + 2] for at in range(0, len(panels), 2)]
    heights = [max(panel.height for panel in row) for row in rows]
    lines = [line.plain.rstrip() for text in caption for line in Text(text).wrap(Console(), _CAPTION_CELLS)]
    figure = style.new_figure() if figure is None else figure
    figure.set_size_inches(_WIDTH, sum(heights) + _CAPTION_LINE * (len(lines) + 1))
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.1)
    style.write(figure.suptitle(" "), "\n".join(lines), fontsize=style.MEDIUM, linespacing=1.4)
    # A part for each row, so that long labels in one row take no room from the others.
    parts = figure.subfigures(len(rows), height_ratios=heights, squeeze=False)
    for part, row in zip(parts[:, 0], rows, strict=True):
        for ax, panel in zip(part.subplots(1, len(row), squeeze=False)[0], row, strict=True):
            panel.draw(ax)
    return figure
