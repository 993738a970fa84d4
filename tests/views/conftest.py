from functools import cache

import numpy as np
import pytest
from typer.testing import CliRunner

import fourfold as ff
from fourfold.cli.app import build

LONG = [
    "Malignant neoplasm of the upper lobe, bronchus or lung, stage 1",
    "Malignant neoplasm of the upper lobe, bronchus or lung, stage 2",
    "_private $5 or $10, WWWW MMMM WWWW MMMM",
    "$\\unknown{ is no mathematics$",
]


@cache
def _example(name):
    random = np.random.default_rng(0)
    if name == "multilabel":
        truth = random.random((300, 3)) < 0.3
        score = truth * 0.3 + random.random((300, 3)) * 0.7
        return ff.evaluate(truth, score=score, classes=["news", "sport", "tech"], threshold="f1")
    if name == "thousand":
        truth = np.arange(8000) % 1000
        pred = np.where(random.random(8000) < 0.7, truth, (truth + random.integers(1, 4, 8000)) % 1000)
        names = np.array([f"n{at:04} golden retriever, a kind of dog" for at in range(1000)])
        return ff.evaluate(names[truth], names[pred])
    if name == "four":
        truth = random.integers(4, size=400)
        logits = random.normal(size=(400, 4)) + 1.5 * np.eye(4)[truth]
        return ff.evaluate(np.array(LONG)[truth], logits=logits, classes=LONG)
    spam = random.random(600) < 0.25
    score = 1 / (1 + np.exp(-random.normal(np.where(spam, 1.2, -2), 1.8)))
    extra = {"weight": random.uniform(0.2, 3, 600)} if name == "weighted" else {"by": random.choice(LONG, 600)}
    return ff.evaluate(np.where(spam, "spam", "ham"), score=score, positive="spam", threshold="f1", **extra)


@pytest.fixture
def example():
    """Gives the evaluation called two, weighted, four, thousand or multilabel."""
    return _example


@pytest.fixture
def run():
    """Runs the command in this process."""
    return lambda *args: CliRunner().invoke(build(args[0]), [str(arg) for arg in args])
