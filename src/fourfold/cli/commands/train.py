"""`fourfold train`."""

import os
import pickle
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, Literal

from fourfold.api.options import check_options, check_wishes
from fourfold.api.train import require_scikit_learn
from fourfold.api.train.cuts import check_request
from fourfold.api.train.result import Training
from fourfold.cli import flags
from fourfold.cli.flags import COLUMNS, OUTPUT, TASK, THRESHOLD, option
from fourfold.cli.output import check_outputs, deliver, refusing, tell_written, write
from fourfold.messages import InputError, Voice, printable
from fourfold.messages import training as say
from fourfold.views.files import replacing
from fourfold.views.spreadsheet import write_csv

Truth = Annotated[str | None, option(COLUMNS, "The labels. Found by its usual names if left out.", "COL")]
Messages = Annotated[str | None, option(COLUMNS, "Learn from this column of messages alone.", "COL")]
Features = Annotated[
    list[str] | None, option(COLUMNS, "Learn from these columns, not all. Repeats, and takes `*`.", "COL", "--feature")
]
Ignored = Annotated[
    list[str] | None, option(COLUMNS, "Do not learn from these columns. Repeats, and takes `*`.", "COL", "--ignore")
]
Test = Annotated[list[str] | None, option(TASK, "Test on this file, not on a fifth of the rows.", "FILE")]
Missing = Annotated[
    Literal["error", "drop"], option(TASK, "Rows without a label or cluster: error (default) or drop.", "HOW")
]
Threshold = Annotated[
    str | None, option(THRESHOLD, "A metric (f1 by default), a limit such as 'recall>=0.95', or a number.", "GOAL")
]
CostFp = Annotated[str | None, option(THRESHOLD, "Cost of a false positive.", "NUMBER")]
CostFn = Annotated[str | None, option(THRESHOLD, "Cost of a false negative.", "NUMBER")]
Seed = Annotated[int, option(TASK, "Seed of the splits, the model and any resampling.", "0")]
Predictions = Annotated[Path | None, option(OUTPUT, "Write the test rows' labels and scores.", "FILE.csv")]
Model = Annotated[Path | None, option(OUTPUT, "Write the model, with its threshold, as a pickle.", "FILE.pkl")]

_PLAIN_LABEL = re.compile(r"-?[0-9]+|\w[\w .-]*")


def command(
    files: flags.Files,
    truth: Truth = None,
    text: Messages = None,
    features: Features = None,
    ignored: Ignored = None,
    cluster: flags.Cluster = None,
    positive: flags.Positive = None,
    classes: flags.Classes = None,
    test: Test = None,
    missing: Missing = "error",
    seed: Seed = 0,
    threshold: Threshold = None,
    smooth: flags.Smooth = False,
    cost_fp: CostFp = None,
    cost_fn: CostFn = None,
    metrics: flags.Metrics = None,
    intervals: flags.Intervals = "auto",
    level: flags.Level = 0.95,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    no_header: flags.NoHeader = False,
    separator: flags.Separator = None,
    decimal: flags.Decimal = None,
    quotes: flags.Quotes = None,
    labels: flags.Labels = "auto",
    save_predictions: Predictions = None,
    save_model: Model = None,
    as_json: flags.Json = False,
    outputs: flags.Outputs = None,
    lang: flags.Lang = "en",
) -> None:
    """Train a model on labelled messages or a table, choose its threshold, and evaluate it on rows it never saw.

    Example: `fourfold train messages.tsv --truth label --text message --positive spam`
    """
    with refusing(lang) as voice:
        require_scikit_learn()
        from fourfold.api.train.files import Source, train_on_files

        if save_predictions is not None and save_predictions.suffix.lower() != ".csv":
            raise InputError(say.PREDICTIONS_ARE_CSV(path=str(save_predictions)))
        if threshold is None and cost_fp is None and cost_fn is None:
            threshold = "f1"
        request = check_request(flags.threshold_request(threshold, None, smooth, cost_fp, cost_fn))
        reading = flags.file_options(encoding, sheet, no_header, separator, decimal, quotes)
        with _progress(voice) as progress:
            result = train_on_files(
                Source(files, test, truth, text, features or (), ignored or (), cluster, missing, labels, reading),
                check_wishes(positive, flags.class_list(classes)),
                request,
                check_options(metrics, intervals, level, seed, lang),
                lambda inputs: check_outputs(outputs, inputs, save_predictions, save_model),
                progress,
            )
        deliver(result, voice, as_json, None)
        if save_model is not None:
            with replacing(save_model) as temporary:
                temporary.write_bytes(pickle.dumps(result.model))
            tell_written(save_model, voice)
        if save_predictions is not None:
            with replacing(save_predictions) as temporary:
                write_csv(result.predictions, temporary)
            print(voice(say.WROTE_PREDICTIONS(path=str(save_predictions))), file=sys.stderr)
            print(f"  {printable(_same_matrix(result, save_predictions, labels))}", file=sys.stderr)
        for path in outputs or ():
            write(result.saved_as(path), path, voice)


def _same_matrix(result: Training, path: Path, labels: str) -> str:
    """The command that finds the printed matrix again in the saved predictions."""
    evaluation = result.evaluation
    words = ["fourfold", "evaluate", os.path.join(".", path) if str(path).startswith("-") else str(path)]
    if evaluation.threshold is None:
        words += ["--truth", "truth", "--pred", "pred"]
    elif all(_PLAIN_LABEL.fullmatch(str(label)) for label in set(result.predictions["truth"]) | {evaluation.positive}):
        words += ["--truth", "truth", "--positive", str(evaluation.positive)]
    else:
        # A label such as "+" or "=x" is saved behind an apostrophe, so that no spreadsheet runs it.
        words += ["--truth", "is_positive"]
    if evaluation.threshold is not None:
        words += ["--score", "score", "--threshold", evaluation.threshold.text]
    words += ["--cluster", "cluster"] if "cluster" in result.predictions.columns else []
    return shlex.join([*words, *(["--labels", "exact"] if labels == "exact" else [])])


@contextmanager
def _progress(voice: Voice) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line for each model in a log."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, live = bar.add_task(voice(say.READING), total=None), sys.stderr.isatty()

    def tell(done: int, total: int) -> None:
        doing = voice(say.FITTING(number=min(done + 1, total), total=total))
        bar.update(task, completed=done, total=total, description=doing)
        if not live and done < total:
            print(doing, file=sys.stderr, flush=True)

    with bar if live else nullcontext():
        yield tell
