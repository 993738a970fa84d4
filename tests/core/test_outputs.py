import numpy as np
import pandas as pd
import polars as pl
import pytest
import reference
from pytest import approx
from scipy import sparse, special
from sklearn import metrics as sklearn

import fourfold as ff


def class_rows(seed=0, size=150, classes=4):
    random = np.random.default_rng(seed)
    truth = random.integers(classes, size=size)
    logits = random.normal(size=(size, classes)) + 1.5 * np.eye(classes)[truth]
    return truth, logits, special.softmax(logits, axis=1)


def label_rows(seed=0, size=120, labels=5):
    random = np.random.default_rng(seed)
    truth = (random.random((size, labels)) < 0.3).astype(int)
    return truth, special.expit(random.normal(size=truth.shape) + 2 * truth - 1)


@pytest.mark.parametrize("weighted", [False, True])
def test_class_probabilities_match_scikit_learn(blocks, weighted):
    truth, _, chance = class_rows()
    weight = np.random.default_rng(0).random(len(truth)) if weighted else None
    ev, options, hot = ff.evaluate(truth, score=chance, weight=weight), {"sample_weight": weight}, np.eye(4)[truth]
    wanted = {
        "accuracy": sklearn.accuracy_score(truth, chance.argmax(axis=1), **options),
        "log_loss": sklearn.log_loss(truth, chance, **options),
        "brier": sklearn.brier_score_loss(truth, chance, **options),
        "top_2_accuracy": sklearn.top_k_accuracy_score(truth, chance, k=2, **options),
    }
    if not weighted:
        wanted["roc_auc_ovo"] = sklearn.roc_auc_score(truth, chance, multi_class="ovo")
    for how in ("macro", "weighted", "micro"):
        wanted[f"roc_auc_{how}"] = sklearn.roc_auc_score(hot, chance, average=how, **options)
        wanted[f"average_precision_{how}"] = sklearn.average_precision_score(hot, chance, average=how, **options)
    assert {name: ev[name].value for name in wanted} == approx(wanted)
    assert all(ev[name].low < ev[name] < ev[name].high for name in wanted)
    assert ev.per_class["roc_auc"] == approx(sklearn.roc_auc_score(hot, chance, average=None, **options))


def test_every_form_of_the_same_output_gives_the_same_result():
    truth, logits, chance = class_rows()
    names = np.array(["ant", "ape", "bat", "bee"])
    wanted = ff.evaluate(truth, score=chance).values()
    frame = pd.DataFrame(chance, columns=[f"p_{name}" for name in names])
    forms = [
        {"truth": truth, "logits": logits},
        {"truth": np.eye(4)[truth], "score": chance},
        {"truth": truth + 1, "score": np.asfortranarray(chance)},
        {"truth": names[truth], "score": chance.tolist()},
        {"truth": names[truth], "score": chance[:, ::-1], "classes": names[::-1]},
        {"truth": names[truth], "score": frame.iloc[:, [2, 0, 3, 1]]},
        {"truth": pd.get_dummies(names[truth], prefix="is"), "score": frame.iloc[:, ::-1]},
        {"truth": "y", "score": "p_*", "data": frame.assign(y=names[truth])},
        {"truth": truth, "score": pd.Series(list(chance))},
    ]
    for form in forms:
        assert ff.evaluate(**form).values() == approx(wanted)


def test_rounded_probabilities_keep_their_losses_and_other_scores_have_none():
    truth, logits, chance = class_rows()
    assert ff.evaluate(truth, score=chance.round(2))["brier"] == approx(
        ff.evaluate(truth, score=chance)["brier"], abs=0.003
    )
    assert "log_loss" not in ff.evaluate(truth, score=special.expit(logits))


def test_a_positive_class_takes_its_own_column():
    truth, logits, chance = class_rows()
    wanted = ff.evaluate(truth == 2, score=chance[:, 2]).values()
    assert ff.evaluate(truth, score=chance, positive=2).values() == approx(wanted)
    assert ff.evaluate(truth, logits=logits, positive=2).values() == approx(wanted)


@pytest.mark.parametrize("weighted", [False, True])
def test_multi_label_matches_scikit_learn(weighted):
    truth, chance = label_rows()
    pred, options = chance >= 0.5, {"sample_weight": np.random.default_rng(0).random(120) if weighted else None}
    ev = ff.evaluate(truth, score=chance, weight=options["sample_weight"])
    wanted = {
        "subset_accuracy": sklearn.accuracy_score(truth, pred, **options),
        "hamming_loss": sklearn.hamming_loss(truth, pred, **options),
        "brier": np.average(((truth - chance) ** 2).mean(axis=1), weights=options["sample_weight"]),
    }
    for how in ("macro", "micro", "weighted", "samples"):
        for name in ("precision", "recall", "f1", "jaccard"):
            wanted[f"{name}_{how}"] = getattr(sklearn, f"{name}_score")(
                truth, pred, average=how, zero_division=0, **options
            )
        if how != "samples":
            wanted[f"roc_auc_{how}"] = sklearn.roc_auc_score(truth, chance, average=how, **options)
    assert {name: ev[name].value for name in wanted} == approx(wanted)
    assert all(ev[name].low < ev[name] < ev[name].high for name in wanted)


def test_every_form_of_multi_label_gives_the_same_result():
    truth, chance = label_rows()
    sides, names = (truth, (chance >= 0.5).astype(int)), np.array(list("abcde"))
    wanted = ff.evaluate(*sides).values()
    forms = [
        sparse.csr_array,
        lambda side: side.tolist(),
        lambda side: [names[row > 0].tolist() for row in side],
        lambda side: [set(np.flatnonzero(row).tolist()) for row in side],
        lambda side: pd.Series([names[row > 0].tolist() for row in side]),
    ]
    for form in forms:
        assert ff.evaluate(*map(form, sides)).values() == approx(wanted)
    frames = [pd.DataFrame(side, columns=names) for side in sides]
    assert ff.evaluate(frames[0], frames[1].iloc[:, ::-1]).values() == approx(wanted)


def test_multi_label_columns_are_thresholded_one_by_one():
    truth, chance = label_rows()
    ev = ff.evaluate(truth, score=chance, threshold="f1")
    alone = [ff.evaluate(truth[:, at], score=chance[:, at], threshold="f1") for at in range(5)]
    assert ev.threshold.value == tuple(one.threshold.value for one in alone)
    assert ev["f1_macro"] == approx(np.mean([one["f1"] for one in alone]))
    assert ev.threshold.expected["f1_macro"] == approx(np.mean([one.threshold.expected["f1"] for one in alone]))


def rows_of_kind(kind):
    if kind == "binary":
        truth, score = reference.rows(0, 150, digits=2)
        return truth, score, {"metrics": ["ks", "partial_auc_0.3", "ece", "miscalibration", "calibration_slope"]}
    if kind == "multiclass":
        truth, _, score = class_rows()
        return truth, score, {"metrics": ["roc_auc_ovo", "roc_auc_micro", "kappa_linear", "ece"], "classes": range(4)}
    return *label_rows(size=150), {"metrics": ["f1_samples", "roc_auc_weighted"]}


@pytest.mark.parametrize("kind", ["binary", "multiclass", "multilabel"])
@pytest.mark.parametrize("extra", [None, "weight", "count", "cluster"])
def test_each_group_is_what_its_rows_give_alone(blocks, kind, extra):
    truth, score, options = rows_of_kind(kind)
    random = np.random.default_rng(1)
    group = random.integers(3, size=150)
    extras = {
        "weight": random.random(150) * 1e-9**group,
        "count": random.integers(1, 4, 150),
        "cluster": np.arange(150) // 4,
    }
    given = {extra: extras[extra]} if extra else {}
    found = ff.evaluate(truth, score=score, by=group, **given, **options).to_dict()["groups"]
    worst = [entry["metrics"]["f1" if kind == "binary" else "f1_macro"]["value"] for entry in found]
    assert len(found) == 3 and worst == sorted(worst)
    for entry in found:
        rows = group == entry["group"][0]
        alone = ff.evaluate(truth[rows], score=score[rows], **{k: v[rows] for k, v in given.items()}, **options)
        assert reference.limits(entry["metrics"]) == approx(reference.limits(alone.to_dict()["metrics"]), nan_ok=True)


def test_groups_share_the_one_overall_threshold_and_cross_several_columns():
    truth, score = reference.rows(0, 200)
    frame = pd.DataFrame({"y": truth, "p": score, "land": np.tile(["KR", "BR"], 100), "rows": np.arange(200) // 100})
    ev = ff.evaluate("y", score="p", by=["land", "rows"], data=frame, threshold="f1")
    assert len(ev.groups) == 4
    for row in ev.groups:
        part = frame[(frame["land"] == row["land"]) & (frame["rows"] == row["by_rows"])]
        assert {name: row[name] for name in ev.counts} == reference.counts(part["y"], part["p"] >= ev.threshold.value)


def test_score_columns_keep_their_names_in_any_container():
    wanted = {"tp": 1, "fp": 0, "fn": 0, "tn": 1}
    assert ff.evaluate([0, 1], score=pl.Series([{"1": 0.1, "0": 0.9}, {"1": 0.8, "0": 0.2}])).counts == wanted
    assert ff.evaluate([0, 1], score={1: [0.1, 0.8], 0: [0.9, 0.2]}).counts == wanted
    frame = pd.DataFrame({False: [0.9, 0.2], True: [0.1, 0.8]})
    assert ff.evaluate([False, True], score=frame, classes=[True, False]).counts == wanted
    assert ff.evaluate(["a", "b"], score=pl.DataFrame(frame.to_numpy()), positive="b").counts == wanted
    frame = pd.DataFrame({"TrueLabel": ["a b", "c"], "p_c": [0.1, 0.8], "p_a_b": [0.9, 0.2]})
    assert ff.evaluate(score=frame.columns[1:], data=frame, positive="c").counts == wanted


def test_multi_label_thresholds_can_be_used_again():
    truth, chance = label_rows()
    tuned = ff.evaluate(truth, score=chance, threshold="f1")
    for again in (tuned.at(tuned.threshold), ff.evaluate(truth, score=chance, threshold=list(tuned.threshold.value))):
        assert (again.threshold.value, again.values()) == (tuned.threshold.value, tuned.values())
        assert "as given" in str(again)


def test_named_columns_supply_the_class_that_a_slice_lacks():
    ev = ff.evaluate(["a", "a"], score={"a": [0.9, 0.2], "b": [0.1, 0.8]}, positive="a")
    assert (ev.classes, ev.counts) == (("a", "b"), {"tp": 1, "fp": 0, "fn": 1, "tn": 0})


def test_batches_may_have_their_named_columns_in_any_order():
    accumulator = ff.Accumulator()
    accumulator.update(["a"], score={"a": [0.8], "b": [0.1], "c": [0.1]})
    accumulator.update(["b", "c"], score={"c": [0.1, 0.8], "a": [0.1, 0.1], "b": [0.8, 0.1]})
    assert accumulator.result()["accuracy"] == 1
