"""A metric's value with its interval."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import Message, Voice

Floats = NDArray[np.float64]


def strict(value: Any) -> Any:
    """A number as strict JSON has it: null when undefined, and text when infinite."""
    if not isinstance(value, float):
        return value
    if math.isfinite(value):
        return float(value)
    return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


class Estimate(float):
    """A metric's value and how sure it is. It compares, rounds and formats as a float.

    Attributes
    ----------
    value
        The plain float: NaN when the metric is undefined.
    low, high, se
        The interval and the standard error, or None where there is none.
    method
        How the interval was made.
    reason
        Why the value is undefined, or why it has no interval.
    """

    __slots__ = ("high", "low", "method", "se", "why")
    low: float | None
    high: float | None
    se: float | None
    method: str | None
    why: Message | None

    def __new__(
        cls,
        value: float,
        low: float | None = None,
        high: float | None = None,
        se: float | None = None,
        method: str | None = None,
        why: Message | None = None,
    ) -> Estimate:
        self = super().__new__(cls, value)
        for name, given in (("low", low), ("high", high), ("se", se), ("method", method), ("why", why)):
            object.__setattr__(self, name, given)
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, (self.value, self.low, self.high, self.se, self.method, self.why)

    @property
    def value(self) -> float:
        return float(self)

    @property
    def reason(self) -> str | None:
        return None if self.why is None else str(self.why)

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        fields = {"low": self.low, "high": self.high, "method": self.method, "reason": self.reason}
        extras = "".join(f", {name}={value!r}" for name, value in fields.items() if value is not None)
        return f"Estimate({self.value!r}{extras})"

    def to_dict(self, voice: Voice | None = None) -> dict[str, Any]:
        return {
            "value": strict(self.value),
            "low": strict(self.low),
            "high": strict(self.high),
            "se": strict(self.se),
            "method": self.method,
            "reason": None if self.why is None else (voice or Voice())(self.why),
        }


@dataclass(frozen=True, slots=True)
class Interval:
    """Limits and standard errors for an array of values: NaN where there are none."""

    low: Floats
    high: Floats
    se: Floats
    method: str

    def __getitem__(self, part: Any) -> Interval:
        return Interval(self.low[part], self.high[part], self.se[part], self.method)


@dataclass(frozen=True, slots=True)
class Estimates:
    """One metric for many classes or groups, as arrays."""

    value: Floats
    interval: Interval | None
    undefined: Message
    no_interval: Message

    def __getitem__(self, index: int) -> Estimate:
        value, interval = float(self.value[index]), self.interval
        if math.isnan(value):
            return Estimate(value, why=self.undefined)
        if interval is None:
            return Estimate(value)
        low, high, se = float(interval.low[index]), float(interval.high[index]), float(interval.se[index])
        if math.isnan(low) or math.isnan(high):
            return Estimate(value, why=self.no_interval)
        return Estimate(value, low, high, None if math.isnan(se) else se, interval.method)

    def take(self, part: Any) -> Estimates:
        interval = None if self.interval is None else self.interval[part]
        return Estimates(self.value[part], interval, self.undefined, self.no_interval)
