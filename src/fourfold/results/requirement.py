"""Requirements on a model, and their verdicts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from fourfold.messages import Message, Voice
from fourfold.messages import gate as say
from fourfold.results.estimate import Estimate

Verdict = Literal["pass", "fail", "inconclusive"]


@dataclass(frozen=True, slots=True)
class Requirement:
    """One requirement, judged. A view shows `title`, `outcome` and `detail`, which are ready to be worded.

    Attributes
    ----------
    require
        The requirement as it was given, such as ``recall>=0.9``.
    verdict
        ``"pass"``, ``"fail"`` or ``"inconclusive"``.
    passed
        Whether it lets the model through: a pass, or an inconclusive verdict that the caller counts as one.
    estimate
        The value that was judged. Its `low` and `high` are each a one-sided bound.
    limit
        The floor or ceiling.
    detail
        A sentence or two: the value, its bounds, and what would settle it.
    rows_needed
        For an inconclusive verdict, the total number of rows that would probably settle it.
    model
        In a comparison, the model that was judged.
    worst
        For a requirement on every group or class, the one that decided it.
    """

    require: str
    verdict: Verdict
    passed: bool
    estimate: Estimate
    limit: float
    detail: Message
    rows_needed: int | None = None
    model: str | None = None
    worst: tuple[Any, ...] | None = None

    @property
    def title(self) -> Message:
        """The requirement, and in a comparison its model."""
        if self.model is None:
            return say.TITLE(require=self.require)
        return say.TITLE_OF_MODEL(require=self.require, model=self.model)

    @property
    def outcome(self) -> Message:
        """The verdict as a word."""
        return (say.LET_THROUGH if self.passed and self.verdict != "pass" else say.VERDICTS[self.verdict])()

    def to_dict(self, voice: Voice) -> dict[str, Any]:
        return {
            "require": self.require,
            "verdict": self.verdict,
            "passed": self.passed,
            "rows_needed": self.rows_needed,
            "model": self.model,
            "worst": None if self.worst is None else list(self.worst),
            **self.estimate.to_dict(voice),
            "text": voice(self.detail),
        }


@dataclass(frozen=True, slots=True, repr=False)
class Gate:
    """Requirements together. It is true only if all passed, and prints those that did not, so it suits ``assert``."""

    requirements: tuple[Requirement, ...]
    inconclusive: Literal["fail", "pass"] | None = None
    voice: Voice = field(default_factory=Voice)

    @property
    def verdict(self) -> Verdict:
        """The worst verdict, after `inconclusive` has decided those that were."""
        verdicts = {requirement.verdict for requirement in self.requirements}
        if "fail" in verdicts:
            return "fail"
        return (self.inconclusive or "inconclusive") if "inconclusive" in verdicts else "pass"

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __iter__(self) -> Iterator[Requirement]:
        return iter(self.requirements)

    def __len__(self) -> int:
        return len(self.requirements)

    def __getitem__(self, index: int) -> Requirement:
        return self.requirements[index]

    def __repr__(self) -> str:
        shown = [one for one in self if not one.passed] or self.requirements
        return " ".join(self.voice(say.LINE(title=one.title, outcome=one.outcome, detail=one.detail)) for one in shown)
