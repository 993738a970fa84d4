"""The whole command on CSV files, class probabilities, groups and many classes."""

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
from harness import at_most, best_time, binary_rows, class_probabilities, class_rows, duration, race, run_python
from sklearn import metrics as sklearn

import fourfold as ff
from fourfold import parallel

SCRIPT = """
import sys
import numpy as np, pandas as pd
from sklearn import metrics
frame = pd.read_csv(sys.argv[1])
truth, score = frame["label"], frame["score"]
precision, recall, thresholds = metrics.precision_recall_curve(truth, score)
pred = score >= thresholds[np.nanargmax((2 * precision * recall / (precision + recall))[:-1])]
print(metrics.confusion_matrix(truth, pred), metrics.accuracy_score(truth, pred), file=open(sys.argv[2], "w"))
print(metrics.precision_recall_fscore_support(truth, pred, average="binary")[2], metrics.roc_auc_score(truth, score))
"""
MANY_CLASSES = """
import numpy as np, fourfold as ff
random = np.random.default_rng(0)
truth = random.integers(100_000, size=1_000_000)
str(ff.evaluate(truth, np.where(random.random(len(truth)) < 0.8, truth, random.integers(100_000, size=len(truth)))))
"""


def command(folder, rows, at_least):
    path = folder / "scores.csv"
    pl.DataFrame(dict(zip(("label", "score"), binary_rows(rows), strict=True))).write_csv(path)

    def ours():
        found = json.loads(run_python("-m", "fourfold", "evaluate", path, "--threshold", "f1", "--json")[2])["metrics"]
        return found["f1"]["value"], found["roc_auc"]["value"]

    def script():
        return [*map(float, run_python("-c", SCRIPT, path, folder / "matrix.txt")[2].split())]

    race(f"Command, --threshold f1, CSV of {rows:,} rows", ours, {"pandas and scikit-learn": script}, at_least)


def probabilities():
    truth, _ = class_rows(1_000_000, 10)
    chances = class_probabilities(truth, 10)
    race(
        "Macro one-against-rest AUC, 1M rows, 10 classes",
        lambda: ff.evaluate(truth, score=chances, intervals="none")["roc_auc_macro"],
        {"scikit-learn": lambda: sklearn.roc_auc_score(truth, chances, multi_class="ovr")},
        50,
    )
    columns = np.ascontiguousarray(chances.T)
    reading = best_time(lambda: ff.evaluate(truth, score=chances, intervals="none"))[0]
    sorting = best_time(lambda: parallel.each(lambda column: np.sort(column)[0], columns, columns.size))[0]
    print(f"Checking and copying those scores takes {duration(reading)}, and bare sorts of them {duration(sorting)}.")
    for rows, classes in ((1_000_000, 10), (50_000, 1000)):
        truth, _ = class_rows(rows, classes)
        call = partial(ff.evaluate, truth, score=class_probabilities(truth, classes))
        full, bare = (best_time(lambda how=how, call=call: call(intervals=how).report())[0] for how in ("auto", "none"))
        print(f"Every metric, {rows:,} by {classes:,} scores: {duration(full)}, or {duration(bare)} without intervals.")


def grouped(rows, groups):
    truth, score = binary_rows(rows)
    return pd.DataFrame({"label": truth, "score": score, "group": np.random.default_rng(1).integers(groups, size=rows)})


def by_group(frame):
    return ff.evaluate("label", score="score", by="group", data=frame).groups


def groups():
    frame = grouped(1_000_000, 10_000)

    def of_group(part):
        truth, pred = part["label"], part["score"] >= 0.5
        rates = sklearn.precision_recall_fscore_support(truth, pred, average="binary")[:3]
        return (*rates, sklearn.accuracy_score(truth, pred), sklearn.roc_auc_score(truth, part["score"]))

    def ours():
        table = by_group(frame)
        return np.array([table[name] for name in ("precision", "recall", "f1", "accuracy", "roc_auc")]).T[
            np.argsort(table["group"])
        ]

    race(
        "10,000 groups, 1M rows, with intervals",
        ours,
        {"pandas groupby": lambda: frame.groupby("group").apply(of_group).tolist()},
        100,
    )


def tenfold(work, make, call):
    small, large = (best_time(lambda given=given: call(given))[0] for given in map(make, (1, 10)))
    at_most(f"Ten times the {work}", large / small, 15, detail=f"{duration(large)} against {duration(small)}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        command(Path(folder), 1000, 2)
        command(Path(folder), 10_000_000, 5)
    probabilities()
    groups()
    at_most("100,000 classes, 1M rows: peak memory", run_python("-c", MANY_CLASSES)[1], 500, " MB")
    tenfold(
        "rows, 100,000 classes",
        lambda times: class_rows(times * 1_000_000, 100_000),
        lambda sides: ff.evaluate(*sides).report(),
    )
    tenfold("groups and rows", lambda times: grouped(times * 1_000_000, times * 10_000), by_group)
    programs = ("import numpy", "import fourfold", "import fourfold; fourfold.evaluate")
    numpy, bare, ready = (best_time(lambda code=code: run_python("-c", code))[0] for code in programs)
    at_most("Import, over NumPy's", bare / numpy, 1.5, detail=f"{duration(bare)} against {duration(numpy)}")
    print(f"Modules load on first use: NumPy and all that `evaluate` needs take {ready / numpy:.1f}x NumPy alone.")
