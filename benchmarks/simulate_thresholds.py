"""How tuned thresholds do on the population. Prints Markdown tables.

python benchmarks/simulate_thresholds.py [expected] [guarantees] [smoothing]
"""

import sys

import numpy as np
from populations import SHAPES, binary_samples, population

import fourfold as ff

SETTINGS = [(50, 0.5), (125, 0.2), (500, 0.05), (2500, 0.01), (500, 0.2), (3000, 0.2)]


def evaluations(shape, share, rows, runs, design="plain"):
    random = np.random.default_rng(rows)
    for _ in range(runs):
        sample = binary_samples(shape, share, design, 1, rows, random)
        yield ff.evaluate(**{**sample, "by": None}, intervals="none")


class Truth:
    """The population's metrics at any threshold."""

    def __init__(self, shape, share):
        self.table = population(shape, share, 20_000).curve()

    def at(self, name, ev):
        flagged = np.searchsorted(-self.table["threshold"], -ev.findings.choice.values[0], "right")
        return self.table[name][flagged - 1]


def expected():
    print("\n| Rows | Positives | Design | Tuned F1 less true F1 | Expected F1 less true F1 |\n|---|---|---|---|---|")
    for rows, share, design in [
        *((*setting, "plain") for setting in SETTINGS),
        (250, 0.2, "weighted"),
        (250, 0.2, "clustered"),
    ]:
        gaps = []
        for shape in SHAPES:
            truth = Truth(shape, share)
            tuned = [ev.at("f1") for ev in evaluations(shape, share, rows, 300 if rows * share < 100 else 100, design)]
            true = np.mean([truth.at("f1", ev) for ev in tuned])
            gaps.append(np.nanmean([(ev["f1"], ev.threshold.expected["f1"]) for ev in tuned], axis=0) - true)
        ranges = " | ".join(f"{column.min():+.3f} to {column.max():+.3f}" for column in np.array(gaps).T)
        print(f"| {rows:,} | {rows * share:.0f} | {design} | {ranges} |", flush=True)


def guarantees():
    print(
        "\n| Floor | Rows | Broken without | Broken with (worst shape) | Given (worst shape) |\n|---|---|---|---|---|"
    )
    for name, floor in (("recall", 0.9), ("specificity", 0.95), ("precision", 0.8)):
        goal = f"{name}>={floor}"
        for rows in (300, 3000):
            rates = []
            for shape in SHAPES:
                truth, runs = Truth(shape, 0.2), []
                for ev in evaluations(shape, 0.2, rows, 400):
                    plain, sure = (attempt(ev, asked) for asked in (goal, ff.Goal(goal, guarantee=0.95)))
                    broken = [found is not None and truth.at(name, found) < floor for found in (plain, sure)]
                    runs.append((*broken, sure is not None))
                # A floor on precision counts as reachable where a threshold with 10% recall clears it by 0.1.
                useful = truth.table["recall"] >= 0.1
                reachable = name != "precision" or truth.table[name][useful].max() >= floor + 0.1
                rates.append((*np.mean(runs, axis=0), reachable))
            plain, sure, given, reachable = np.array(rates).T
            given = given[reachable > 0]
            broken = f"{plain.mean():.0%} | {sure.mean():.1%} ({sure.max():.1%})"
            print(f"| `{goal}` | {rows:,} | {broken} | {given.mean():.0%} ({given.min():.0%}) |", flush=True)


def attempt(ev, goal):
    try:
        return ev.at(goal)
    except ff.InputError:
        return None


def smoothing():
    print(
        "\n| Scores | "
        + " | ".join(f"{rows:,} rows, {share:.0%}" for rows, share in SETTINGS)
        + " |\n|---|"
        + "---|" * len(SETTINGS)
    )
    every = []
    for shape in (shape for shape in SHAPES if shape != "five grades"):
        for rows, share in SETTINGS:
            truth = Truth(shape, share)
            goals = ("f1", ff.Goal("f1", smooth=True))
            found = [[truth.at("f1", ev.at(goal)) for goal in goals] for ev in evaluations(shape, share, rows, 150)]
            exact, smooth = np.nanmax(truth.table["f1"]) - np.mean(found, axis=0)
            every.append(exact / smooth)
        print(f"| {shape} | " + " | ".join(f"{ratio:.1f}" for ratio in every[-len(SETTINGS) :]) + " |", flush=True)
    print(f"\nMedian of the exact choice's F1 regret over smooth's: {np.median(every):.2f}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["expected", "guarantees", "smoothing"]:
        globals()[part]()
