"""Send a job to the engine for its data."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fourfold.engines.loaded import Job, Loaded, finish
from fourfold.engines.memory import load_arrays, load_frame
from fourfold.inputs.containers import is_a
from fourfold.messages import InputError
from fourfold.messages import scale as say
from fourfold.messages.evaluation import MERGE_NEEDS_A_FILE
from fourfold.results.report import Reading
from fourfold.summaries.summary import Summaries


def is_path(data: Any) -> bool:
    several = (
        isinstance(data, list | tuple) and bool(data) and all(isinstance(item, str | os.PathLike) for item in data)
    )
    return several or isinstance(data, str | os.PathLike)


def is_spark(data: Any) -> bool:
    return is_a(data, "pyspark.sql", "DataFrame")


@contextmanager
def loading(job: Job, data: Any) -> Iterator[Loaded]:
    """The rows of arrays, a frame or files. Files stay open inside the block, so that errors can point to a line."""
    if is_spark(data):
        raise InputError(say.ONLY_EVALUATE_ON_SPARK())
    if not is_path(data):
        if job.labels == "merge":
            raise InputError(MERGE_NEEDS_A_FILE())
        yield load_arrays(job) if data is None else load_frame(job, data)
        return
    from fourfold.engines.files import load_table, opened

    with opened(data, job.file_options) as table:
        yield load_table(job, table)


def run(job: Job, data: Any) -> tuple[Summaries, Reading]:
    if is_spark(data):
        from fourfold.engines.spark.engine import run_on_spark

        return run_on_spark(job, data)
    with loading(job, data) as loaded:
        return finish(loaded)
