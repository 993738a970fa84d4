"""Read requirements such as ``recall>=0.9``, before any row is."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from fourfold.api.options import one_of
from fourfold.messages import InputError, listed
from fourfold.messages import gate as say
from fourfold.thresholds.goals import split_constraint

Inconclusive = Literal["fail", "pass"]
Scope = Literal["group", "class"]
_FORM = re.compile(
    r"(?P<name>[^<>=≥≤\[\]]+)(?:\[(?P<label>.+)\]\s*)?(?P<sign>[<>]=?|[≥≤])(?P<limit>[^<>=\[\]]+?)"
    r"(?:\sper\s+(?P<scope>group|class))?",
    re.IGNORECASE,
)
_LONGEST = 500
DELTA = "delta_"


@dataclass(frozen=True, slots=True)
class Demand:
    """One requirement, not yet judged. `sign` is 1 for a floor and -1 for a ceiling."""

    text: str
    metric: str
    delta: bool
    label: str | None
    scope: Scope | None
    sign: int
    strict: bool
    limit: float

    @property
    def by_class(self) -> bool:
        return self.label is not None or self.scope == "class"


@dataclass(frozen=True, slots=True)
class Demands:
    """All the requirements of one call, and what an inconclusive verdict counts as."""

    each: tuple[Demand, ...]
    inconclusive: Inconclusive | None = None

    def metrics(self, *, delta: bool) -> tuple[str, ...]:
        """The metrics of the whole task that they name, or whose differences they name. Those are reported too."""
        return tuple(demand.metric for demand in self.each if demand.delta == delta and not demand.by_class)


def check_demands(require: Any, inconclusive: Any = None, *, differences: bool = False) -> Demands | None:
    """The requirements in a text or several, or None where `require` is."""
    one_of("inconclusive", inconclusive, (None, "fail", "pass"))
    if require is None:
        return None
    texts = list(require) if isinstance(require, Iterable) and not isinstance(require, str) else [require]
    return Demands(tuple(_parsed(text, differences) for text in texts), inconclusive) if texts else None


def given_demands(texts: Sequence[Any], inconclusive: Any, *, differences: bool = False) -> Demands:
    """The same for ``result.require(...)``, where asking for nothing must not pass."""
    several = len(texts) == 1 and isinstance(texts[0], list | tuple)
    if (demands := check_demands(texts[0] if several else texts, inconclusive, differences=differences)) is None:
        raise InputError(say.NOTHING_REQUIRED())
    return demands


def _parsed(text: Any, differences: bool) -> Demand:
    match = _FORM.fullmatch(text.strip()) if isinstance(text, str) and len(text) <= _LONGEST else None
    parts = match and split_constraint(f"_>={match['limit']}")
    if match is None or not parts:
        raise InputError(say.BAD_REQUIREMENT(require=listed([text])))
    name, scope = match["name"].strip(), match["scope"] and match["scope"].lower()
    delta = name.casefold().startswith(DELTA)
    if delta and not differences:
        raise InputError(say.DELTA_NEEDS_COMPARE(require=listed([text])))
    if match["label"] and scope:
        raise InputError(say.CLASS_AND_SCOPE(require=listed([text])))
    label = match["label"] and unicodedata.normalize("NFC", match["label"].strip())
    sign, strict = 1 if match["sign"][0] in ">≥" else -1, match["sign"] in "<>"
    return Demand(text.strip(), name[len(DELTA) * delta :], delta, label, scope, sign, strict, parts[2])  # type: ignore[arg-type]
