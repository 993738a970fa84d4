"""`fourfold explain`."""

from typing import Annotated, Any

import typer

from fourfold.api.evaluate import evaluate
from fourfold.api.evaluation import Evaluation
from fourfold.api.typed import from_counts, from_matrix
from fourfold.cli import flags
from fourfold.cli.matrix import parse_matrix
from fourfold.cli.output import check_outputs, deliver, refusing
from fourfold.messages import InputError, Voice
from fourfold.messages import explain as say

_TYPED = "Counts, instead of a file"


def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Predictions, as for evaluate.")
    ] = None,
    cls: Annotated[
        str | None, flags.option(flags.TASK, "The class to explain: the positive, or the first.", "LABEL", "--class")
    ] = None,
    matrix: Annotated[str | None, flags.option(_TYPED, "Rows are true classes: '9 1; 2 8'.", "ROWS")] = None,
    tp: Annotated[int | None, flags.option(_TYPED, "True positives.", "N")] = None,
    fp: Annotated[int | None, flags.option(_TYPED, "False positives.", "N")] = None,
    fn: Annotated[int | None, flags.option(_TYPED, "False negatives.", "N")] = None,
    tn: Annotated[int | None, flags.option(_TYPED, "True negatives.", "N")] = None,
    truth: flags.Truth = None,
    pred: flags.Pred = None,
    score: flags.Score = None,
    logits: flags.Logits = None,
    weight: flags.Weight = None,
    count: flags.Count = None,
    cluster: flags.Cluster = None,
    positive: flags.Positive = None,
    classes: flags.Classes = None,
    task: flags.Task = None,
    missing: flags.Missing = "error",
    prevalence: flags.Prevalence = None,
    threshold: flags.Threshold = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    no_header: flags.NoHeader = False,
    separator: flags.Separator = None,
    decimal: flags.Decimal = None,
    quotes: flags.Quotes = None,
    labels: flags.Labels = "auto",
    as_json: flags.Json = False,
    outputs: flags.Outputs = None,
    lang: flags.Lang = "en",
) -> None:
    """Work through TP, FP, FN, TN and each metric with your own numbers, from a file, a matrix or four counts.

    Example: `fourfold explain --matrix '9 1 0; 1 15 3; 5 0 24' --classes A,B,C --class A`
    """
    with refusing(lang) as voice:
        check_outputs(outputs, files or ())
        counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
        if [bool(files), matrix is not None, any(one is not None for one in counts.values())].count(True) != 1:
            raise InputError(say.ONE_SOURCE())
        names, shared = flags.class_list(classes), dict[str, Any](prevalence=prevalence, lang=lang)
        of_rows = dict[str, Any](truth=truth, pred=pred, score=score, logits=logits, weight=weight, count=count)
        of_rows |= {"cluster": cluster, "task": task, "threshold": threshold}
        if files:
            evaluation = evaluate(
                data=files,
                positive=positive,
                classes=names,
                missing=missing,
                labels=labels,
                **of_rows,
                **shared,
                **flags.file_options(encoding, sheet, no_header, separator, decimal, quotes),
            )
        elif unusable := [f"--{name}" for name, value in of_rows.items() if value is not None]:
            raise InputError(say.NEEDS_A_FILE(flags=unusable))
        elif matrix is not None:
            evaluation = _of_matrix(parse_matrix(matrix), names, positive, shared)
        else:
            evaluation = _of_counts(counts, names, positive, Voice() if as_json else voice, shared)
        deliver(evaluation.explain(cls), voice, as_json, outputs)


def _of_matrix(
    rows: list[list[int]], names: list[str] | None, positive: str | None, options: dict[str, Any]
) -> Evaluation:
    numbers = {str(number): number for number in range(0 if names else len(rows))}
    return from_matrix(rows, classes=names, positive=numbers.get(positive or "", positive), **options)


def _of_counts(
    counts: dict[str, Any], names: list[str] | None, positive: str | None, voice: Voice, options: dict[str, Any]
) -> Evaluation:
    if absent := [f"--{name}" for name, count in counts.items() if count is None]:
        raise InputError(say.COUNTS_MISSING(flags=absent))
    names = names or [voice(say.NEGATIVE), positive or voice(say.POSITIVE)]
    if len(names) != 2 or positive not in (None, names[1]):
        raise InputError(say.COUNTS_AND_CLASSES())
    return from_counts(**counts, classes=names, **options)
