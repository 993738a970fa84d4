"""Tiny and lopsided inputs, with every option: the outcome is a well-formed result or an InputError."""

import json

import numpy as np
import pytest

import fourfold as ff
from fourfold.metrics.catalogue import every_metric

AVERAGES = [
    "f2_macro",
    "npv_weighted",
    "lr_plus_micro",
    "mcc_samples",
    "roc_auc_ovo",
    "ks_weighted",
    "ap_micro",
    "ece",
    "brier_macro",
]
GOALS = [
    "f1",
    "mcc",
    "recall>=0.5",
    "precision>=0.5",
    "flagged<=50%",
    ff.Cost(1, 3),
    ff.Goal("youden", smooth=True),
    0.3,
    np.inf,
]


def random_call(random):
    size, kind = random.choice([1, 2, 3, 5, 14]), random.choice(["binary", "multiclass", "multilabel"])
    shape = (size,) if kind == "binary" else (size, 3)
    score = random.choice([0, 1e-300, 0.5, 1, *random.random(random.choice([0, 30]))], shape)
    if kind == "multiclass":
        score = (score + 1e-9) / (score + 1e-9).sum(axis=1, keepdims=True)
    truth = random.integers(3, size=size) if kind == "multiclass" else random.random(shape) < random.random()
    call = {"truth": truth, "task": str(kind), "classes": None if kind == "binary" else range(3)}
    call |= [{"score": score}, {"logits": (score - 0.5) * 2000}, {"pred": random.permutation(truth)}][
        random.integers(3)
    ]
    if kind == "binary" and "score" in call and random.random() < 0.2:
        call["score"] = np.where(score == 1, np.inf, np.where(score == 0, -np.inf, score))
    extras = {
        "weight": 10.0 ** random.integers(-6, 6, size),
        "count": random.integers(0, 9, size),
        "cluster": random.integers(3, size=size),
        "by": random.integers(2, size=size),
        "intervals": random.choice(["classic", "none", "classic", "none", "bootstrap"]).item(),
    }
    if kind != "multiclass" and "pred" not in call and random.random() < 0.5:
        call["threshold"] = GOALS[random.integers(len(GOALS))]
    if kind == "binary" and random.random() < 0.2:
        call["prevalence"] = 0.01
    return call | {name: value for name, value in extras.items() if random.random() < 0.25}


@pytest.mark.parametrize("seed", range(4))
def test_a_result_or_a_refusal(seed):
    random, results = np.random.default_rng(seed), 0
    names = sorted({*AVERAGES, *(metric.name for metric in every_metric())})
    for _ in range(40):
        call = random_call(random)
        try:
            ev = ff.evaluate(**call)
        except ff.InputError:
            continue
        results += 1
        assert json.dumps(ev.to_dict(), allow_nan=False) and str(ev)
        for name in (name for name in names if name in ev):
            found = ev[name]
            assert found.reason if np.isnan(found) else found.low is None or found.low <= found <= found.high, (
                name,
                call,
            )
    assert results > 25
