"""Everything that one comparison found, as the views and the JSON receive it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import Message, Voice
from fourfold.results.estimate import Estimate, Estimates, Floats, strict
from fourfold.results.report import FORMAT, Note, Report, strict_rows
from fourfold.results.requirement import Requirement
from fourfold.results.table import Table, label_column

Judgement = Literal["better", "worse", "different", "cannot tell"]
_FACTS = ("model", "baseline", "metric", "baseline_value", "model_value", "p", "p_unadjusted", "verdict", "expected")


class Difference(Estimate):
    """A model's metric less the baseline's: an `Estimate`, with its test.

    Attributes
    ----------
    model, baseline, metric
        Their names.
    baseline_value, model_value
        The two values.
    p, p_unadjusted
        The two-sided p-value after Holm's adjustment, and before it. They differ only with several models or groups.
    verdict
        ``"better"``, ``"worse"`` or ``"cannot tell"``; ``"different"`` for a metric with no better end.
        None where no test was asked for.
    expected
        Whether the values are those to expect on new rows, because a threshold was tuned on these.
    """

    __slots__ = _FACTS
    model: str
    baseline: str
    metric: str
    baseline_value: float
    model_value: float
    p: float | None
    p_unadjusted: float | None
    verdict: Judgement | None
    expected: bool

    @classmethod
    def of(cls, estimate: Estimate, facts: Mapping[str, Any]) -> Difference:
        self = cls(estimate.value, estimate.low, estimate.high, estimate.se, estimate.method, estimate.why)
        for name in _FACTS:
            object.__setattr__(self, name, facts[name])
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Difference.of, (Estimate(*super().__reduce__()[1]), {name: getattr(self, name) for name in _FACTS})

    def __repr__(self) -> str:
        return (
            f"Difference({self.value!r}, low={self.low!r}, high={self.high!r}, p={self.p!r}, verdict={self.verdict!r})"
        )

    def to_dict(self, voice: Voice | None = None) -> dict[str, Any]:
        return {**{name: strict(getattr(self, name)) for name in _FACTS}, **super().to_dict(voice)}


@dataclass(frozen=True, slots=True)
class Differences:
    """One model's difference in one metric, for each group, as arrays."""

    model: str
    baseline: str
    metric: str
    baseline_value: Floats
    model_value: Floats
    estimates: Estimates
    p: Floats
    p_unadjusted: Floats
    verdict: NDArray[np.object_]
    expected: bool

    def __getitem__(self, index: int) -> Difference:
        facts = {name: getattr(self, name) for name in _FACTS}
        facts |= {name: fact.item(index) for name, fact in facts.items() if isinstance(fact, np.ndarray)}
        facts |= {name: None for name in ("p", "p_unadjusted") if math.isnan(facts[name])}
        return Difference.of(self.estimates[index], facts)

    def columns(self) -> dict[str, NDArray[Any]]:
        value, interval = self.estimates.value, self.estimates.interval
        names = {name: label_column([getattr(self, name)] * len(value)) for name in ("model", "baseline", "metric")}
        values = {"baseline_value": self.baseline_value, "model_value": self.model_value, "difference": value}
        if interval is None:
            return names | values
        test = {"low": interval.low, "high": interval.high, "p": self.p, "verdict": self.verdict}
        return names | values | test | {"method": label_column([interval.method] * len(value))}


def stacked(parts: list[dict[str, NDArray[Any]]]) -> Table:
    """Tables end to end, with the columns that they all have."""
    names = [name for name in parts[0] if all(name in part for part in parts)]
    return Table({name: np.concatenate([part[name] for part in parts]) for name in names})


@dataclass(frozen=True, slots=True)
class GroupDifferences:
    """The differences within each group of `by`. `keys` holds the columns that say which."""

    keys: Mapping[str, NDArray[np.object_]]
    rows: NDArray[Any]
    differences: tuple[Differences, ...]

    def table(self) -> Table:
        parts = [{"rows": self.rows, **differences.columns()} for differences in self.differences]
        keys = {f"by_{name}" if name in parts[0] else name: key for name, key in self.keys.items()}
        return stacked([keys | part for part in parts])

    def to_list(self, voice: Voice) -> list[dict[str, Any]]:
        return [
            {
                "group": [strict(key[at]) for key in self.keys.values()],
                "rows": rows,
                "differences": [differences[at].to_dict(voice) for differences in self.differences],
            }
            for at, rows in enumerate(self.rows.tolist())
        ]


@dataclass(frozen=True, slots=True)
class Changes:
    """The rows that a model gets right and the baseline wrong (`fixed`), and the reverse (`broken`).

    `by_class` has ``class``, ``rows``, ``fixed`` and ``broken``. `examples` holds the first rows of each kind.
    """

    model: str
    fixed: int
    broken: int
    by_class: Table
    examples: Table

    def to_dict(self) -> dict[str, Any]:
        tables = {"by_class": strict_rows(self.by_class), "examples": strict_rows(self.examples)}
        return {"model": self.model, "fixed": self.fixed, "broken": self.broken, **tables}


@dataclass(frozen=True, slots=True)
class ComparisonReport:
    """One comparison, fully computed. The first of `models` is the baseline. `pairing` says how rows were paired."""

    models: Mapping[str, Report]
    pairing: Message
    differences: tuple[Difference, ...]
    groups: GroupDifferences | None
    changes: tuple[Changes, ...]
    requirements: tuple[Requirement, ...]
    notes: tuple[Note, ...]

    @property
    def baseline(self) -> str:
        return next(iter(self.models))

    @property
    def first(self) -> Report:
        """The baseline's report, for what all models share: the task, the rows and the kind of intervals."""
        return self.models[self.baseline]

    def of_model(self, model: str) -> list[Difference]:
        return [difference for difference in self.differences if difference.model == model]

    def to_dict(self, voice: Voice) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "baseline": self.baseline,
            "rows": self.first.reading.rows,
            "dropped": self.first.reading.dropped,
            "pairing": voice(self.pairing),
            "adjustment": "holm" if len(self.models) > 2 else None,
            "models": {name: report.to_dict(voice) for name, report in self.models.items()},
            "differences": [difference.to_dict(voice) for difference in self.differences],
            "groups": [] if self.groups is None else self.groups.to_list(voice),
            "changes": [changes.to_dict() for changes in self.changes],
            "requirements": [requirement.to_dict(voice) for requirement in self.requirements],
            "notes": [note.to_dict(voice) for note in self.notes],
        }
