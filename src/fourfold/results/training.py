"""What was done on the way from labelled rows to an evaluation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fourfold.messages import Message, Voice
from fourfold.results.estimate import strict
from fourfold.results.table import Table


@dataclass(frozen=True, slots=True)
class Steps:
    """The facts of one training run.

    Attributes
    ----------
    given
        Whether the caller chose the test part.
    clusters
        How many the training part has.
    repeats
        How many rows say the same as an earlier one, and were kept with it.
    thresholds
        The test rows at each threshold that was chosen without them.
    source, features
        The file that was read, and its columns by what they hold: ``text``, ``numbers`` or ``categories``.
    """

    model: Message
    training_rows: int
    test_rows: int
    dropped: int
    given: bool
    clusters: int | None
    repeats: int
    folds: int | None
    seed: int
    thresholds: Table | None
    source: Message | None = None
    features: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def rows_read(self) -> int:
        return self.training_rows + self.test_rows + self.dropped

    def to_dict(self, voice: Voice) -> dict[str, Any]:
        return {
            "rows_read": self.rows_read,
            "training_rows": self.training_rows,
            "test_rows": self.test_rows,
            "test_given": self.given,
            "repeats": self.repeats,
            "features": {kind: list(names) for kind, names in self.features.items()},
            "model": voice(self.model),
            "folds": self.folds,
            "seed": self.seed,
            "thresholds": [{name: strict(cell) for name, cell in row.items()} for row in self.thresholds or ()],
        }
