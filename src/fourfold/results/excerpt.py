"""As much of a confusion matrix as can be shown, with the other classes added together."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.messages import Message, Voice
from fourfold.messages.charts import ABSENT, OTHERS
from fourfold.messages.report import NO_ANSWER
from fourfold.results.matrix import Matrix


@dataclass(frozen=True, slots=True, eq=False)
class Excerpt:
    """A small dense matrix that holds every row of the data.

    Attributes
    ----------
    classes
        Those that have a row and a column of their own.
    extras
        The names of the columns after them: the other classes, which have a row too, then blank answers.
    focus
        The row and column of the class whose four regions are marked.
    """

    counts: NDArray[Any]
    classes: tuple[Any, ...]
    extras: tuple[Message, ...] = ()
    focus: int | None = None

    @classmethod
    def of(cls, matrix: Matrix, most: int, focus: int | None = None) -> Excerpt:
        """The whole matrix, or the `most` classes in its largest confusions; with a `focus`, in that class's."""
        size = len(matrix.classes)
        kept = list(range(size)) if size <= most + 1 else _most_confused(matrix, most, focus)
        extras = [OTHERS(count=size - len(kept))] if len(kept) < size else []
        rows = len(kept) + len(extras)
        extras += [NO_ANSWER()] if (matrix.pred < 0).any() else []
        place = np.append(np.full(size, len(kept)), rows)
        place[kept] = np.arange(len(kept))
        counts = np.zeros((rows, len(kept) + len(extras)), matrix.count.dtype)
        np.add.at(counts, (place[matrix.truth], place[matrix.pred]), matrix.count)
        names = tuple(matrix.classes[at] for at in kept)
        return cls(counts, names, tuple(extras), None if focus is None else kept.index(focus))

    @classmethod
    def of_one_class(cls, label: Any, counts: Mapping[str, float]) -> Excerpt:
        return cls(np.array([[counts["tp"], counts["fn"]], [counts["fp"], counts["tn"]]]), (label,), (ABSENT(),), 0)

    @property
    def is_whole(self) -> bool:
        return len(self.counts) == len(self.classes)

    def region(self, row: int, column: int) -> str:
        """TP, FP, FN or TN, or "" without a focus."""
        if self.focus is None:
            return ""
        is_true, is_predicted = row == self.focus, column == self.focus
        return "FT"[is_true == is_predicted] + "NP"[is_predicted]

    def extra_names(self, voice: Voice) -> list[str]:
        return [voice(name) for name in self.extras]


def _most_confused(matrix: Matrix, most: int, focus: int | None) -> list[int]:
    wrong = matrix.mistakes_by_size()
    wrong = wrong[matrix.pred[wrong] >= 0]
    if focus is not None:
        wrong = wrong[(matrix.truth[wrong] == focus) | (matrix.pred[wrong] == focus)]
    largest = wrong[: most * most]
    pairs = np.column_stack([matrix.truth[largest], matrix.pred[largest]]).ravel().tolist()
    return list(dict.fromkeys([*([] if focus is None else [focus]), *pairs, *range(most)]))[:most]
