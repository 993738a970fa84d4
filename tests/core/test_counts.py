import math

import numpy as np
import pytest
import reference
from pytest import approx
from sklearn import metrics as sklearn

import fourfold as ff


def test_textbook_values():
    assert round(ff.evaluate([0, 1, 2] * 3, [0, 2, 1, 0, 0, 1, 0, 2, 2])["precision_macro"], 4) == 0.3611
    assert round(ff.evaluate([0, 1, 2] * 2, [0, 2, 1, 0, 0, 1])["recall_macro"], 4) == 0.3333


def test_every_binary_formula_on_a_worked_example():
    # The faecal occult blood test in Wikipedia's "Sensitivity and specificity".
    ev = ff.from_counts(tp=20, fp=180, fn=10, tn=1820)
    wanted = {
        "accuracy": 1840 / 2030,
        "error_rate": 190 / 2030,
        "precision": 0.1,
        "recall": 2 / 3,
        "specificity": 0.91,
        "npv": 1820 / 1830,
        "fpr": 0.09,
        "fnr": 1 / 3,
        "f1": 40 / 230,
        "f2": 100 / 320,
        "f0.5": 25 / 207.5,
        "balanced_accuracy": (2 / 3 + 0.91) / 2,
        "jaccard": 20 / 210,
        "youden": 2 / 3 - 0.09,
        "corner_distance": math.hypot(1 / 3, 0.09),
        "lr_plus": 2 / 3 / 0.09,
        "lr_minus": 1 / 3 / 0.91,
        "mcc": (20 * 1820 - 180 * 10) / math.sqrt(200 * 30 * 2000 * 1830),
        "kappa": sklearn.cohen_kappa_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[20, 180, 10, 1820]),
    }
    assert {name: ev[name].value for name in wanted} == approx(wanted)
    assert (ev["sensitivity"], ev["PPV"], ev["tnr"]) == (ev["recall"], ev["precision"], ev["specificity"])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("classes", [3, 7, 200, 400])
@pytest.mark.parametrize("weighted", [False, True])
def test_many_classes_match_scikit_learn(blocks, classes, weighted):
    random = np.random.default_rng(classes)
    truth = random.integers(classes, size=500)
    pred = np.where(random.random(500) < 0.6, truth, random.integers(classes, size=500))
    weight = random.random(500) if weighted else None
    ev, options = ff.evaluate(truth, pred, weight=weight), {"sample_weight": weight}
    np.testing.assert_allclose(ev.confusion, sklearn.confusion_matrix(truth, pred, **options))
    (tn, fp), (fn, tp) = sklearn.multilabel_confusion_matrix(truth, pred, **options).transpose(1, 2, 0)
    np.testing.assert_allclose([ev.per_class[name] for name in ("tp", "fp", "fn", "tn")], [tp, fp, fn, tn], atol=1e-11)
    wanted = {
        "accuracy": sklearn.accuracy_score(truth, pred, **options),
        "error_rate": sklearn.zero_one_loss(truth, pred, **options),
        "balanced_accuracy": sklearn.balanced_accuracy_score(truth, pred, **options),
        "mcc": sklearn.matthews_corrcoef(truth, pred, **options),
        "kappa": sklearn.cohen_kappa_score(truth, pred, **options),
        "kappa_linear": sklearn.cohen_kappa_score(truth, pred, weights="linear", **options),
        "kappa_quadratic": sklearn.cohen_kappa_score(truth, pred, weights="quadratic", **options),
    }
    for how in ("macro", "micro", "weighted"):
        for name in ("precision", "recall", "f1", "jaccard"):
            wanted[f"{name}_{how}"] = getattr(sklearn, f"{name}_score")(
                truth, pred, average=how, zero_division=0, **options
            )
        wanted[f"f2_{how}"] = sklearn.fbeta_score(truth, pred, beta=2, average=how, zero_division=0, **options)
    assert {name: ev[name].value for name in wanted} == approx(wanted, rel=1e-11)


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", "i4", ">i4", "i8", "u8", "f2", "f4", "f8", "O"])
def test_every_dtype_of_label(blocks, dtype):
    for size in (2, 31, 32, 33, 255, 256, 257, 600):
        truth, score = reference.rows(size, size)
        ev = ff.evaluate(truth.astype(dtype), (score > 0.5).astype(dtype))
        assert ev.counts == reference.counts(truth, score > 0.5)


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [
        ([-128, 0, 127], "i1"),
        ([-3, -2, 100], "i1"),
        ([0, 128, 255], "u1"),
        ([126, 127, 128], "i8"),
        ([250, 256, 260], "i8"),
        ([-1000, 5, 1000], "i2"),
        ([-(2**63), 0, 2**63 - 1], "i8"),
        ([2**64 - 3, 2**64 - 2, 2**64 - 1], "u8"),
        ([2**60, 2**60 + 1, 2**60 + 300], None),
        (["a", "b", "가"], "U3"),
    ],
)
def test_labels_keep_their_identity(labels, dtype):
    truth, pred = ([labels[at] for at in places] for places in ([0, 1, 2, 2, 1], [0, 2, 2, 1, 1]))
    ev = ff.evaluate(*((truth, pred) if dtype is None else (np.array(truth, dtype), np.array(pred, dtype))))
    assert list(ev.classes) == labels
    assert ev.confusion.to_numpy().tolist() == [[1, 0, 0], [0, 1, 1], [0, 1, 1]]


def test_one_and_true_are_one_class_and_text_is_compared_in_nfc():
    assert ff.evaluate([True, False, True], [1.0, 0, 0]).counts == {"tp": 1, "fp": 0, "fn": 1, "tn": 1}
    assert ff.evaluate(["한", "b"], ["\u1112\u1161\u11ab", "b"])["accuracy"] == 1


def test_a_positive_class_among_many_stands_against_the_rest():
    ev = ff.evaluate(list("aabbcc"), list("abbcca"), positive="b")
    assert (ev.task, ev.positive, ev.counts) == ("binary", "b", {"tp": 1, "fp": 1, "fn": 1, "tn": 3})


def test_the_positive_class_may_come_first():
    ev = ff.evaluate(["ham", "spam", "spam"], score=[0.9, 0.7, 0.1], positive="ham", cluster=[1, 2, 3])
    assert ev.counts == {"tp": 1, "fp": 1, "fn": 0, "tn": 1}
    assert ev.confusion.to_pandas().loc["spam", "ham"] == 1


def test_two_text_classes_without_a_positive_are_reported_per_class():
    ev = ff.evaluate(["cat", "dog", "dog"], ["cat", "cat", "dog"])
    assert (ev.task, ev.counts, ev.per_class["recall"].tolist()) == ("multiclass", None, [1, 0.5])


def test_a_count_is_the_same_as_repeating_the_row():
    truth, score = reference.rows(0, 60, digits=2)
    count = np.random.default_rng(0).integers(0, 5, 60)
    counted = ff.evaluate(truth, score=score, count=count, threshold="f1").to_dict()
    repeated = ff.evaluate(truth.repeat(count), score=score.repeat(count), threshold="f1").to_dict()
    assert counted["threshold"] == repeated["threshold"]
    assert reference.limits(counted["metrics"]) == approx(reference.limits(repeated["metrics"]))


@pytest.mark.parametrize("scale", [1e-60, 1e-14, 1e9, 1e60])
def test_the_scale_of_weights_changes_no_rate_or_interval(scale):
    truth, score = reference.rows(0, 120)
    weight = np.random.default_rng(0).lognormal(size=120)
    labels = (score * 4).astype(int)
    for rows in (
        {"truth": truth, "score": score, "threshold": "mcc"},
        {"truth": labels, "pred": np.roll(labels, 1) * truth},
    ):
        plain, scaled = (
            ff.evaluate(**rows, weight=weights).to_dict()["metrics"] for weights in (weight, weight * scale)
        )
        assert reference.limits(scaled) == approx(reference.limits(plain), rel=1e-7)


def test_undefined_is_nan_with_a_reason():
    ev = ff.evaluate([1, 0], [0, 0])
    assert math.isnan(ev["precision"]) and "predicted positive" in ev["precision"].reason
    assert math.isnan(ff.evaluate(list("abc"), list("aaa"), weight=[0.1, 0.2, 0.7])["mcc"])
    assert math.isnan(ff.evaluate(list("abc"), list("aaa"))["npv_macro"])


def test_blank_answers_are_misses_and_no_class():
    ev = ff.evaluate([1, 0, 1, 0], [None, None, 1, 0], missing="wrong")
    assert ev.counts == {"tp": 1, "fp": 1, "fn": 1, "tn": 1}
    truth = list("aabbcc")
    ev = ff.evaluate(truth, ["a", "", "b", "a", None, "c"], missing="wrong")
    spelled = ["a", "?", "b", "a", "?", "c"]
    assert ev["mcc"] == approx(sklearn.matthews_corrcoef(truth, spelled))
    assert ev["kappa"] == approx(sklearn.cohen_kappa_score(truth, spelled))
    assert (ev["precision_micro"], ev["recall_micro"]) == (0.75, 0.5)
    assert {"truth": "c", "pred": None, "count": 1} in ev.to_dict()["confusion"]


def test_a_typed_matrix_has_true_classes_in_its_rows():
    ev = ff.from_matrix([[9, 1], [2, 8]], classes=["cat", "dog"], positive="dog")
    assert (ev.rows, ev.counts) == (20, {"tp": 8, "fp": 1, "fn": 2, "tn": 9})
    shuffled = ev.confusion.to_pandas().iloc[::-1]
    assert ff.from_matrix(shuffled, positive="dog").counts == ev.counts
    assert ff.from_matrix(shuffled, classes=["dog", "cat"], positive="dog").counts == ev.counts


def test_a_hundred_thousand_classes_need_no_square():
    truth = np.arange(300_000) % 100_000
    ev = ff.evaluate(truth, np.where(truth % 4, truth, truth + 1))
    assert (ev["accuracy"], ev["recall_macro"]) == (0.75, 0.75)
    assert len(str(ev).splitlines()) < 70
    with pytest.raises(ff.InputError, match="cells"):
        ev.confusion.to_numpy()
