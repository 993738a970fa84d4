"""How often comparisons and gates are wrong, and how often they find a real difference. Prints Markdown tables.

    python benchmarks/simulate_comparisons.py [tests] [points] [gate] [--scale 0.2]

Each model's score is normal within each class, shifted by its `skill` for positives, and then made a calibrated
probability. The two models share most of their noise.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from scipy.special import expit, logit, ndtr

import fourfold as ff

METRICS = {"roc_auc": "AUC", "average_precision": "AP", "f1": "F1", "accuracy": "Accuracy", "log_loss": "Log loss"}
GATED = ("recall", "f1", "roc_auc")
ROC_POINTS = ("recall_at_specificity_0.9", "specificity_at_recall_0.9")
SKILL = 1.5
MOST_WRONG, MOST_POWER_LOST = 0.065, 0.05
DRAWS = 300
missed = []


@dataclass(frozen=True)
class World:
    """`gain` is the new model's extra skill in the test of power."""

    name: str
    rows: int
    gain: float
    share: float = 0.3
    correlation: float = 0.7
    cluster_size: int = 1
    threshold: str | None = None

    def draw(self, random, gain=0.0):
        """The truth, both models' probabilities, and each row's cluster."""
        cluster = np.arange(self.rows) // self.cluster_size

        def noise():
            # Half of any noise is the cluster's, including that which sets the models apart.
            return (random.normal(size=cluster[-1] + 1)[cluster] + random.normal(size=self.rows)) / np.sqrt(2)

        truth, shared = ndtr(noise()) < self.share, np.sqrt(self.correlation) * noise()
        scores = [
            expit(
                skill * (skill * truth + shared + np.sqrt(1 - self.correlation) * noise() - skill / 2)
                + logit(self.share)
            )
            for skill in (SKILL, SKILL + gain)
        ]
        return truth, scores, cluster

    def compare(self, truth, scores, cluster):
        return ff.compare(
            truth,
            score=dict(zip(("old", "new"), scores, strict=True)),
            cluster=cluster if self.cluster_size > 1 else None,
            threshold=self.threshold,
        )

    @property
    def metrics(self):
        """A threshold changes no metric of the scores alone."""
        return ["f1", "accuracy"] if self.threshold else list(METRICS)


WORLDS = [
    World("100 rows", 100, 0.55),
    World("100 rows, correlation 0.95", 100, 0.3, correlation=0.95),
    World("100 rows, 15% positive", 100, 0.7, share=0.15),
    World("1,000 rows", 1000, 0.18),
    World("20 clusters of 5", 100, 0.8, cluster_size=5),
    World("50 clusters of 10", 500, 0.45, cluster_size=10),
    World("100 rows, tuned for F1", 100, 0.7, threshold="f1"),
    World("400 rows, tuned for F1", 400, 0.35, threshold="f1"),
]


def resampled_metrics(truth, score, weights, tuned):
    """Each metric under each row of `weights`, straight from its definition. Scores have no ties."""
    order = np.argsort(-score)
    truth, score, weights = truth[order], score[order], weights[:, order]
    tp, fp = (weights * truth).cumsum(axis=1), (weights * ~truth).cumsum(axis=1)
    positives, negatives, total = tp[:, -1], fp[:, -1], weights.sum(axis=1)
    f1 = 2 * tp / (tp + fp + positives[:, None])
    if tuned:
        cut = np.arange(len(weights)), np.nan_to_num(f1).argmax(axis=1)
        found, false = tp[cut], fp[cut]
    else:
        found, false = weights @ (truth & (score >= 0.5)), weights @ (~truth & (score >= 0.5))
    return {
        "roc_auc": (weights * ~truth * tp).sum(axis=1) / (positives * negatives),
        "average_precision": (weights * truth * tp / np.maximum(tp + fp, 1)).sum(axis=1) / positives,
        "f1": 2 * found / (found + false + positives),
        "accuracy": (found + negatives - false) / total,
        "log_loss": weights @ -np.log(np.where(truth, score, 1 - score)) / total,
    }


def bootstrap_p(world, truth, scores, cluster, random):
    """The p-values of a paired percentile bootstrap of clusters, which tunes each resample afresh."""
    clusters = cluster[-1] + 1
    weights = random.multinomial(clusters, np.full(clusters, 1 / clusters), DRAWS)[:, cluster].astype(float)
    with np.errstate(invalid="ignore"):
        old, new = (resampled_metrics(truth, score, weights, world.threshold) for score in scores)
    differences = np.array([new[name] - old[name] for name in world.metrics])
    return 2 * np.minimum((differences < 1e-12).mean(axis=1), (differences > -1e-12).mean(axis=1))


def tested(world, runs, gain, seed):
    """For each run and metric: whether we call the models different, and the bootstrap's p-value."""
    random, resampling, ours, theirs = np.random.default_rng(seed), np.random.default_rng([seed, 1]), [], []
    for _ in range(runs):
        sample = world.draw(random, gain)
        comparison = world.compare(*sample)
        ours.append([comparison[name].verdict != "cannot tell" for name in world.metrics])
        theirs.append(bootstrap_p(world, *sample, resampling))
    return np.array(ours), np.array(theirs)


def size_and_power(seed, runs):
    """Our share of runs called different and the bootstrap's: for equal models, then for a better one."""
    world = WORLDS[seed]
    (wrong, null), (found, p) = tested(world, runs, 0, seed), tested(world, runs // 2, world.gain, seed + 100)
    # Where the bootstrap is wrong too often, it is also tried at the stricter level that keeps it within the limit.
    held = np.minimum(np.quantile(null, MOST_WRONG, axis=0, method="lower"), 0.05)
    return np.mean([wrong, null < 0.05], axis=1), np.mean([found, p < 0.05, p < held], axis=1)


def print_table(title, header, rows):
    print(f"\n{title}\n")
    for cells in (["Sample", *header], [":--", *["--:"] * len(header)], *rows):
        print(f"| {' | '.join(cells)} |", flush=True)


def tests(pool, scale):
    runs, sizes, powers = round(6000 * scale), [], []
    for world, (size, power) in zip(WORLDS, pool.map(size_and_power, range(len(WORLDS)), repeat(runs)), strict=True):
        missed.extend(f"size, {world.name}" for share in size[0] if share > MOST_WRONG)
        missed.extend(f"power, {world.name}" for lost in power[2] - power[0] if lost > MOST_POWER_LOST + 1e-9)
        for rows, shares, form in ((sizes, size, "{:.1f} ({:.1f})"), (powers, power, "{:.0f} ({:.0f}, {:.0f})")):
            cells = {name: form.format(*100 * share) for name, share in zip(world.metrics, shares.T, strict=True)}
            rows.append([world.name, *(cells.get(name, "") for name in METRICS)])
    print_table(f"Equal models called different: percent of {runs:,} runs (bootstrap)", METRICS.values(), sizes)
    print_table(f"Better models found: percent of {runs // 2:,} runs (bootstrap, held)", METRICS.values(), powers)


def points_called_different(seed, runs):
    """For each point of the ROC curve: the share of runs that had a test, and of those that were wrong."""
    world, random, p = WORLDS[seed], np.random.default_rng(seed + 300), []
    for _ in range(runs):
        comparison = world.compare(*world.draw(random))
        p.append([comparison[name].p for name in ROC_POINTS])
    p = np.array(p, float)
    had_test = ~np.isnan(p)
    return had_test.mean(axis=0), (p < 0.05).sum(axis=0) / had_test.sum(axis=0)


def points(pool, scale):
    runs, seeds, rows = round(2000 * scale), range(6), []
    for seed, shares in zip(seeds, pool.map(points_called_different, seeds, repeat(runs)), strict=True):
        missed.extend(f"points, {WORLDS[seed].name}" for wrong in shares[1] if wrong > MOST_WRONG)
        rows.append(
            [WORLDS[seed].name, *(f"{100 * wrong:.1f} ({100 * had:.0f})" for had, wrong in np.transpose(shares))]
        )
    title = f"Equal models called different: percent of the runs with a test (percent of {runs:,} that had one)"
    print_table(title, [f"`{name}`" for name in ROC_POINTS], rows)


def population(world, skill, threshold):
    """A model's true metrics, from the normal distributions of its scores."""
    cut = (logit(threshold) - logit(world.share)) / skill + skill / 2
    tp, fp = world.share * ndtr(skill - cut), (1 - world.share) * ndtr(-cut)
    return {
        "recall": tp / world.share,
        "f1": 2 * tp / (tp + fp + world.share),
        "roc_auc": ndtr(skill / np.sqrt(2)),
    }


def share_passing(seed, runs):
    world, random, passed, gain = WORLDS[seed], np.random.default_rng(seed + 200), [], -0.1
    for _ in range(runs):
        comparison = world.compare(*world.draw(random, gain))
        # The floor lies just above what these models really do at the thresholds that they were given.
        old, new = (
            population(world, skill, model.threshold.value)
            for skill, model in zip((SKILL, SKILL + gain), comparison.models.values(), strict=True)
        )
        floors = [f"{name}>={min(new[name] + 1e-4, 1)}" for name in GATED]
        floors += [f"delta_{name}>={new[name] - old[name] + 1e-4}" for name in GATED]
        passed.append([requirement.passed for requirement in comparison.require(*floors)])
    return np.mean(passed, axis=0)


def gate(pool, scale):
    runs, seeds, rows = round(1000 * scale), (0, 3, 4, 6), []
    for seed, shares in zip(seeds, pool.map(share_passing, seeds, repeat(runs)), strict=True):
        missed.extend(f"gate, {WORLDS[seed].name}" for share in shares if share > MOST_WRONG)
        rows.append([WORLDS[seed].name, *(f"{100 * share:.1f}" for share in shares)])
    header = [f"`{prefix}{name}`" for prefix in ("", "delta_") for name in GATED]
    print_table(f"Models just below a floor that pass: percent of {runs:,} runs", header, rows)


if __name__ == "__main__":
    parts = {"tests": tests, "points": points, "gate": gate}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scale", type=float, default=1, help="run this share of the usual number of runs")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for part in arguments.parts:
            parts[part](pool, arguments.scale)
    print(f"\nMissed: {'; '.join(dict.fromkeys(missed))}" if missed else "\nEvery target was met.")
