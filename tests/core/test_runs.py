"""The short ranking of several score columns gives what tracing each whole column gives."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import fourfold as ff
from fourfold.inference.measure import Measurer
from fourfold.metrics.catalogue import every_metric, lookup

SIZE = 150
SHAPES = {
    "distinct": lambda s: s,
    "a few ties": lambda s: s.round(2),
    "mostly ties": lambda s: s.round(0),
    "constant": np.zeros_like,
    "last bits": lambda s: 0.5 + (s * 9).round() * 2.0**-53,
    "infinite": lambda s: np.where(np.abs(s) > 1.5, s * np.inf, s),
    "half floats": lambda s: s.astype(np.float16),
}
DESIGNS = {
    "plain": {},
    "weights": {"weight": np.random.default_rng(1).lognormal(size=SIZE)},
    "counts": {"count": np.arange(SIZE) % 4},
    "clusters": {"cluster": np.arange(SIZE) // 3},
    "groups, some lacking a class": {"by": np.minimum(np.arange(SIZE) // 2, 4), "weight": np.linspace(1, 9, SIZE)},
}
BY_RUNS = [metric.name for metric in every_metric() if getattr(metric, "by_runs", False)]


def numbers(estimates):
    return np.array([estimates.value, estimates.interval.low, estimates.interval.high, estimates.interval.se])


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", ["multiclass", "multilabel"])
def test_runs_change_no_value_or_interval(blocks, kind, shape, design):
    random = np.random.default_rng(0)
    truth = random.integers(3, size=SIZE) if kind == "multiclass" else random.random((SIZE, 4)) < [0.1, 0.5, 0.9, 0]
    score = SHAPES[shape](random.normal(size=(SIZE, 4)) + (np.eye(4)[truth] if kind == "multiclass" else truth))
    cut = None if kind == "multiclass" else 0.5
    findings = ff.evaluate(truth, score=score, threshold=cut, **DESIGNS[design]).findings
    short = findings.grouped or findings.overall
    whole = Measurer(short.summary, short.thresholds, short.settings)
    assert len(BY_RUNS) >= 2
    for name in BY_RUNS:
        base = lookup(name, "binary")
        slow = replace(base, by_runs=False)
        found, wanted = short.measure(base, per_class=True), whole.measure(slow, per_class=True)
        assert numbers(found) == approx(numbers(wanted), abs=1e-9, nan_ok=True)
        for average in (lookup(f"{name}_{how}", kind) for how in ("macro", "weighted")):
            found, wanted = short.measure(average), whole.measure(replace(average, base=slow))
            assert numbers(found) == approx(numbers(wanted), abs=1e-9, nan_ok=True)


def test_many_columns_keep_no_unpacked_copy():
    random = np.random.default_rng(0)
    ev = ff.evaluate(random.integers(300, size=1000), score=random.random((1000, 300), np.float32))
    ev.report()
    scored = ev.findings.summary.scored
    assert not any(ranking.keeps_blocks for ranking in scored.rankings)
    assert scored.runs.ranking.rows <= 2 * 1000 + 300
