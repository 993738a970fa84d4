import numpy as np
import pytest
import reference
from pytest import approx
from scipy import stats
from sklearn import metrics as sklearn

import fourfold as ff

SIZES = [2, 15, 16, 17, 31, 32, 33, 64, 65, 200]
SHAPES = {
    "distinct": lambda s: s,
    "ties": lambda s: s.round(1),
    "one long tie": lambda s: np.where(s < 0.7, 0.25, s),
    "constant": lambda s: np.full_like(s, 0.5),
    "both signs": lambda s: (s - 0.5).round(2) * 30,
    "negative": lambda s: -1 / s,
    "signed zeros": lambda s: np.copysign(0, s - 0.5) + (s > 0.8),
    "infinite": lambda s: np.where(s > 0.8, np.inf, np.where(s < 0.2, -np.inf, s)),
    "last bits": lambda s: 0.5 + (s * 40).round() * 2.0**-53,
    "edges of 0 to 1": lambda s: np.select([s > 0.8, s > 0.6, s < 0.2], [1 - 2.0**-53, 5e-324, 0], s),
    "up to 1": lambda s: np.minimum(2 * s, 1),
    "subnormal": lambda s: (s * 40 - 20).round() * 5e-324,
    "ascending": lambda s: np.sort(s.round(2)) - 0.3,
    "descending": lambda s: np.sort(s.round(2))[::-1] - 0.3,
    "nearly descending": lambda s: np.append(np.sort(s)[:0:-1], 0.6),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("weighted", [False, True])
def test_auc_ap_and_every_count_match_brute_force(blocks, shape, weighted):
    for size in SIZES:
        truth, score = reference.rows(size, size)
        score = SHAPES[shape](score)
        weight = np.random.default_rng(size).lognormal(size=size) if weighted else None
        ev = ff.evaluate(truth, score=score, weight=weight, threshold=score[0], intervals="none")
        assert ev["auc"] == approx(reference.auc(truth, score, weight), rel=1e-12, abs=1e-15)
        assert ev["ap"] == approx(reference.average_precision(truth, score, weight), rel=1e-12)
        assert ev.counts == approx(reference.counts(truth, score >= score[0], weight), rel=1e-12)
        table = ev.curve()
        assert table["threshold"].tolist() == sorted({np.inf, *score.tolist()}, reverse=True)
        for row in table:
            wanted = reference.counts(truth, score >= row["threshold"], weight)
            assert {name: row[name] for name in wanted} == approx(wanted, abs=1e-11)


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", ">f4", ">f8", "i1", "u1", "i4", "u8", "i8", "?", "g"])
@pytest.mark.parametrize("counted", [False, True])
def test_every_dtype_of_score(blocks, dtype, counted):
    truth, score = reference.rows(1, 100)
    score = (score * 100 - (30 if np.dtype(dtype).kind in "fi" else 0)).astype(dtype) if dtype != "?" else score > 0.5
    count = np.random.default_rng(0).integers(0, 4, 100) if counted else None
    ev = ff.evaluate(truth, score=score, count=count, threshold=0.5)
    assert ev["auc"] == approx(reference.auc(truth, score, count), rel=1e-12)
    assert ev.counts == reference.counts(truth, score >= 0.5, count)


@pytest.mark.parametrize("size", [65_535, 65_537, 131_073, 600_001])
@pytest.mark.parametrize("digits", [None, 1, 4])
def test_real_block_edges_match_scikit_learn(size, digits):
    truth, score = reference.rows(size, size, digits=digits)
    ev = ff.evaluate(truth, score=score, intervals="none")
    assert ev["auc"] == approx(sklearn.roc_auc_score(truth, score), rel=1e-12)
    assert ev["ap"] == approx(sklearn.average_precision_score(truth, score), rel=1e-12)


@pytest.mark.parametrize("digits", [None, 1])
def test_the_other_metrics_of_a_score_match_other_libraries(blocks, digits):
    truth, score = reference.rows(3, 150, digits=digits)
    weight = np.random.default_rng(0).random(150)
    ev = ff.evaluate(truth, score=score, weight=weight)
    for limit in (0.05, 0.3, 1):
        wanted = sklearn.roc_auc_score(truth, score, sample_weight=weight, max_fpr=limit)
        assert ev[f"partial_auc_{limit}"] == approx(wanted)
    assert ev["log_loss"] == approx(sklearn.log_loss(truth, score, sample_weight=weight))
    assert ev["brier"] == approx(sklearn.brier_score_loss(truth, score, sample_weight=weight))
    assert ff.evaluate(truth, score=score)["ks"] == approx(stats.ks_2samp(score[truth == 1], score[truth == 0])[0])


def test_logits_give_the_losses_of_their_probabilities():
    truth, score = reference.rows(4, 80)
    from_logits, plain = ff.evaluate(truth, logits=np.log(score / (1 - score))), ff.evaluate(truth, score=score)
    assert from_logits.threshold.value == 0
    assert from_logits.values() == approx(plain.values())


def test_curves_match_scikit_learn():
    truth, score = reference.rows(5, 90, digits=2)
    ev = ff.evaluate(truth, score=score)
    fpr, tpr, thresholds = sklearn.roc_curve(truth, score, drop_intermediate=False)
    roc = ev.curve("roc")
    np.testing.assert_allclose([roc["fpr"], roc["tpr"], roc["threshold"]], [fpr, tpr, thresholds])
    precision, recall, _ = sklearn.precision_recall_curve(truth, score)
    np.testing.assert_allclose(
        [ev.curve("pr")["precision"], ev.curve("pr")["recall"]], [precision[-2::-1], recall[-2::-1]]
    )


@pytest.mark.parametrize("weighted", [False, True])
def test_a_thinned_curve_is_exact_and_does_not_depend_on_blocks(monkeypatch, weighted):
    truth, score = reference.rows(6, 3000, digits=4)
    weight = np.random.default_rng(0).random(3000) if weighted else None
    thin = ff.evaluate(truth, score=score, weight=weight).curve(points=60)
    assert 30 < len(thin) <= 63
    assert score[score >= 0.5].min() in thin["threshold"]
    assert (thin["recall"][-1], thin["fpr"][-1]) == (1, 1)
    for row in thin:
        assert row["tp"] == approx(reference.counts(truth, score >= row["threshold"], weight)["tp"])
    monkeypatch.setattr("fourfold.parallel.BLOCK", 64)
    assert (
        ff.evaluate(truth, score=score, weight=weight).curve(points=60)["threshold"].tolist()
        == thin["threshold"].tolist()
    )
