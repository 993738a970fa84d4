"""Read the columns of a table, leaving out a picked score column that turns out to be no score."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from fourfold.engines.loaded import Job, Loaded, looks_like_confidence, with_note
from fourfold.engines.room import TooBig
from fourfold.inputs.batch import title
from fourfold.inputs.coded import Coded
from fourfold.inputs.columns import Choice, choose_columns
from fourfold.inputs.labels import used_values
from fourfold.messages import InputError, scale
from fourfold.messages import inputs as say
from fourfold.results.report import Note


def read_table(columns: Sequence[str], job: Job, read: Callable[[Choice], Loaded]) -> Loaded:
    """Choose among a table's columns, and `read` them."""
    if job.thresholded:
        # A threshold needs the score, so there is no doing without it.
        return read(choose_columns(columns, job.given, thresholded=True))
    choice = choose_columns(columns, job.given)
    if "score" not in choice.guessed or "pred" not in choice.columns:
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


def _two_classes(loaded: Loaded) -> bool:
    sides = [loaded.batch.columns[role] for role in ("truth", "pred")]
    if not all(isinstance(side, Coded) for side in sides):
        return False
    return len({*used_values(sides[0]), *used_values(sides[1]), *(loaded.wishes.classes or ())}) <= 2
