"""Read the columns of a table, leaving out a picked score column that turns out to be no score."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from fourfold.engines.loaded import Job, Loaded, looks_like_confidence, never_below_half, with_note
from fourfold.engines.room import TooBig
from fourfold.inputs.batch import title
from fourfold.inputs.coded import Coded
from fourfold.inputs.columns import Choice, choose_columns
from fourfold.inputs.labels import used_values
from fourfold.messages import InputError, scale
from fourfold.messages import inputs as say
from fourfold.results.report import Note

# With fewer rows, a real score may well never fall below a half.
_ROWS_TO_DOUBT = 20


def read_table(columns: Sequence[str], job: Job, read: Callable[[Choice], Loaded]) -> Loaded:
    """Choose among a table's columns, and `read` them."""
    choice = choose_columns(columns, job.given)
    if job.thresholded or "pred" not in choice.columns:
        return _with_score(choice, read)
    if "score" not in choice.guessed:
        return read(choice)
    try:
        loaded = read(choice)
    except TooBig:
        note = Note("score-left-out", scale.SCORE_LEFT_OUT(name=title("score", choice.columns)))
        return with_note(read(choice.without("score")), note)
    except InputError:
        if _two_classes(loaded := read(choice.without("score"))):
            raise
        return loaded
    batch, confidence = loaded.batch, looks_like_confidence(loaded.batch)
    if _two_classes(loaded) and not confidence:
        return loaded
    if batch.dropped:  # Some rows may have left only for want of a score.
        loaded = read(choice.without("score"))
    else:
        kept = {role: column for role, column in batch.columns.items() if role != "score"}
        loaded = replace(loaded, batch=replace(batch, columns=kept, names=choice.without("score").columns))
    note = Note("score-may-be-confidence", say.CONFIDENCE_LEFT_OUT(name=batch.title("score")))
    return with_note(loaded, note) if confidence else loaded


def _with_score(choice: Choice, read: Callable[[Choice], Loaded]) -> Loaded:
    """Read where there is no doing without the score. One that was only picked must then be beyond doubt."""
    # A threshold replaces the predictions, so picked ones are read only to check the score against.
    spare = "pred" in choice.guessed and bool({"score", "logits"} & choice.columns.keys())
    loaded = read(choice.without("pred") if spare else choice)
    batch, picked = loaded.batch, "score" in choice.guessed
    if picked and isinstance(batch.columns["score"], np.ndarray) and not _two_classes(loaded):
        raise InputError(say.PICKED_SCORE_MANY_CLASSES(name=batch.title("score")))
    if not never_below_half(batch):
        return loaded
    checked = batch
    if spare:
        with suppress(InputError):
            checked = read(choice).batch
    if looks_like_confidence(checked):
        if picked:
            raise InputError(say.PICKED_CONFIDENCE(name=batch.title("score")))
    elif not picked or "pred" in checked.columns or batch.rows < _ROWS_TO_DOUBT:
        return loaded
    # Where the predictions were kept, the reading notes this by itself.
    note = Note("score-may-be-confidence", say.CONFIDENCE_USED(name=batch.title("score")))
    return loaded if "pred" in batch.columns else with_note(loaded, note)


def _two_classes(loaded: Loaded) -> bool:
    sides = [loaded.batch.columns[role] for role in ("truth", "pred") if role in loaded.batch.columns]
    if not all(isinstance(side, Coded) for side in sides):
        return False
    return len({*(label for side in sides for label in used_values(side)), *(loaded.wishes.classes or ())}) <= 2
