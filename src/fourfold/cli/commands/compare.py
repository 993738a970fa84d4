"""`fourfold compare`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from fourfold.api.compare import compare
from fourfold.api.comparison import Comparison
from fourfold.cli import flags
from fourfold.cli.flags import COLUMNS, OUTPUT, option
from fourfold.cli.output import check_outputs, deliver, exit_by, refusing, write
from fourfold.messages import InputError
from fourfold.messages.command import CHANGED_ROWS_NEED_ID
from fourfold.results.table import Table

Pred = Annotated[list[str] | None, option(COLUMNS, "A model's predicted labels. Repeat it for each model.", "COL")]
Score = Annotated[
    list[str] | None,
    option(COLUMNS, "A model's scores, or with `*` its column for each class. Repeat it for each model.", "COL"),
]
Names = Annotated[str | None, option(COLUMNS, "What to call the models, in order, with commas between.", "A,B")]
Baseline = Annotated[str | None, option(COLUMNS, "The model to compare with. By default the first.", "NAME")]
ChangedRows = Annotated[Path | None, option(OUTPUT, "Write every fixed and broken row to this CSV file.", "FILE")]


def command(
    files: flags.Files,
    truth: flags.Truth = None,
    pred: Pred = None,
    score: Score = None,
    logits: flags.Logits = None,
    id: flags.Id = None,
    names: Names = None,
    baseline: Baseline = None,
    weight: flags.Weight = None,
    count: flags.Count = None,
    cluster: flags.Cluster = None,
    by: flags.By = None,
    positive: flags.Positive = None,
    classes: flags.Classes = None,
    task: flags.Task = None,
    missing: flags.Missing = "error",
    prevalence: flags.Prevalence = None,
    threshold: flags.Threshold = None,
    guarantee: flags.Guarantee = None,
    smooth: flags.Smooth = False,
    cost_fp: flags.CostFp = None,
    cost_fn: flags.CostFn = None,
    metrics: flags.Metrics = None,
    intervals: flags.Intervals = "auto",
    level: flags.Level = 0.95,
    seed: flags.Seed = 0,
    require: flags.Require = None,
    inconclusive: flags.Inconclusive = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    no_header: flags.NoHeader = False,
    separator: flags.Separator = None,
    decimal: flags.Decimal = None,
    quotes: flags.Quotes = None,
    labels: flags.Labels = "auto",
    as_json: flags.Json = False,
    outputs: flags.Outputs = None,
    changed_rows: ChangedRows = None,
    lang: flags.Lang = "en",
) -> None:
    """Tell whether a model is better than the first, with a paired test for every metric.

    One file: `fourfold compare preds.csv --truth label --score old --score new`

    A file for each model: `fourfold compare old.csv new.csv --id id --truth label --score p`
    """
    with refusing(lang) as voice:
        check_outputs(outputs, files, changed_rows)
        if changed_rows is not None and id is None:
            raise InputError(CHANGED_ROWS_NEED_ID())
        comparison = compare(
            truth,
            pred,
            score=score,
            logits=logits,
            data=files,
            id=id,
            names=flags.class_list(names),
            baseline=baseline,
            positive=positive,
            classes=flags.class_list(classes),
            task=task,
            threshold=flags.threshold_request(threshold, guarantee, smooth, cost_fp, cost_fn),
            weight=weight,
            count=count,
            cluster=cluster,
            by=by,
            prevalence=prevalence,
            metrics=metrics,
            require=require,
            inconclusive=inconclusive,
            missing=missing,
            intervals=intervals,
            level=level,
            seed=seed,
            lang=lang,
            labels=labels,
            **flags.file_options(encoding, sheet, no_header, separator, decimal, quotes),
        )
        deliver(comparison, voice, as_json, outputs)
        if changed_rows is not None:
            write(_ChangedRows(comparison), changed_rows, voice)
        exit_by(comparison.gate)


@dataclass(frozen=True, slots=True)
class _ChangedRows:
    """What `save` needs to write them as CSV."""

    comparison: Comparison

    @property
    def input_paths(self) -> tuple[Any, ...]:
        return self.comparison.input_paths

    def table(self) -> Table:
        return self.comparison.changed_rows()
