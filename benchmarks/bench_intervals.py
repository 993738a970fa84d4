"""A full evaluation with every default interval."""

import polars as pl
import rapidstats
from harness import at_most, best_time, binary_rows, duration, race

import fourfold as ff


def main():
    truth, score = binary_rows(100_000)
    labels, scores, flagged = pl.Series(truth.astype(bool)), pl.Series(score), pl.Series(score >= 0.5)

    def bootstrap():
        resampler = rapidstats.Bootstrap(iterations=1000, seed=0)
        resampler.confusion_matrix(labels, flagged)
        return resampler.roc_auc(labels, scores)[1]

    def ours():
        return ff.evaluate(truth, score=score).to_dict()["metrics"]["roc_auc"]["value"]

    race("Everything with intervals, 100k", ours, {"rapidstats": bootstrap}, 100, tolerance=1e-3)

    truth, score = binary_rows(10_000_000)
    bare, full = (
        best_time(lambda how=how: ff.evaluate(truth, score=score, intervals=how).to_dict(), 3)[0]
        for how in ("none", "auto")
    )
    at_most(
        "Everything, 10M: with intervals over without",
        full / bare,
        3,
        detail=f"{duration(full)} against {duration(bare)}",
    )
