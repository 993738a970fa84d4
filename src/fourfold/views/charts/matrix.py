"""The confusion matrix as a chart."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_rgba
from matplotlib.text import Text
from rich.cells import cell_len

from fourfold.messages import Message, Voice
from fourfold.messages import charts as say
from fourfold.messages import report as words
from fourfold.results.estimate import Floats
from fourfold.results.excerpt import Excerpt
from fourfold.results.figures import amount, percent
from fourfold.views.charts import style
from fourfold.views.charts.curves import titled
from fourfold.views.console import labels
from fourfold.views.wording import REGION_COLOURS

_MOST_WITH_NUMBERS = 25
_MOST_NAMED = 40
_POINTS_PER_CHARACTER = 0.62


class _CellText(Text):
    """Text that shrinks to its cell, whose size is known only once the figure is laid out."""

    def __init__(self, x: float, y: float, text: str, characters: int, **properties: Any) -> None:
        super().__init__(x, y, text, ha="center", va="center", in_layout=False, usetex=False, **properties)
        self._characters = characters

    def draw(self, renderer: RendererBase) -> None:
        corners = self.get_transform().transform([(0, 0), (1, 1)])
        width, height = np.abs(corners[1] - corners[0]) / renderer.points_to_pixels(1)
        lines = self.get_text().count("\n") + 1
        self.set_fontsize(min(13, 0.86 * width / (self._characters * _POINTS_PER_CHARACTER), 0.6 * height / lines))
        super().draw(renderer)


def side_for(excerpt: Excerpt) -> float:
    """The inches that a square figure needs for this matrix and its labels."""
    longest = max(map(cell_len, labels(excerpt.classes, style.LABEL_WIDTH)))
    return 1.2 + 0.07 * longest + max(3.2, 0.34 * min(len(excerpt.counts), _MOST_WITH_NUMBERS))


def draw_matrix(
    ax: Axes,
    excerpt: Excerpt,
    voice: Voice,
    detail: Message | None = None,
    normalize: str | None = None,
    shares: Floats | None = None,
) -> Axes:
    """Counts, or the `shares` that `normalize` names. With a focus the colours are regions, and otherwise sizes."""
    values = excerpt.counts if shares is None else shares
    numbered, named = len(values) <= _MOST_WITH_NUMBERS + 1, len(excerpt.classes)
    # The other classes together would outweigh every single one, so they stay out of the scale.
    scale = Normalize(0, 1 if normalize in ("true", "pred") else np.nan_to_num(values[:named, :named]).max() or 1)
    if excerpt.focus is None:
        colours = colormaps["Blues"](scale(np.nan_to_num(values)))
        colours[named:], colours[:, named:] = to_rgba(REGION_COLOURS["TN"]), to_rgba(REGION_COLOURS["TN"])
    else:
        colours = np.array([to_rgba(REGION_COLOURS[excerpt.region(*cell)]) for cell in np.ndindex(values.shape)])
        colours = colours.reshape(*values.shape, 4)
    rows, columns = (np.arange(size + 1) - 0.5 for size in values.shape)
    ax.pcolormesh(columns, rows, colours, edgecolors="white", linewidth=0.8 * numbered, rasterized=not numbered)
    ax.set(xlim=columns[[0, -1]], ylim=rows[[-1, 0]], aspect="equal", anchor="N")
    if numbered:
        _write_cells(ax, excerpt, values, colours, amount if shares is None else percent)
    elif excerpt.focus is None:
        key = ax.inset_axes((1.03, 0.2, 0.03, 0.6))
        ax.figure.colorbar(ScalarMappable(scale, "Blues"), cax=key).ax.tick_params(labelsize=style.SMALL)
    _name_rows_and_columns(ax, excerpt, voice)
    style.name_axes(ax, titled(say.MATRIX[normalize], detail, voice), voice(words.PREDICTED), voice(words.TRUE))
    ax.spines[:].set_visible(False)
    ax.grid(False)
    return ax


def _write_cells(ax: Axes, excerpt: Excerpt, values: Floats, colours: Floats, show: Any) -> None:
    texts = {cell: show(value) for cell, value in np.ndenumerate(values)}
    named = len(excerpt.classes)
    usual = max(2, *(len(text) for cell, text in texts.items() if max(cell) < named))
    for (row, column), text in texts.items():
        colour = "white" if colours[row, column, :3].mean() < 0.52 else "black"
        if not values[row, column] > 0:
            text, colour = "0" if values[row, column] == 0 else text, "#666666"
        region = excerpt.region(row, column)
        shown = f"{region}\n{text}" if region else text
        ax.add_artist(_CellText(column, row, shown, max(usual, len(text)), color=colour))


def _name_rows_and_columns(ax: Axes, excerpt: Excerpt, voice: Voice) -> None:
    names = [*labels(excerpt.classes, style.LABEL_WIDTH), *excerpt.extra_names(voice)]
    step = math.ceil(len(names) / _MOST_NAMED)
    size = min(style.SMALL, 230 * step / len(names))
    turned: dict[str, Any] = {}
    if max(map(cell_len, names)) * len(names) > 30:
        turned = {"rotation": 45 if len(names) <= 8 else 90, "ha": "right", "va": "center", "rotation_mode": "anchor"}
    for axis, count, extra in ((ax.xaxis, len(names), turned), (ax.yaxis, len(excerpt.counts), {})):
        style.ticks(axis, range(0, count, step), names[:count:step], fontsize=size, **extra)
    ax.tick_params(length=0, pad=6)
