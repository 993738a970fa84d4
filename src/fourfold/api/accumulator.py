"""Evaluate rows that arrive in batches."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self, get_args

from fourfold.api.demands import Inconclusive, check_demands
from fourfold.api.evaluation import Evaluation
from fourfold.api.options import check_options, check_wishes, one_of, share, speaking
from fourfold.engines.batches import Gathering
from fourfold.engines.loaded import finish
from fourfold.inference.spread import Method
from fourfold.inputs.batch import Missing
from fourfold.messages import InputError, Language, Voice
from fourfold.messages import scale as say
from fourfold.messages.evaluation import SCORE_AND_LOGITS
from fourfold.results.report import Kind, Label
from fourfold.thresholds.choice import as_request
from fourfold.thresholds.goals import Cost, Goal


class Accumulator:
    """Gather batches of predictions, here or in several workers, and get what `evaluate` gives for all their rows.

    It copies what it keeps. Labels take constant memory, and scores about their own size. It can be pickled.

    Parameters
    ----------
    positive, classes, task, missing, lang
        As in `evaluate`. Nothing is settled from a single batch, so one may hold a single class or no rows.

    Examples
    --------
    >>> acc = Accumulator()
    >>> acc.update([0, 0], score=[0.1, 0.6])
    >>> acc.update([1, 1], score=[0.4, 0.9])
    >>> acc.result()["auc"].value
    0.75
    """

    def __init__(
        self,
        *,
        positive: Label | None = None,
        classes: Iterable[Label] | None = None,
        task: Kind | None = None,
        missing: Missing = "error",
        lang: Language = "en",
    ) -> None:
        with speaking(lang):
            wishes = check_wishes(positive, classes, task)
            self._gathering = Gathering(wishes, one_of("missing", missing, get_args(Missing)))
        self.lang = lang

    def update(
        self,
        truth: Any,
        pred: Any = None,
        *,
        score: Any = None,
        logits: Any = None,
        weight: Any = None,
        count: Any = None,
        cluster: Any = None,
        by: Any = None,
    ) -> None:
        """Add a batch, given as to `evaluate`. Every batch needs the same arguments.

        Raises
        ------
        InputError
            If the batch cannot be evaluated, alone or beside the earlier ones. None of it is then added.
        """
        names = ("truth", "pred", "score", "logits", "weight", "count", "cluster", "by")
        values = (truth, pred, score, logits, weight, count, cluster, by)
        try:
            if score is not None and logits is not None:
                raise InputError(SCORE_AND_LOGITS())
            self._gathering.update(
                {name: value for name, value in zip(names, values, strict=True) if value is not None}
            )
        except InputError as error:  # Not `speaking`, which costs as much as a small batch.
            error.voice = Voice(self.lang)
            raise

    def merge(self, *others: Accumulator) -> Self:
        """Add the rows of other accumulators to this one, and return it. They must have the same options.

        The others stay as they are. If one is refused, so does this one.
        """
        with speaking(self.lang):
            if strays := [other for other in others if not isinstance(other, Accumulator)]:
                raise InputError(say.NOT_AN_ACCUMULATOR(kind=type(strays[0]).__name__))
            gathering = self._gathering if len(others) == 1 else copy.copy(self._gathering)
            for other in others:
                gathering.merge(other._gathering)
        self._gathering = gathering
        return self

    def result(
        self,
        *,
        threshold: float | str | Goal | Cost | None = None,
        prevalence: float | None = None,
        metrics: str | Iterable[str] | None = None,
        require: str | Iterable[str] | None = None,
        inconclusive: Inconclusive | None = None,
        intervals: Method = "auto",
        level: float = 0.95,
        seed: int = 0,
        lang: Language | None = None,
    ) -> Evaluation:
        """Evaluate the rows so far, with these options of `evaluate`. Later batches do not change the result."""
        lang = lang or self.lang
        with speaking(lang):
            request, options = as_request(threshold), check_options(metrics, intervals, level, seed, lang)
            if (demands := check_demands(require, inconclusive)) is not None:
                options = replace(options, metrics=(*options.metrics, *demands.metrics(delta=False)))
            loaded = self._gathering.loaded(None if prevalence is None else share("prevalence", prevalence))
            return Evaluation(*finish(loaded), request, options, demands=demands)

    def reset(self) -> None:
        """Forget the rows, and keep the options."""
        self._gathering = Gathering(self._gathering.wishes, self._gathering.missing)

    @property
    def rows(self) -> int:
        """How many rows have been kept."""
        return self._gathering.batch().rows

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the options and rows to a versioned file with no pickle in it. A failure leaves any old file whole."""
        from fourfold.engines import saved
        from fourfold.views.files import replacing

        with speaking(self.lang), replacing(path) as temporary, temporary.open("wb") as file:
            saved.write(file, self._gathering, self.lang)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read what `save` wrote. No code in the file is run.

        Raises
        ------
        InputError
            If the file is missing, damaged, of another format version, or no accumulator.
        """
        from fourfold.engines import saved

        loaded = cls()
        loaded._gathering, loaded.lang = saved.read(path)
        return loaded

    def __copy__(self) -> Self:
        """A copy with rows of its own, as with a list."""
        other = type(self)(lang=self.lang)
        other._gathering = copy.copy(self._gathering)
        return other

    def __repr__(self) -> str:
        return f"<Accumulator of {self.rows:,} rows>"
