"""From a Spark frame to summaries. The driver settles the task from merged labels, as it would from rows."""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyspark import StorageLevel

from fourfold.engines.loaded import Job, Loaded, reading_of, some_rows
from fourfold.engines.picking import read_table
from fourfold.engines.spark.ranking import SparkRanking, rank_chunks
from fourfold.engines.spark.reading import read_chunks, score_role, survey_of
from fourfold.engines.store import cells_of
from fourfold.inputs.batch import BY, Batch
from fourfold.inputs.coded import Coded, Grid, Label
from fourfold.inputs.columns import Choice, is_column_name
from fourfold.inputs.rows import Rows, prevalence_factors, resolve
from fourfold.messages import InputError
from fourfold.messages import inputs as about
from fourfold.messages import scale as say
from fourfold.results.report import Reading
from fourfold.summaries.summary import Summaries, Summary, group_rows, summarise
from fourfold.summaries.units import Units


def run_on_spark(job: Job, frame: Any) -> tuple[Summaries, Reading]:
    _require_servable(job, frame)
    with ExitStack() as cleanup:
        reader = _Reader(job, frame, cleanup)
        loaded = read_table(frame.columns, job, reader.read)
        batch, role = loaded.batch, score_role(loaded.batch.columns)
        if softmaxed := role == "logits" and isinstance(batch.columns[role], Grid):
            # Executors have taken the softmax already.
            batch = replace(batch, columns={"score" if key == role else key: c for key, c in batch.columns.items()})
            batch = replace(batch, names={**batch.names, "score": batch.names[role]})
        rows = replace(resolve(batch, loaded.wishes, loaded.find), from_logits=softmaxed)
        summaries = summarise(replace(rows, score=None), restated=job.wishes.prevalence is not None, owned=True)
        if role is not None:
            summaries = _with_rankings(summaries, reader, loaded, rows, role)
        return summaries, reading_of(loaded, rows)


def _require_servable(job: Job, frame: Any) -> None:
    if ".connect." in type(frame).__module__:
        raise InputError(say.NEEDS_CLASSIC_SPARK())
    if frame.isStreaming:
        raise InputError(say.STREAMING_FRAME())
    for role, value in job.given.items():
        if value is not None and role in say.SPARK_LACKS:
            raise InputError(say.NOT_ON_SPARK(option=say.SPARK_LACKS[role]))
        if value is not None and not is_column_name(value):
            raise InputError(say.ARRAY_BESIDE_SPARK(role=role))


class _Reader:
    def __init__(self, job: Job, frame: Any, cleanup: ExitStack) -> None:
        self.job, self.frame, self.cleanup = job, frame, cleanup
        self.scored: Any = None
        self.dtype: np.dtype[Any] = np.dtype(np.float64)

    def read(self, choice: Choice) -> Loaded:
        """The merged labels, beside a stand-in for the scores that shows their form."""
        chunks, role = read_chunks(self.frame, choice, self.job), score_role(choice.columns)
        if role is not None:
            # The frame is computed once: it may be costly, or give other rows each time.
            chunks.persist(StorageLevel.MEMORY_AND_DISK)
            self.cleanup.callback(chunks.unpersist)
            self.scored = chunks.filter(lambda row: row.batch is not None)
        survey = survey_of(chunks, choice)
        batch, outline = survey.labels, survey.outline
        if survey.refusal or batch is None:
            raise InputError(survey.refusal or about.NO_ROWS())
        if not len(batch):
            raise InputError(about.ALL_DROPPED(count=batch.dropped) if batch.dropped else about.NO_ROWS())
        if role is not None:
            if isinstance(outline, Grid):
                # Each column holds its own number, so that resolving tells which is the positive class's.
                numbers = np.arange(outline.width, dtype=np.float64)
                stand_in: Any = replace(outline, cells=np.broadcast_to(numbers, (len(batch), outline.width)))
            else:
                stand_in = np.resize(outline, len(batch))
            self.dtype = cells_of(outline).dtype
            batch = replace(batch, columns={**batch.columns, role: stand_in})
        return Loaded(batch, self.job.wishes, some_rows, say.SPARK_FRAME())


@dataclass(frozen=True, slots=True)
class _Plan:
    """What the driver settled, for executors to apply to their chunks."""

    role: str
    positive: Label | None
    column: int | None
    factors: tuple[float, float] | None
    groups: Mapping[tuple[Label, ...], int] | None = None

    def __call__(self, row: Any) -> tuple[tuple[int, int], NDArray[Any], NDArray[np.bool_], Units]:
        place, batch = pickle.loads(row.batch)
        columns = batch.columns
        truth, score = columns["truth"], columns[self.role]
        positive = np.array([value == self.positive for value in truth.values])[truth.codes]
        units = Units(len(batch), *(columns.get(amount) for amount in ("count", "mass", "square")))
        if self.factors is not None:
            units = units.scaled(np.where(positive, *self.factors))
        if self.groups is not None:
            own, keys = group_rows({role: column for role, column in columns.items() if role.startswith(BY)}, 1)
            numbers = np.array([self.groups.get(key, -1) for key in zip(*keys.values(), strict=True)])
            if numbers.min() < 0:
                raise InputError(say.FRAME_CHANGED())
            units = replace(units, group=numbers[own], groups=len(self.groups))
        return place, score if self.column is None else score.cells[:, self.column], positive, units


def _with_rankings(summaries: Summaries, reader: _Reader, loaded: Loaded, rows: Rows, role: str) -> Summaries:
    batch, task = loaded.batch, rows.task
    if task.kind != "binary":
        raise InputError(say.SEVERAL_SCORES_ON_SPARK(name=batch.title(role)))
    if not isinstance(batch.columns["truth"], Coded):
        raise InputError(say.NOT_ON_SPARK(option=say.SPARK_LACKS["one-hot"]))
    assert rows.score is not None and rows.count is not None
    positive = rows.truth == task.positive_index
    column = int(rows.score[0]) if isinstance(batch.columns[role], Grid) else None
    plan = _Plan(role, task.positive, column, _factors(batch, positive, loaded.wishes.prevalence))
    mass = rows.count if rows.mass is None else rows.mass

    def ranked(summary: Summary, plan: _Plan) -> Summary:
        ranges = rank_chunks(reader.scored, plan, batch.rows, len(plan.groups or [()]))
        ranking = SparkRanking(ranges, reader.dtype, weighted=rows.mass is not None, logits=rows.logits)
        if not np.allclose(np.sum(ranking.totals, axis=1), [mass[positive].sum(), mass[~positive].sum()], 1e-10, 0):
            raise InputError(say.FRAME_CHANGED())
        return replace(summary, ranking=ranking)

    groups = summaries.groups
    if groups is not None:
        numbers = {key: number for number, key in enumerate(zip(*groups.keys.values(), strict=True))}
        groups = replace(groups, summary=ranked(groups.summary, replace(plan, groups=numbers)))
    return replace(summaries, overall=ranked(summaries.overall, plan), groups=groups)


def _factors(batch: Batch, positive: NDArray[np.bool_], prevalence: float | None) -> tuple[float, float] | None:
    mass = batch.columns.get("mass", batch.columns["count"])
    return None if prevalence is None else prevalence_factors(mass[positive].sum(), mass[~positive].sum(), prevalence)
