"""Slow, obvious versions of what fourfold computes quickly."""

from fractions import Fraction

import numpy as np


def ones_if_none(weight, size):
    return np.ones(size) if weight is None else np.asarray(weight, float)


def counts(truth, flagged, weight=None):
    truth, flagged, weight = np.asarray(truth, bool), np.asarray(flagged, bool), ones_if_none(weight, len(truth))
    cells = {"tp": truth & flagged, "fp": ~truth & flagged, "fn": truth & ~flagged, "tn": ~truth & ~flagged}
    return {name: weight[rows].sum() for name, rows in cells.items()}


def auc(truth, score, weight=None):
    """Compare every positive with every negative."""
    truth, weight = np.asarray(truth, bool), ones_if_none(weight, len(truth))
    high, low = score[truth][:, None], score[~truth][None, :]
    pairs = weight[truth][:, None] * weight[~truth][None, :]
    return (pairs * ((high > low) + (high == low) / 2)).sum() / pairs.sum()


def average_precision(truth, score, weight=None):
    truth, weight = np.asarray(truth, bool), ones_if_none(weight, len(truth))
    precisions = [weight[truth & (score >= own)].sum() / weight[score >= own].sum() for own in score[truth]]
    return np.average(precisions, weights=weight[truth])


def every_threshold(truth, score):
    """Each candidate threshold, descending, with its counts as exact fractions."""
    for threshold in [np.inf, *sorted(set(score.tolist()), reverse=True)]:
        yield threshold, {name: Fraction(int(count)) for name, count in counts(truth, score >= threshold).items()}


def rows(seed, size, share=0.4, digits=None):
    """Seeded labels with both classes, and probabilities; rounding to `digits` makes ties."""
    random = np.random.default_rng(seed)
    truth = (random.random(size) < share).astype(int)
    truth[:2] = 0, 1
    score = 1 / (1 + np.exp(0.8 - 1.6 * truth - random.normal(size=size)))
    return truth, score if digits is None else score.round(digits)


def limits(metrics):
    """The numbers of a JSON block of metrics, flat, with NaN for null."""
    fields = ("value", "low", "high", "se")
    return {
        (name, key): np.nan if found[key] is None else found[key] for name, found in metrics.items() for key in fields
    }
