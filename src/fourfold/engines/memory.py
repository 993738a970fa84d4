"""Rows that are already in memory: arrays, or the columns of a frame."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fourfold.engines.loaded import Job, Loaded
from fourfold.engines.picking import read_table
from fourfold.inputs.batch import plain, read_arrays
from fourfold.inputs.coded import Coded
from fourfold.inputs.columns import Choice, is_column_name
from fourfold.inputs.containers import Columns, frame_columns
from fourfold.inputs.rows import finder
from fourfold.messages import InputError
from fourfold.messages import evaluation as say
from fourfold.results.report import OUTPUTS
from fourfold.summaries.tally import can_tally, tally


def require_roles(given: Mapping[str, Any]) -> None:
    roles = {plain(role) for role, value in given.items() if value is not None}
    if "truth" not in roles or not roles & set(OUTPUTS):
        raise InputError(say.NOTHING_TO_EVALUATE())


def load_arrays(job: Job, names: Mapping[str, tuple[str, ...]] | None = None) -> Loaded:
    require_roles(job.given)
    batch = read_arrays(job.given, missing=job.missing, multilabel=job.wishes.kind == "multilabel", names=names)
    merge = can_tally(batch) and isinstance(batch.columns["truth"], Coded)
    return Loaded(tally(batch) if merge else batch, job.wishes, finder(batch))


def load_frame(job: Job, frame: Any) -> Loaded:
    columns = {str(name): column for name, column in frame_columns(frame, "data").items()}

    def read(choice: Choice) -> Loaded:
        given = {role: value for role, value in job.given.items() if not is_column_name(value)}
        return load_arrays(replace(job, given=given | chosen_columns(choice, columns)), choice.columns)

    return read_table(list(columns), job, read)


def chosen_columns(choice: Choice, columns: Mapping[str, Any]) -> dict[str, Any]:
    """The values for each role: one column, or several together."""
    given = {}
    for role, names in choice.columns.items():
        several = Columns(dict(zip(choice.stems[role], (columns[name] for name in names), strict=True)))
        given[role] = columns[names[0]] if len(names) == 1 else several
    return given
