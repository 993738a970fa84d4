"""How often 95% intervals hold the true value, and how wide they are. Prints Markdown tables.

    python benchmarks/simulate_intervals.py [binary] [points] [classes] [small] [width]

Samples are evaluated as the groups of one call, which gives what each would give alone.
"""

import sys
from collections import defaultdict

import numpy as np
from populations import SHAPES, binary_samples, class_samples, fewest_effective, population

import fourfold as ff

SIZES = [(30, 0.5), (60, 0.25), (150, 0.1), (300, 0.5), (1500, 0.01), (2000, 0.1), (20_000, 0.01)]
DESIGNS = ("plain", "weighted", "downsampled", "clustered")
# Weights and clusters make rows worth less, so those samples are larger.
ENLARGED = {"plain": 1, "downsampled": 1, "weighted": 2, "clustered": 2}
ROC_POINTS = ("recall_at_specificity_0.9", "recall_at_specificity_0.95", "specificity_at_recall_0.9")
CLASS_SHARES = {
    "3 even": np.full(3, 1 / 3),
    "4 uneven": np.array([0.6, 0.25, 0.1, 0.05]),
    "30 even": np.full(30, 1 / 30),
}


def runs_for(cells):
    return int(np.clip(3_000_000 // cells, 200, 2000))


def hits(sample, wanted, **options):
    """For each metric: in how many runs its interval held the truth, and in how many it had one."""
    groups = ff.evaluate(**sample, **options).groups
    enough = (fewest_effective(sample) >= 10)[groups["group"].astype(int)]
    found = {}
    for name, value in wanted.items():
        low, high = groups[f"{name}_low"][enough], groups[f"{name}_high"][enough]
        found[name] = (((low <= value + 1e-9) & (value - 1e-9 <= high)).sum(), (~np.isnan(low)).sum())
    return found


class Ledger:
    """Coverage for each metric and design, over settings."""

    def __init__(self):
        self.entries = defaultdict(list)

    def add(self, design, setting, found):
        for name, (held, runs) in found.items():
            if runs >= 100:
                self.entries[name, design].append((held / runs, runs, setting))

    def show(self):
        names, designs = (list(dict.fromkeys(key[part] for key in self.entries)) for part in (0, 1))
        print(f"\n| Metric | {' | '.join(designs)} |\n|---|{'---|' * len(designs)}")
        for name in names:
            shares = [[share for share, *_ in self.entries[name, design]] for design in designs]
            print(f"| `{name}` | " + " | ".join(f"{np.mean(s):.1%} ({min(s):.1%})" for s in shares) + " |")
        every = [(key, *entry) for key, entries in self.entries.items() for entry in entries]
        # With thousands of settings, a few fall two standard errors short by chance alone.
        short = [entry for entry in every if entry[1] < 0.92 - 2 * np.sqrt(0.92 * 0.08 / entry[2])]
        under = sum(entry[1] < 0.92 for entry in every)
        print(
            f"\nOf {len(every)} metric-settings, {under} are under 92%, and {len(short)} by over two standard errors."
        )
        for key, share, runs, setting in short:
            print(f"  {key} {setting}: {share:.1%} of {runs}")


def binary(metrics=()):
    """The metrics that are always reported, or else those named."""
    random, ledger = np.random.default_rng(0), Ledger()
    for shape in SHAPES:
        for rows, share in SIZES:
            whole = population(shape, share)
            wanted = {name: whole[name].value for name in metrics} or whole.values()
            for design in DESIGNS:
                size = min(rows * ENLARGED[design], 20_000)
                sample = binary_samples(shape, share, design, runs_for(3 * size), size, random)
                ledger.add(design, (shape, size, share), hits(sample, wanted, metrics=metrics))
    ledger.show()


def points():
    binary(ROC_POINTS)


def classes():
    for multilabel in (False, True):
        random, ledger = np.random.default_rng(1), Ledger()
        for name, shares in CLASS_SHARES.items():
            shares = np.minimum(shares, 0.5) if multilabel else shares
            for skill in (1, 2.2, 3.6):
                whole = class_samples(shares, skill, multilabel, "plain", 1, int(2e6 / len(shares) ** 0.5), random)
                wanted = ff.evaluate(**{**whole, "by": None}, intervals="none").values()
                for rarest in (15, 100) if len(shares) < 10 else (20,):
                    for design in ("plain", "weighted", "clustered"):
                        rows = round(rarest / shares.min()) * ENLARGED[design]
                        sample = class_samples(
                            shares, skill, multilabel, design, runs_for(2 * rows * len(shares)), rows, random
                        )
                        ledger.add(design, (name, skill, rows), hits(sample, wanted))
        print("\nMulti-label" if multilabel else "\nMany classes")
        ledger.show()


def small():
    """The default beside the usual intervals, where those are weakest."""
    print("\n| Scores | Rows | Metric | True value | `auto` | `classic` | `bootstrap` |\n|---|---|---|---|---|---|---|")
    for shape, rows, share in (
        ("excellent", 100, 0.5),
        ("excellent", 150, 0.1),
        ("hard tenth", 150, 0.1),
        ("good", 60, 0.25),
    ):
        wanted = {name: population(shape, share)[name].value for name in ("specificity", "f1", "roc_auc")}
        sample = binary_samples(shape, share, "plain", 400, rows, np.random.default_rng(2))
        found = [hits(sample, wanted, intervals=kind) for kind in ("auto", "classic")]
        resampled = {name: [] for name in wanted}
        for run in np.flatnonzero(fewest_effective(sample) >= 10):
            part = slice(run * rows, (run + 1) * rows)
            ev = ff.evaluate(sample["truth"][part], score=sample["score"][part], intervals="bootstrap", seed=run)
            for name, value in wanted.items():
                resampled[name].append(ev[name].low <= value <= ev[name].high)
        for name, value in wanted.items():
            shares = [kind[name][0] / kind[name][1] for kind in found] + [np.mean(resampled[name])]
            print(
                f"| {shape} | {rows}, {share:.0%} positive | `{name}` | {value:.3f} | "
                + " | ".join(f"{s:.0%}" for s in shares)
                + " |"
            )


def width():
    """Default widths over classic ones, on large samples, for rates and AUC between 0.1 and 0.9."""
    random, ratios = np.random.default_rng(3), defaultdict(list)
    for shape in SHAPES:
        for rows, share in ((2000, 0.5), (2000, 0.1), (20_000, 0.01), (20_000, 0.2)):
            sample, wanted = binary_samples(shape, share, "plain", 30, rows, random), population(shape, share)
            tables = [ff.evaluate(**sample, intervals=kind).groups for kind in ("auto", "classic")]
            for name in ("accuracy", "precision", "recall", "specificity", "npv", "roc_auc"):
                if 0.1 <= wanted[name] <= 0.9:
                    own, classic = (np.nanmean(table[f"{name}_high"] - table[f"{name}_low"]) for table in tables)
                    ratios[name].append(own / classic)
    print("\n| Metric | Narrowest | Widest |\n|---|---|---|")
    for name, found in ratios.items():
        print(f"| `{name}` | {min(found):.2f} | {max(found):.2f} |")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["binary", "points", "classes", "small", "width"]:
        globals()[part]()
