"""Populations of scores whose true metrics are known, for the simulations."""

import numpy as np
from scipy import special, stats

import fourfold as ff


def hard_tenth(u):
    """One positive in ten looks like a negative."""
    return np.where(
        u < 0.1, special.ndtri(np.minimum(u, 0.1) / 0.1), 3.5 + special.ndtri(np.maximum(u - 0.1, 1e-12) / 0.9)
    )


def normal(mean, deviation=1):
    return lambda u: mean + deviation * special.ndtri(u)


# Each shape: the quantile functions of negatives and positives, and the slope and centre that make log odds of them.
SHAPES = {
    "weak": (normal(0), normal(0.75), 0.75, 0.375),
    "good": (normal(0), normal(1.75), 1.75, 0.875),
    "excellent": (normal(0), normal(3.3), 3.3, 1.65),
    "wide positives": (normal(0), normal(2.5, 2), 1.5, 1.3),
    "hard tenth": (normal(0), hard_tenth, 2.5, 1.9),
    "skewed": (lambda u: -np.log1p(-u), lambda u: -5 * np.log1p(-u), 0.8, 2),
    "five grades": (
        lambda u: np.clip(np.round(normal(0)(u)), -1, 3),
        lambda u: np.clip(np.round(normal(1.6)(u)), -1, 3),
        1.4,
        0.8,
    ),
}


def scores(shape, truth, u, share):
    """Probabilities for rows at quantile `u` of their class."""
    negative, positive, slope, centre = SHAPES[shape]
    return special.expit(slope * (np.where(truth, positive(u), negative(u)) - centre) + special.logit(share))


def population(shape, share, points=100_000):
    """An evaluation of the whole population, as evenly spaced quantiles of each class."""
    truth, u = np.repeat([False, True], points), np.tile((np.arange(points) + 0.5) / points, 2)
    return ff.evaluate(
        truth, score=scores(shape, truth, u, share), weight=np.where(truth, share, 1 - share), intervals="none"
    )


def uniforms(random, size, cluster=None, correlation=0.5):
    """Uniform draws, which are alike within a cluster."""
    if cluster is None:
        return random.uniform(1e-12, 1 - 1e-12, size)
    shared = random.normal(size=(cluster.max() + 1, *np.shape(np.empty(size))[1:]))[cluster]
    return special.ndtr(np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * random.normal(size=size))


def design_of(name, random, runs, rows):
    """The `by`, and any `weight` or `cluster`, of many samples laid end to end."""
    given = {"by": np.repeat(np.arange(runs), rows)}
    if name == "weighted":
        given["weight"] = random.lognormal(0, 0.8, runs * rows)
    if name == "clustered":
        # Clusters have five rows on average, and never span samples.
        given["cluster"] = np.cumsum((random.random(runs * rows) < 0.2) | (np.arange(runs * rows) % rows == 0))
    return given


def binary_samples(shape, share, design, runs, rows, random):
    given = design_of(design, random, runs, rows)
    drawn = share
    if design == "downsampled":  # One negative in five is kept, at five times the weight.
        drawn = share / (share + (1 - share) / 5)
    truth = uniforms(random, runs * rows, given.get("cluster"), 0.3) < drawn
    if design == "downsampled":
        given["weight"] = np.where(truth, 1.0, 5.0)
    return {
        "truth": truth,
        "score": scores(shape, truth, uniforms(random, runs * rows, given.get("cluster")), share),
        **given,
    }


def class_samples(shares, skill, multilabel, design, runs, rows, random):
    given, size = design_of(design, random, runs, rows), runs * rows
    noise = stats.norm.ppf(uniforms(random, (size, len(shares)), given.get("cluster")))
    if multilabel:
        truth = uniforms(random, size, given.get("cluster"), 0.3)[:, None] * 0.5 + random.random(noise.shape) * 0.5
        truth = truth < np.sqrt(shares / 2)
        score = special.expit(skill * (noise + skill * (truth - 0.5)) + special.logit(shares))
        return {"truth": truth, "score": score, "task": "multilabel", **given}
    truth = np.searchsorted(np.cumsum(shares)[:-1], uniforms(random, size, given.get("cluster"), 0.3))
    logits = skill * (noise + skill * (truth[:, None] == np.arange(len(shares)))) + np.log(shares)
    return {"truth": truth, "score": special.softmax(logits, axis=1), **given}


def fewest_effective(sample):
    """For each run, the effective number of rows of its rarest class: Kish's, over clusters where there are any."""
    truth, run = sample["truth"], sample["by"]
    members = truth.T if truth.ndim == 2 else [truth == label for label in np.unique(truth)]
    unit = sample.get("cluster", np.arange(len(run)))
    run_of_unit = np.zeros(unit.max() + 1, int)
    run_of_unit[unit] = run
    sizes = []
    for member in members:
        mass = np.bincount(unit, member * sample.get("weight", 1.0))
        sizes.append(np.bincount(run_of_unit, mass) ** 2 / np.maximum(np.bincount(run_of_unit, mass**2), 1e-300))
    return np.min(sizes, axis=0)
