"""Rows that an engine has read, and the last step from them to summaries."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fourfold.engines.room import keep_freed_blocks
from fourfold.inputs.batch import Batch, Column, Missing
from fourfold.inputs.classes import Find, Wishes
from fourfold.inputs.coded import Coded, Grid, Label
from fourfold.inputs.labels import used_values
from fourfold.inputs.rows import Rows, resolve
from fourfold.messages import Message
from fourfold.messages import inputs as say
from fourfold.results.report import Note, Reading
from fourfold.summaries.ranking import PROBABILITY_SLACK
from fourfold.summaries.summary import Summaries, summarise


@dataclass(frozen=True, slots=True)
class Job:
    """What to read. `given` holds each role's values, or with `data` its column names; None where left out."""

    given: Mapping[str, Any]
    wishes: Wishes = field(default_factory=Wishes)
    missing: Missing = "error"
    thresholded: bool = False
    metrics: tuple[str, ...] = ()
    labels: Any = "auto"
    file_options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Loaded:
    """All the rows, as one batch. `wishes` are the caller's, with labels spelled as the rows spell them.

    `owned` says that the batch's arrays are not the caller's, so that they may be reused.
    """

    batch: Batch
    wishes: Wishes
    find: Find
    source: Message | None = None
    paths: tuple[Any, ...] = ()
    notes: tuple[Note, ...] = ()
    owned: bool = False


def labels_in(column: Column) -> Sequence[Label]:
    """The labels that rows hold, singly or in lists."""
    if isinstance(column, Coded):
        return used_values(column)
    return column.names or () if isinstance(column, Grid) and column.listed else ()


def some_rows(role: str, labels: Collection[Label]) -> Message:
    """A `Find` for rows whose places were not kept."""
    return say.SOME_ROWS()


def never_below_half(batch: Batch) -> bool:
    """Whether a lone score lies between a half and a whole on every row, as a share or as a percentage."""
    score = batch.columns.get("score")
    if not (isinstance(score, np.ndarray) and len(score)) or score[:100].min() < 0.5:
        return False
    lowest, highest = score.min(), score.max()
    return any(whole / 2 <= lowest and highest <= whole * (1 + PROBABILITY_SLACK) for whole in (1, 100))


def looks_like_confidence(batch: Batch) -> bool:
    """Whether a lone score never falls below a half, though two classes are predicted."""
    pred = batch.columns.get("pred")
    return isinstance(pred, Coded) and never_below_half(batch) and len(used_values(pred)) == 2


def reading_of(loaded: Loaded, rows: Rows) -> Reading:
    batch = loaded.batch
    doubts = []
    if looks_like_confidence(batch):
        doubts.append(Note("score-may-be-confidence", say.CONFIDENCE_USED(name=batch.title("score"))))
    roles = ["weight" if role == "mass" else role for role in batch.columns if role not in ("square", "count")]
    return Reading(
        rows=batch.rows,
        dropped=batch.dropped,
        source=loaded.source,
        columns={**dict.fromkeys(roles, ()), **batch.names},
        notes=(*loaded.notes, *rows.notes, *doubts),
        paths=loaded.paths,
        blank=batch.blank,
        clusters=None if rows.cluster is None else len(used_values(rows.cluster)),
        prevalence=loaded.wishes.prevalence,
    )


def finish(loaded: Loaded) -> tuple[Summaries, Reading]:
    keep_freed_blocks(len(loaded.batch))
    rows = resolve(loaded.batch, loaded.wishes, loaded.find)
    reading = reading_of(loaded, rows)
    return summarise(rows, restated=loaded.wishes.prevalence is not None, owned=loaded.owned), reading


def with_note(loaded: Loaded, note: Note) -> Loaded:
    return replace(loaded, notes=(*loaded.notes, note))
