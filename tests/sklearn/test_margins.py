"""The formulas that the drop-in brought to the catalogue answer by name too, with scikit-learn's values."""

import numpy as np
import pytest
from sklearn import metrics as theirs

import fourfold as ff
import fourfold.metrics.margins

random = np.random.default_rng(0)
SCORES, WEIGHTS = random.normal(size=(80, 4)).round(1), random.random(80)
CLASSES, INDICATORS = random.integers(4, size=80), (random.random((80, 4)) < 0.4).astype(int)


@pytest.mark.parametrize("weight", [None, WEIGHTS])
@pytest.mark.parametrize(
    ("name", "function", "truth", "given"),
    [
        ("hinge_loss", theirs.hinge_loss, CLASSES % 2, {"score": SCORES[:, 0]}),
        ("hinge_loss", theirs.hinge_loss, CLASSES % 2, {"logits": SCORES[:, 0]}),
        ("hinge_loss", theirs.hinge_loss, CLASSES, {"score": SCORES}),
        ("coverage_error", theirs.coverage_error, INDICATORS, {"score": SCORES}),
        ("label_ranking_loss", theirs.label_ranking_loss, INDICATORS, {"score": SCORES}),
        ("lrap", theirs.label_ranking_average_precision_score, INDICATORS, {"score": SCORES}),
    ],
)
def test_value_and_interval(name, function, truth, given, weight):
    estimate = ff.evaluate(truth, weight=weight, **given)[name]
    assert estimate.value == pytest.approx(function(truth, *given.values(), sample_weight=weight), rel=1e-9)
    assert estimate.low < estimate.value < estimate.high


@pytest.mark.parametrize("width", [2, 4])
def test_hinge_loss_of_probabilities_is_undefined(width):
    estimate = ff.evaluate(CLASSES % width, logits=SCORES[:, :width])["hinge_loss"]
    assert np.isnan(estimate.value)
    assert "probabilities" in estimate.reason


def test_coverage_keeps_the_order_of_infinite_scores():
    truth, score = np.array([[1, 0, 0], [0, 1, 0]], bool), np.array([[-np.inf, 0, 1], [np.inf, 2, -np.inf]])
    assert fourfold.metrics.margins.coverage_error(truth.T, score.T).tolist() == [3, 2]
