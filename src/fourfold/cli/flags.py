"""The options that subcommands share, and what they become in Python."""

import csv
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from fourfold.messages import InputError
from fourfold.messages import command as say
from fourfold.thresholds.choice import Request, as_request
from fourfold.thresholds.goals import NUMBER, Cost, Goal

COLUMNS, TASK, THRESHOLD, STATISTICS, FILES, OUTPUT = (
    "Columns",
    "Task",
    "Threshold",
    "Statistics",
    "Reading files",
    "Output",
)
GATE = "Gate"


def option(panel: str, text: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


Files = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...", help="CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx; a glob; or - for standard input."
    ),
]
Truth = Annotated[list[str] | None, option(COLUMNS, "True labels. Found by its usual names if left out.", "COL")]
Pred = Annotated[list[str] | None, option(COLUMNS, "Predicted labels.", "COL")]
Score = Annotated[list[str] | None, option(COLUMNS, "Scores; repeat it, or use `*`, for one column per class.", "COL")]
Logits = Annotated[list[str] | None, option(COLUMNS, "Like --score, for log odds.", "COL")]
Weight = Annotated[str | None, option(COLUMNS, "Sampling weights.", "COL")]
Count = Annotated[str | None, option(COLUMNS, "How many rows each row stands for.", "COL")]
Cluster = Annotated[str | None, option(COLUMNS, "Rows that belong together, such as one customer's.", "COL")]
By = Annotated[list[str] | None, option(COLUMNS, "Report these groups apart. Repeats.", "COL")]
Id = Annotated[str | None, option(COLUMNS, "Row IDs, to list rows by and to pair separate files.", "COL", "--id")]

Positive = Annotated[str | None, option(TASK, "The positive class; among many, that one against the rest.", "LABEL")]
Classes = Annotated[str | None, option(TASK, "All classes in order, with commas between.", "A,B,C")]
Task = Annotated[
    Literal["binary", "multiclass", "multilabel"] | None, option(TASK, "binary, multiclass or multilabel.", "TASK")
]
Missing = Annotated[
    Literal["error", "drop", "wrong"],
    option(TASK, "Empty cells: error (default), drop the row, or count a blank prediction as wrong.", "HOW"),
]
Prevalence = Annotated[float | None, option(TASK, "Report as if positives had this share.", "SHARE")]

Threshold = Annotated[
    str | None,
    option(
        THRESHOLD, "A number, a metric such as f1, or a limit: 'recall>=0.95', 'fpr<=0.01', 'flagged<=300'.", "GOAL"
    ),
]
Guarantee = Annotated[float | None, option(THRESHOLD, "Meet the limit on the population with this confidence.", "0.95")]
Smooth = Annotated[bool, option(THRESHOLD, "Choose from smoothed scores, which suits small samples.", None, "--smooth")]
CostFp = Annotated[str | None, option(THRESHOLD, "Cost of a false positive: a number or a column.", "COST")]
CostFn = Annotated[str | None, option(THRESHOLD, "Cost of a false negative: a number or a column.", "COST")]

Metrics = Annotated[
    list[str] | None, option(STATISTICS, "One more metric, such as f2 or top_5_accuracy. Repeats.", "NAME", "--metric")
]
Intervals = Annotated[
    Literal["auto", "classic", "bootstrap", "none"],
    option(STATISTICS, "auto (default), classic (as R prints them), bootstrap or none.", "KIND"),
]
Level = Annotated[float, option(STATISTICS, "Confidence of the intervals.", "0.95")]
Seed = Annotated[int, option(STATISTICS, "Seed of any resampling.", "0")]

Require = Annotated[
    list[str] | None,
    option(
        GATE,
        "Exit with 1 if this fails and 3 if the rows cannot tell: `'recall>=0.9'`, `'recall[cat]>=0.9'`, "
        "`'recall>=0.9 per group'`, or in compare `'delta_f1>=-0.01'`. Repeats.",
        "LIMIT",
    ),
]
Inconclusive = Annotated[
    Literal["fail", "pass"] | None, option(GATE, "Count an inconclusive requirement as fail or pass.", "HOW")
]

Encoding = Annotated[str | None, option(FILES, "The text encoding, such as cp949.", "NAME")]
Sheet = Annotated[str | None, option(FILES, "The sheet of a workbook.", "NAME")]
NoHeader = Annotated[bool, option(FILES, "The first row is data; columns are 1, 2, ...", None, "--no-header")]
Separator = Annotated[str | None, option(FILES, "What stands between columns.", "CHAR")]
Decimal = Annotated[str | None, option(FILES, "The decimal mark: . or ,", "CHAR")]
Quotes = Annotated[
    Literal["csv", "plain"] | None, option(FILES, "Quotes wrap cells (csv), or are ordinary text (plain).", "HOW")
]
Labels = Annotated[
    Literal["auto", "merge", "exact"],
    option(FILES, "Spellings such as Spam and spam: merge them, or keep them exact.", "HOW"),
]

Json = Annotated[bool, option(OUTPUT, "Print JSON instead of the report.", None, "--json")]
Outputs = Annotated[
    list[Path] | None,
    option(
        OUTPUT, "Also write a file: .html, .json, .csv, .md, .png, .svg or .pdf. Repeats.", "FILE", "-o", "--output"
    ),
]
Lang = Annotated[Literal["en", "ko"], option(OUTPUT, "Language: en or ko.", "LANG")]


def class_list(classes: str | None) -> list[str] | None:
    """A comma list, where a label that holds a comma is quoted as in CSV."""
    return None if classes is None else [name.strip() for name in next(csv.reader([classes], skipinitialspace=True))]


def threshold_request(
    threshold: str | None, guarantee: float | None, smooth: bool, cost_fp: str | None, cost_fn: str | None
) -> Request | None:
    if cost_fp is not None or cost_fn is not None:
        if threshold is not None or guarantee is not None or smooth:
            raise InputError(say.COSTS_AND_THRESHOLD())
        costs = (
            1.0 if cost is None else float(cost) if re.fullmatch(NUMBER, cost) else cost for cost in (cost_fp, cost_fn)
        )
        return Cost(*costs)
    request = as_request(threshold)
    if guarantee is None and not smooth:
        return request
    if not isinstance(request, Goal):
        raise InputError(say.NEEDS_A_GOAL())
    return Goal(request.text, guarantee, smooth)


def file_options(
    encoding: str | None,
    sheet: str | None,
    no_header: bool,
    separator: str | None,
    decimal: str | None,
    quotes: str | None,
) -> dict[str, Any]:
    return {
        "encoding": encoding,
        "sheet": sheet,
        "header": not no_header,
        "separator": separator,
        "decimal": decimal,
        "quotes": quotes,
    }
