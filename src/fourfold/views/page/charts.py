"""Curves on the unit square, laid out for inline SVG."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from fourfold.messages import page as say
from fourfold.results.table import Table
from fourfold.views.page.tables import Wording

# As many lines as page.css has a colour and a dash for.
MOST_LINES = 6
_SIDE = 250


@dataclass(frozen=True, slots=True)
class Line:
    """One curve. `dot` is a `spot` on it, which the slider moves if `live` names it. `picks` is its class."""

    name: Wording
    path: str
    dot: str | None = None
    live: str | None = None
    picks: int | None = None


@dataclass(frozen=True, slots=True)
class Chart:
    """Up to `MOST_LINES` curves, and as `guide` what guessing would give."""

    title: Wording
    x_title: Wording
    y_title: Wording
    lines: Sequence[Line]
    guide: Line | None = None
    side: ClassVar[int] = _SIDE


def _pixels(x: float, y: float) -> str:
    return f"{round(x * _SIDE, 1):g} {round((1 - y) * _SIDE, 1):g}"


def spot(x: float, y: float) -> str:
    """The SVG transform that puts a dot at a point, or hides it where the point is undefined."""
    return "scale(0)" if math.isnan(x + y) else f"translate({_pixels(x, y)})"


def path(x: ArrayLike, y: ArrayLike) -> str:
    """SVG path data through the points that are defined."""
    points = np.column_stack([x, y])
    corners = [_pixels(*point) for point in points[~np.isnan(points).any(axis=1)].tolist()]
    moved = [corner for corner, before in zip(corners, ["", *corners], strict=False) if corner != before]
    return "M" + " ".join(moved) if moved else ""


def roc_path(curve: Table) -> str:
    """The path of ``ev.curve("roc")``."""
    return path(curve["fpr"], curve["tpr"])


def pr_path(curve: Table) -> str:
    """The path of ``ev.curve("pr")``: in steps, since a slope between two thresholds would overstate precision."""
    return path(np.append(0, curve["recall"]).repeat(2)[1:-1], curve["precision"].repeat(2))


def roc_chart(lines: Sequence[Line]) -> Chart:
    return Chart(say.ROC, say.FALSE_POSITIVE_RATE, say.RECALL_AXIS, lines, Line(say.GUESSING, path([0, 1], [0, 1])))


def pr_chart(lines: Sequence[Line], positive_share: float | None = None) -> Chart:
    guide = None if positive_share is None else Line(say.GUESSING, path([0, 1], [positive_share] * 2))
    return Chart(say.PRECISION_RECALL, say.RECALL_AXIS, say.PRECISION_AXIS, lines, guide)
