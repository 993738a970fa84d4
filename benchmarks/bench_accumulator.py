"""Batches from a training loop."""

import numpy as np
from harness import at_most, binary_rows, class_rows, race, traced_peak
from sklearn.metrics import roc_auc_score

import fourfold as ff

UPDATES, SIZE = 10_000, 256


def in_batches(*columns):
    return list(zip(*(np.split(column, UPDATES) for column in columns), strict=True))


def main():
    batches = in_batches(*binary_rows(UPDATES * SIZE))

    def ours():
        accumulator = ff.Accumulator()
        for truth, score in batches:
            accumulator.update(truth, score=score)
        return accumulator.result(intervals="none")["auc"].value

    def from_a_list():
        truths, scores = [], []
        for truth, score in batches:
            truths.append(truth)
            scores.append(score)
        return roc_auc_score(np.concatenate(truths), np.concatenate(scores))

    race("10,000 updates of 256 rows, then AUC", ours, {"scikit-learn": from_a_list}, 2)

    labels = in_batches(*class_rows(UPDATES * SIZE, 10))

    def count_labels():
        accumulator = ff.Accumulator()
        for truth, pred in labels:
            accumulator.update(truth, pred)

    at_most("10,000 updates of labels: peak memory", traced_peak(count_labels) / 1e6, 2, " MB")
