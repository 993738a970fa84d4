"""Numbers as people read them. No rounding turns a miss into a pass, or 0.9996 into 1."""

from __future__ import annotations

import math
from decimal import ROUND_HALF_UP, Context, Decimal

UNDEFINED = "–"
_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)


def figure(value: float, *limits: float | None, digits: int = 3) -> str:
    """A metric to `digits` decimals, or as many more as keep it on its own side of 0, 1 and any `limits`."""
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else str(value)
    if 0 < abs(value) < 1e-7:
        return f"{value:.0e}"
    edges = [edge for edge in (0, 1, *limits) if edge is not None and abs(value - edge) > 1e-13]
    exact = Decimal(repr(float(value) + 0.0))
    for places in range(digits, 15):
        # Halves round up, as people round them.
        rounded = exact.quantize(Decimal(1).scaleb(-places), context=_HALF_UP)
        if all((float(rounded) > edge) == (value > edge) and float(rounded) != edge for edge in edges):
            break
    return f"{rounded:f}"


def digits_for(low: float | None, high: float | None) -> int:
    """Three decimals, or on large samples as many more as keep an interval's limits apart."""
    if low is None or high is None or not 0 < high - low < 1:
        return 3
    return min(max(3, math.ceil(-math.log10((high - low) / 2))), 7)


def percent(share: float, *limits: float | None) -> str:
    text = figure(share, *limits)
    return f"{Decimal(text).scaleb(2):f}%" if math.isfinite(share) else text


def level_text(level: float) -> str:
    """A confidence level as a number of percent, such as ``95`` or ``99.9``."""
    return f"{level * 100:.10g}"


def amount(value: float) -> str:
    """A count, a sum of weights or a cost."""
    if float(value).is_integer() or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.4g}"
