"""Everything that one evaluation found, as the views and the JSON receive it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import Message, Voice
from fourfold.results.estimate import Estimate, Estimates, strict
from fourfold.results.matrix import Matrix
from fourfold.results.requirement import Requirement
from fourfold.results.table import Table

Label = bool | int | float | str
Kind = Literal["binary", "multiclass", "multilabel"]
Scale = Literal["probability", "logit", "other"]
FORMAT = 1
# The roles in which a model's answers may be given.
OUTPUTS = ("pred", "score", "logits")


@dataclass(frozen=True, slots=True)
class Note:
    """One sentence on something doubtful, with what to do. `code` is stable; the wording is not."""

    code: str
    message: Message
    voice: Voice = field(default_factory=Voice)

    @property
    def text(self) -> str:
        return self.voice(self.message)

    def __repr__(self) -> str:
        return f"Note({self.code!r}, {self.text!r})"

    def to_dict(self, voice: Voice) -> dict[str, str]:
        return {"code": self.code, "text": voice(self.message)}


@dataclass(frozen=True, slots=True)
class Task:
    """What is being classified.

    `rest` holds the labels that were pooled into the negative class, if any. `ordered` is false where the classes
    are text that was merely sorted.
    """

    kind: Kind
    classes: tuple[Label, ...]
    positive_index: int | None = None
    rest: tuple[Label, ...] = field(default=(), compare=False)
    ordered: bool = field(default=True, compare=False)

    @property
    def positive(self) -> Label | None:
        return None if self.positive_index is None else self.classes[self.positive_index]


@dataclass(frozen=True, slots=True)
class Reading:
    """What was read, and how. `columns` maps each role that was given to its column names, if it had any."""

    rows: int
    dropped: int = 0
    source: Message | None = None
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    paths: tuple[Any, ...] = ()
    blank: int = 0
    clusters: int | None = None
    prevalence: float | None = None


@dataclass(frozen=True, slots=True)
class Costs:
    """Total cost at the chosen threshold, beside the two policies that need no model."""

    total: float
    flag_all: float
    flag_none: float
    expected: float | None


@dataclass(frozen=True, slots=True)
class Threshold:
    """Where scores were cut: a row is positive when ``score >= value``.

    Attributes
    ----------
    value
        The cut; for a multi-label task with a goal, one per class.
    goal
        The goal that chose it, or None for a fixed number.
    ties
        Every equally good threshold, ascending. The highest was taken.
    expected
        Metrics to expect on new rows: cross-fitted, since those on the rows that chose the threshold flatter it.
    text
        The value with just the digits that give the same matrix again.
    limit
        The goal's floor or ceiling, if it is a constraint.
    tie_texts
        The first few ties, written as `text` is.
    apart
        Whether the goal chose it on other rows than these.
    """

    value: float | tuple[float, ...]
    text: str
    goal: str | None = None
    ties: tuple[float, ...] = ()
    expected: Mapping[str, Estimate] | None = None
    default: bool = False
    guarantee: float | None = None
    smooth: bool = False
    cost: Costs | None = None
    limit: float | None = None
    tie_texts: tuple[str, ...] = ()
    apart: bool = False

    @property
    def class_texts(self) -> list[str]:
        """Each class's own cut as `text` has it. Empty where one cut serves them all."""
        return self.text.split(", ") if isinstance(self.value, tuple) else []

    def to_dict(self, voice: Voice) -> dict[str, Any]:
        cost = self.cost
        return {
            "value": [*map(strict, self.value)] if isinstance(self.value, tuple) else strict(self.value),
            "goal": self.goal,
            "ties": [*map(strict, self.ties)],
            "expected": None if self.expected is None else estimates_to_dict(self.expected, voice),
            "guarantee": self.guarantee,
            "smooth": self.smooth,
            "apart": self.apart,
            "cost": None if cost is None else {name: strict(getattr(cost, name)) for name in Costs.__slots__},
        }


@dataclass(frozen=True, slots=True)
class Breakdown:
    """Counts and metrics for each class, or for each group. `keys` holds the columns that say which."""

    keys: Mapping[str, NDArray[np.object_]]
    rows: NDArray[Any]
    counts: Mapping[str, NDArray[Any]]
    metrics: Mapping[str, Estimates]

    def __len__(self) -> int:
        return len(self.rows)

    def worst_first(self) -> NDArray[np.intp]:
        """Positions by rising F1, the larger first among equals, and those with no rows last."""
        return np.lexsort((-self.rows, self.metrics["f1"].value, self.rows == 0))

    def table(self) -> Table:
        numbers = {"rows": self.rows, **self.counts}
        for name, estimates in self.metrics.items():
            numbers[name] = estimates.value
            if estimates.interval is not None:
                numbers[f"{name}_low"], numbers[f"{name}_high"] = estimates.interval.low, estimates.interval.high
        # A user's column may itself be called "rows" or "recall".
        return Table({**{f"by_{name}" if name in numbers else name: key for name, key in self.keys.items()}, **numbers})

    def entry(self, index: int, voice: Voice) -> dict[str, Any]:
        return {
            "rows": self.rows[index].item(),
            "counts": {name: column[index].item() for name, column in self.counts.items()} or None,
            "metrics": {name: estimates[index].to_dict(voice) for name, estimates in self.metrics.items()},
        }


@dataclass(frozen=True, slots=True)
class Mistakes:
    """The first of `count` wrong rows, the most confident first: ``id``, ``truth``, ``pred`` and any ``score``."""

    rows: Table
    count: int


@dataclass(frozen=True, slots=True)
class Report:
    """One evaluation, fully computed.

    Attributes
    ----------
    nearby
        The table of thresholds around the chosen one.
    requirements
        What the caller required, judged. Each has a `title`, an `outcome` and a `detail` to show.
    mistakes
        The most confident mistakes, where rows have IDs.
    asked
        The metrics that the caller named, which a view that shows only some includes.
    """

    reading: Reading
    task: Task
    scale: Scale | None
    threshold: Threshold | None
    counts: Mapping[str, float] | None
    matrix: Matrix | None
    metrics: Mapping[str, Estimate]
    per_class: Breakdown
    groups: Breakdown | None
    nearby: Table | None
    notes: tuple[Note, ...]
    intervals: str
    level: float
    requirements: tuple[Requirement, ...] = ()
    mistakes: Mistakes | None = None
    asked: tuple[str, ...] = ()

    @property
    def positive_share(self) -> float:
        """The share of a binary task's rows that are positive."""
        rows = self.per_class.rows
        return float(rows[self.task.positive_index] / rows.sum())

    def to_dict(self, voice: Voice) -> dict[str, Any]:
        classes, groups = self.task.classes, self.groups
        return {
            "format": FORMAT,
            "task": self.task.kind,
            "source": None if self.reading.source is None else voice(self.reading.source),
            "columns": {role: list(names) for role, names in self.reading.columns.items() if names},
            "rows": self.reading.rows,
            "dropped": self.reading.dropped,
            "classes": list(classes),
            "positive": self.task.positive,
            "prevalence": self.reading.prevalence,
            "intervals": self.intervals,
            "level": self.level,
            "threshold": None if self.threshold is None else self.threshold.to_dict(voice),
            "counts": None if self.counts is None else dict(self.counts),
            "confusion": [] if self.matrix is None else list(self.matrix.cells),
            "metrics": estimates_to_dict(self.metrics, voice),
            "per_class": [{"class": label, **self.per_class.entry(at, voice)} for at, label in enumerate(classes)],
            "groups": [
                {"group": [strict(key[at]) for key in groups.keys.values()], **groups.entry(at, voice)}
                for at in range(len(groups))
            ]
            if groups is not None
            else [],
            "notes": [note.to_dict(voice) for note in self.notes],
            "requirements": [requirement.to_dict(voice) for requirement in self.requirements],
            "mistakes": None if self.mistakes is None else strict_rows(self.mistakes.rows),
        }


def strict_rows(table: Table) -> list[dict[str, Any]]:
    return [{name: strict(cell) for name, cell in row.items()} for row in table]


def estimates_to_dict(estimates: Mapping[str, Estimate], voice: Voice) -> dict[str, Any]:
    return {name: estimate.to_dict(voice) for name, estimate in estimates.items()}
