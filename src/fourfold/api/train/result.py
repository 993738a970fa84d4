"""What training hands back."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from fourfold.api.evaluation import Evaluation
from fourfold.api.options import speaking
from fourfold.api.saving import save
from fourfold.messages import Language, Voice
from fourfold.results.table import Table
from fourfold.results.training import Steps


@dataclass(frozen=True, repr=False, eq=False)
class Training:
    """A trained model, and how it did on rows that had no part in making it.

    Attributes
    ----------
    evaluation
        The test rows, at the threshold that was chosen without them.
    model
        A fitted scikit-learn estimator. With two classes, its ``predict`` uses that threshold.
    predictions
        For each test row, its position in the input, its true and predicted label, and its scores.
    validation
        The out-of-fold scores that the threshold was chosen on, or None with many classes.
    steps
        How the rows were split, and what was fitted.
    """

    evaluation: Evaluation
    model: Any
    predictions: Table
    validation: Evaluation | None
    steps: Steps

    @property
    def thresholds(self) -> Table | None:
        """The test rows at the chosen threshold, the usual one, and the one with the fewest out-of-fold errors."""
        return self.steps.thresholds

    def to_dict(self, voice: Voice | None = None) -> dict[str, Any]:
        """The evaluation, with ``training`` beside it, ready for strict JSON."""
        voice = voice or Voice(self.evaluation.lang)
        return {**self.evaluation.to_dict(voice), "training": self.steps.to_dict(voice)}

    def terminal(self, voice: Voice) -> Any:
        """The printed form, as something that Rich can draw."""
        from fourfold.views.training import training_view

        # A table of nearby thresholds would invite choosing among them by the test rows.
        return training_view(self.steps, self.evaluation.report(nearby=False), voice)

    def __str__(self) -> str:
        from fourfold.views.console import as_text

        return as_text(self.terminal(Voice(self.evaluation.lang)))

    __repr__ = __str__

    def save(self, path: str | os.PathLike[str], *, lang: Language | None = None) -> None:
        """Write the report in the format of the path's extension: html, json, csv, md, png, svg or pdf."""
        with speaking(lang or self.evaluation.lang):
            voice = Voice(lang or self.evaluation.lang)
            save(self.saved_as(path), path, voice)

    def saved_as(self, path: str | os.PathLike[str]) -> Training | Evaluation:
        """What a file of this name holds. Only JSON has room for the training; the rest are the evaluation's."""
        return self if os.fspath(path).lower().endswith(".json") else self.evaluation

    @property
    def input_paths(self) -> tuple[Any, ...]:
        return self.evaluation.reading.paths
