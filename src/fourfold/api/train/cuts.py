"""Thresholds that are chosen on out-of-fold scores, and the evaluation of other rows at them."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.api.evaluation import Evaluation
from fourfold.messages import InputError, Voice
from fourfold.messages import training as say
from fourfold.parallel import lazy
from fourfold.results.report import Note, Threshold
from fourfold.summaries.curve import neighbours
from fourfold.thresholds.choice import Request, as_request
from fourfold.thresholds.goals import Cost, Goal, split_constraint
from fourfold.thresholds.search import shortest_texts


def check_request(threshold: Any) -> Request | None:
    """Refuse the goals that would not mean on new rows what they mean on the rows that they were met on."""
    request = as_request(threshold)
    if isinstance(request, Cost) and request.per_row:
        raise InputError(say.COSTS_PER_ROW())
    if isinstance(request, Goal):
        if request.guarantee is not None:
            raise InputError(say.NO_GUARANTEE())
        limit = split_constraint(request.text)
        if limit is not None and limit[0].casefold() == "flagged" and not limit[3]:
            raise InputError(say.FLAGGED_ROWS(goal=request.text))
    return request


def cut_of(validation: Evaluation) -> Threshold:
    """The threshold to carry from these rows to others: a short number that gives these rows the same matrix.

    The search ends on an observed score. Where the classes are well apart, that is the lowest positive's, and the
    refitted model would miss every positive that it scores a hair lower. The middle of the gap below it is safe.
    """
    choice = validation.findings.choice
    assert choice is not None
    if not choice.tunings:
        assert validation.threshold is not None
        return validation.threshold
    tuning = choice.tunings[0]
    value, ranking = tuning.value, tuning.ranking
    below = float(neighbours(ranking, [value])[1][0])
    middle = ranking.cast(value / 2 + below / 2)
    if not tuning.smooth and math.isfinite(middle) and middle > below:
        value = middle
    (text,) = shortest_texts([value], ranking)
    return Threshold(float(text), text, tuning.goal, smooth=tuning.smooth, limit=tuning.limit, apart=True)


def exact_when_widened(cut: Threshold, scores: NDArray[Any]) -> Threshold:
    """A float32 score of 0.35 meets the threshold 0.35, but no longer once it is saved with all its digits."""
    if ((scores >= cut.value) == (scores.astype(np.float64) >= cut.value)).all():
        return cut
    return replace(cut, text=repr(float(scores.dtype.type(cut.value))))


class HeldOut(Evaluation):
    """An evaluation at a fixed number, which remembers the goal that chose that number on other rows."""

    def __init__(self, fixed: Evaluation, threshold: Threshold) -> None:
        findings = fixed.findings
        super().__init__(findings.summaries, fixed.reading, threshold.value, findings.options, fixed)
        self.findings.threshold = threshold
        self._parts = fixed, threshold

    def __reduce__(self) -> tuple[Any, ...]:
        return HeldOut, self._parts

    @lazy
    def notes(self) -> tuple[Note, ...]:
        fixed, threshold = self._parts
        apart = Note("threshold-chosen-apart", say.CHOSEN_APART())
        return fixed.notes if threshold.goal is None else (replace(apart, voice=Voice(self.lang)), *fixed.notes)
