"""What every chart shares: colours, figures, titles, ticks and legends. All text goes in through `lettered`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from fourfold.views.charts.fonts import lettered

# Okabe and Ito's colours, which stay apart under each kind of colour blindness. Dashes keep lines apart in grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_DASHES = ("-", (0, (5, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (1, 1)), (0, (9, 2)), (0, (3, 1, 1, 1, 1, 1)))
GREY = "#777777"
REFERENCE: dict[str, Any] = {"color": GREY, "linewidth": 1, "linestyle": (0, (2, 2)), "zorder": 1.8}
SMALL, MEDIUM, LARGE = 9, 10, 11
LABEL_WIDTH = 24
_BELOW_AXIS_LABEL = 36 / 72


def stroke(place: int) -> dict[str, Any]:
    """The colour and dashes of a chart's first, second, ... line."""
    dashes = _DASHES[(place + place // len(COLOURS)) % len(_DASHES)]
    return {"color": COLOURS[place % len(COLOURS)], "linestyle": dashes, "linewidth": 1.7}


def new_figure(width: float = 5.2, height: float = 5.2) -> Figure:
    """A figure that pyplot does not know of. It needs no display, and no closing."""
    return Figure((width, height), layout="constrained")


def pyplot_figure(width: float = 5.2, height: float = 5.2) -> Figure:
    """A figure that ``plt.show()`` and notebooks show."""
    from matplotlib import pyplot

    return pyplot.figure(figsize=(width, height), layout="constrained")


def axes_or_new(ax: Axes | None, width: float = 5.2, height: float = 5.2) -> Axes:
    return pyplot_figure(width, height).subplots() if ax is None else ax


def write(artist: Text, text: str, **properties: Any) -> None:
    """Give a text artist plain text."""
    (text,), plain = lettered(text)
    artist.set(text=text, **plain, **properties)


def name_axes(ax: Axes, title: str, x: str = "", y: str = "") -> None:
    write(ax.set_title(" "), title, fontsize=LARGE)
    write(ax.xaxis.label, x, fontsize=MEDIUM)
    write(ax.yaxis.label, y, fontsize=MEDIUM)


def dress(ax: Axes, title: str, x: str = "", y: str = "") -> None:
    """Name a chart and its axes, and give it a faint grid and an open frame."""
    name_axes(ax, title, x, y)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=SMALL)
    ax.grid(color=GREY, alpha=0.18, linewidth=0.6)
    ax.set_axisbelow(True)


def unit_square(ax: Axes) -> None:
    """Both axes from 0 to 1, with room for a line that runs along an edge.

    The aspect is left to the figure's size, since constrained layout cuts off the legend of axes that fix theirs.
    """
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))


def ticks(axis: Axis, places: Sequence[float], labels: Sequence[str], **properties: Any) -> None:
    texts, plain = lettered(*labels)
    axis.set_ticks(places, texts, **plain, **{"fontsize": SMALL, **properties})


def legend(ax: Axes, entries: Sequence[tuple[Artist, str]], columns: int = 1) -> None:
    """A legend under the axes, where it can hide no data."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    below = ax.transAxes + ScaledTranslation(0, -_BELOW_AXIS_LABEL, figure.dpi_scale_trans)
    # The real labels go in afterwards, since Matplotlib reads a leading underscore as "leave this out".
    made = ax.legend(
        [artist for artist, _ in entries],
        ["-"] * len(entries),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        borderaxespad=0,
        ncols=columns,
        frameon=False,
        fontsize=SMALL,
        handlelength=2.6,
        labelspacing=0.35,
    )
    for artist, (_, text) in zip(made.get_texts(), entries, strict=True):
        write(artist, text)
