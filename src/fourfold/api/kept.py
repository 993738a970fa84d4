"""One model's rows, kept for what summaries cannot give: paired tests, and lists of rows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inference.paired_scores import Ranked
from fourfold.inputs.coded import Coded
from fourfold.inputs.rows import Rows
from fourfold.parallel import lazy
from fourfold.results.table import Table, label_column
from fourfold.summaries.summary import Scored, Summaries, summarise, units_of
from fourfold.thresholds.choice import Choice


@dataclass(frozen=True)
class Kept:
    """Rows that share no memory with the caller's, and any IDs, which lists show in a column called `key`."""

    rows: Rows
    ids: Coded | None
    key: str

    @classmethod
    def of(cls, rows: Rows, ids: Coded | None, key: str = "id") -> Kept:
        def own(column: Any) -> Any:
            if isinstance(column, Coded):
                return Coded(column.codes.copy(), column.values)
            return None if column is None else column.copy()

        names = ["truth", "pred", "count", "mass", "square", "cluster"]
        # Several score columns were already laid out afresh.
        names += ["score"] if rows.score is not None and rows.score.ndim == 1 else []
        by = {name: own(column) for name, column in rows.by.items()}
        return cls(replace(rows, by=by, **{name: own(getattr(rows, name)) for name in names}), own(ids), key)

    @lazy
    def scored(self) -> Scored:
        rows = self.rows
        assert rows.score is not None
        return Scored(rows.task, rows.truth, rows.score, units_of(rows), rows.logits)

    @lazy
    def ranked(self) -> Ranked:
        return Ranked(self.scored)

    def paired_summaries(self, restated: bool) -> Summaries:
        """Summaries for a comparison. Where they can, they share the sorts that the paired tests need."""
        rows = self.rows
        extras = rows.by or any(extra is not None for extra in (rows.cluster, rows.cost_fp, rows.cost_fn))
        if rows.score is not None and rows.score.ndim == 2:
            summaries = summarise(rows, restated=restated)
            return replace(summaries, overall=replace(summaries.overall, scored=self.scored))
        if rows.score is None or extras:
            return summarise(rows, restated=restated)
        of_labels = summarise(replace(rows, score=None), restated=restated).overall
        return Summaries(replace(of_labels, ranking=self.ranked.ranking(0)))

    def predicted(self, choice: Choice | None) -> NDArray[Any]:
        """Each row's predicted class, laid out as the truth is."""
        if choice is None and self.rows.pred is not None:
            return self.rows.pred
        return self.scored.predictions(() if choice is None else choice.values)

    def wrong(self, predicted: NDArray[Any]) -> NDArray[np.bool_]:
        differs = predicted != self.rows.truth
        return differs.any(axis=1) if differs.ndim == 2 else differs

    def labels(self, positions: NDArray[Any]) -> NDArray[np.object_]:
        """Class positions as labels. A multi-label row's are joined with commas."""
        classes = label_column([*self.rows.task.classes, None])
        if positions.ndim == 1:
            return classes[positions]
        return label_column([", ".join(map(str, classes[:-1][row])) for row in positions])

    def named(self, entries: NDArray[np.intp]) -> dict[str, NDArray[Any]]:
        """The first columns of a list of rows: each one's ID, its count and its true class."""
        columns: dict[str, NDArray[Any]] = {}
        if (ids := self.ids) is not None:
            columns[self.key] = label_column([ids.values[code] for code in ids.codes[entries].tolist()])
        if self.rows.count is not None:
            columns["count"] = self.rows.count[entries].astype(np.int64)
        return {**columns, "truth": self.labels(self.rows.truth[entries])}

    def mistakes(self, choice: Choice | None, most: int | None = None) -> tuple[Table, int]:
        """The `most` confident wrong rows, and how many are wrong. Without scores they keep their order."""
        predicted = self.predicted(choice)
        wrong = np.flatnonzero(self.wrong(predicted))
        entries, scores = wrong[:most], {}
        if self.rows.score is not None:
            score, confidence = self._confidence(wrong, predicted[wrong], choice)
            order = np.argsort(-confidence, kind="stable")[:most]
            entries, scores = wrong[order], {"score": score[order]}
        return Table({**self.named(entries), "pred": self.labels(predicted[entries]), **scores}), len(wrong)

    def _confidence(self, wrong: NDArray[np.intp], predicted: NDArray[Any], choice: Choice | None) -> tuple[Any, Any]:
        """The score behind each mistake, and how far it leans the wrong way."""
        scored, each = self.scored, np.arange(len(wrong))
        scores = scored.columns[:, wrong].astype(np.float64)
        if scored.task.kind == "multiclass":
            given = np.where(predicted < 0, np.nan, scores[predicted, each])
            return given, given
        undecided: Any = {"probability": 0.5, "logit": 0.0}.get(scored.scale)
        if undecided is None:
            # Other scores have no neutral point but their threshold.
            cuts = np.median(scored.columns, axis=1) if choice is None else np.array(choice.values)
            undecided = np.nan_to_num(cuts)[:, None]
        positive = np.array([scored.side(column)[wrong] for column in range(len(scores))])
        leaning = np.where(positive, undecided - scores, scores - undecided)
        if predicted.ndim == 2:
            leaning[positive == predicted.T] = -np.inf
        worst = leaning.argmax(axis=0)
        return scores[worst, each], leaning[worst, each]
