import copy
import gc
import multiprocessing
import pickle
import tracemalloc
import weakref
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sklearn

import fourfold as ff
from fourfold.inputs import limits


def rows(size, seed=0):
    random = np.random.default_rng(seed)
    truth = random.integers(2, size=size)
    return truth, (truth + 3 * random.random(size)) / 4


def holding(*labels, options=None, **given):
    accumulator = ff.Accumulator(**options or {})
    accumulator.update(*labels, **given)
    return accumulator


@pytest.mark.parametrize("label_type", [np.int64, np.uint8, bool, np.float32])
def test_a_loop_may_reuse_its_buffers(label_type):
    truth, score = rows(40_000)
    accumulator, labels, scores = ff.Accumulator(), np.empty(100, label_type), np.empty((100, 1))
    for start in range(0, len(truth), 100):
        labels[:], scores[:, 0] = truth[start : start + 100], score[start : start + 100]
        accumulator.update(labels, score=scores)
    labels[:], scores[:] = 0, 0
    assert accumulator.rows == len(truth)
    assert accumulator.result()["auc"].value == pytest.approx(sklearn.roc_auc_score(truth, score), 1e-12)


@pytest.mark.parametrize("updates", [1, 3])
def test_it_keeps_no_reference_to_the_callers_arrays(updates):
    accumulator, watched = ff.Accumulator(), []
    for seed in range(updates):
        truth, score = rows(50, seed)
        accumulator.update(truth := truth.astype(bool), score=score)
        watched += [weakref.ref(truth), weakref.ref(score)]
    del truth, score
    gc.collect()
    assert [array() for array in watched] == [None] * len(watched)


def test_a_result_is_not_changed_by_later_batches_nor_changes_them():
    truth, score = rows(300)
    accumulator = holding(truth[:100], score=score[:100], cluster=np.arange(100) // 3)
    early = accumulator.result()
    accumulator.update(truth[100:], score=score[100:], cluster=np.arange(100, 300) // 3)
    assert early.to_dict() == ff.evaluate(truth[:100], score=score[:100], cluster=np.arange(100) // 3).to_dict()
    assert accumulator.result().to_dict() == ff.evaluate(truth, score=score, cluster=np.arange(300) // 3).to_dict()


def test_narrow_and_wide_batches_mix():
    accumulator = holding(np.array([0, 1], np.int8), score=np.array([0.1, 0.7], np.float32))
    accumulator.update([1, 0], score=[0.7, 0.7 - 1e-9])
    scores = [float(np.float32(0.1)), float(np.float32(0.7)), 0.7, 0.7 - 1e-9]
    assert accumulator.result()["auc"].value == sklearn.roc_auc_score([0, 1, 1, 0], scores) == 0.75


def test_classes_may_keep_arriving():
    truth = np.repeat(np.arange(-2, 400), 3)
    pred = np.roll(truth, 1)
    accumulator = ff.Accumulator()
    for start in range(0, len(truth), 7):
        accumulator.update(truth[start : start + 7], pred[start : start + 7])
    assert accumulator.result()["kappa"].value == pytest.approx(sklearn.cohen_kappa_score(truth, pred), 1e-12)


def test_a_negative_byte_is_not_taken_for_an_accepted_label():
    options = {"classes": range(300)}
    accumulator = holding(np.arange(300), np.arange(300), options=options)
    accumulator.update(np.zeros(2, np.int8), np.zeros(2, np.int8))
    with pytest.raises(ff.InputError, match="-1"):
        accumulator.update(np.array([0, -1], np.int8), np.zeros(2, np.int8))


Y, P = np.array([0, 1, 1]), np.array([0.2, 0.9, 0.4])
GRID = np.column_stack([1 - P, P])
REFUSED = {
    "NaN": ({}, {"score": P}, {"truth": Y, "score": np.array([0.1, np.nan, 0.3])}, "missing.*row 1"),
    "lengths": ({}, {"score": P}, {"truth": Y, "score": P[:2]}, "score has 2"),
    "no score": ({}, {"score": P}, {"truth": Y}, "Give the true labels first"),
    "both": ({}, {"score": P}, {"truth": Y, "score": P, "logits": P}, "score.*logits"),
    "logits after scores": ({}, {"score": P}, {"truth": Y, "logits": P}, "came with score, truth.*logits"),
    "weights only now": ({}, {"pred": Y}, {"truth": Y, "pred": Y, "weight": P}, "same arguments"),
    "counts only now": ({}, {"pred": Y}, {"truth": Y, "pred": Y, "count": Y}, "same arguments"),
    "other groups": ({}, {"pred": Y, "by": {"a": Y}}, {"truth": Y, "pred": Y, "by": {"b": Y}}, "by:a.*by:b"),
    "columns after one": ({}, {"score": P}, {"truth": Y + 5, "score": GRID}, "same columns"),
    "other names": (
        {},
        {"score": pd.DataFrame(GRID, columns=["p0", "p1"])},
        {"truth": Y, "score": pd.DataFrame(GRID, columns=["q0", "q1"])},
        "same columns",
    ),
    "text after numbers": ({}, {"score": P}, {"truth": ["0", "1", "1"], "score": P}, "text"),
    "outside classes": ({"classes": [0, 1]}, {"score": P}, {"truth": Y * 2, "score": P}, "2 rows, first at row 1"),
    "a third class": ({"task": "binary"}, {"pred": Y}, {"truth": Y, "pred": Y * 2}, "3"),
    "infinite logits": ({}, {"logits": GRID}, {"truth": Y, "logits": GRID * np.inf}, "infinit"),
    "negative weight": ({}, {"pred": Y, "weight": P}, {"truth": Y, "pred": Y, "weight": -P}, "negative"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refused_batch_changes_nothing(name):
    options, good, bad, problem = REFUSED[name]
    tried, untouched = (holding(Y, options=options, **good) for _ in range(2))
    with pytest.raises(ff.InputError, match=problem):
        tried.update(**bad)
    for accumulator in (tried, untouched):
        accumulator.update(Y, **good)
    assert tried.result().to_dict() == untouched.result().to_dict()


def test_ids_given_as_labels_are_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "CLASSES", 50)
    accumulator = holding(np.arange(40), np.zeros(40, int))
    with pytest.raises(ff.InputError, match="more than 50 different labels"):
        accumulator.update(np.arange(40, 80), np.zeros(40, int))
    assert accumulator.rows == 40


def test_empty_batches_settle_nothing():
    accumulator = ff.Accumulator(missing="drop")
    accumulator.update([], [])
    with pytest.raises(ff.InputError, match="no rows"):
        accumulator.result()
    accumulator.update([0, 1], score=[np.nan, None])
    accumulator.update(Y[:0], score=GRID[:0])
    accumulator.update(Y, score=P)
    accumulator.update(Y[:0], score=P[:0])
    result = accumulator.merge(ff.Accumulator(missing="drop")).result()
    assert (result.rows, result.dropped, result["auc"].value) == (3, 2, 1)


def test_reset_keeps_only_the_options():
    accumulator = holding(Y, Y, options={"positive": 0})
    accumulator.reset()
    accumulator.update(Y, score=P)
    assert (accumulator.rows, accumulator.result()["auc"].value) == (3, 0)


def test_merging_is_all_or_nothing_and_shares_nothing():
    first, second = holding(Y, score=P), holding(Y, score=1 - P)
    for stray, problem in [
        (holding(Y, Y), "same arguments"),
        (ff.Accumulator(positive=0), "differ in positive: None against 0"),
        ([second], r"merge\(\*others\)"),
    ]:
        with pytest.raises(ff.InputError, match=problem):
            first.merge(second, stray)
    duplicate = copy.copy(first)
    assert first.merge(second) is first
    second.update(Y, score=P)
    assert [accumulator.rows for accumulator in (duplicate, first, second)] == [3, 6, 6]
    assert first.result()["auc"].value == sklearn.roc_auc_score([*Y, *Y], [*P, *1 - P])


def test_it_travels_between_processes():
    shards = [rows(500, seed) for seed in range(2)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        merged = pool.submit(ff.Accumulator.merge, *(holding(truth, score=score) for truth, score in shards)).result()
    assert merged.result()["ap"].value == pytest.approx(sklearn.average_precision_score(*np.hstack(shards)), 1e-12)


def test_refusals_are_in_its_language():
    with pytest.raises(ff.InputError, match="모든 배치에 같은 인자"):
        holding(Y, Y, options={"lang": "ko"}).update(Y, score=P)


def held_after(updates, **given):
    """The bytes held in memory, and in a pickle."""
    truth = np.arange(2000) % 10
    holding(truth, **given)
    tracemalloc.start()
    accumulator = ff.Accumulator()
    for _ in range(updates):
        accumulator.update(truth, **given)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held, len(pickle.dumps(accumulator))


@pytest.mark.parametrize("weight", [None, np.linspace(1, 2, 2000)])
def test_labels_take_constant_memory(weight):
    assert max(held_after(500, pred=np.arange(2000) % 9, weight=weight)) < 700_000


def test_scores_take_about_their_own_size():
    held, pickled = held_after(500, score=np.linspace(0, 1, 2000, dtype=np.float32))
    assert held < 2.1 * 5_000_000 and pickled < 1.01 * 5_000_000
