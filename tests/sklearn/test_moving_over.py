"""What code that moves over relies on: scikit-learn's own tests, its tools, its filters, and life without it."""

import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
import sklearn.exceptions
from sklearn import metrics as theirs
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_validate

import fourfold as ff
from fourfold import sklearn as ours

WAIVED = Path(__file__).with_name("waived.txt")


def run_python(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def test_scikit_learns_own_tests_pass(shared):
    assert len(WAIVED.read_text().splitlines()) <= 20
    assert " 0 failed" in run_python(shared / "sklearn_suite.py", "--waive", WAIVED)


def test_roc_curve_gives_the_published_titanic_table(shared):
    rows = np.genfromtxt(shared / "data" / "titanic_scores.csv", delimiter=",", names=True)
    fpr, tpr, thresholds = (column[1:47:5] for column in ours.roc_curve(rows["survived"], rows["score"]))
    assert thresholds.round(2).tolist() == [0.94, 0.73, 0.62, 0.52, 0.44, 0.28, 0.15, 0.14, 0.13, 0.12]
    assert fpr.round(3).tolist() == [0, 0.008, 0.025, 0.076, 0.127, 0.254, 0.576, 0.61, 0.746, 0.847]
    assert tpr.round(3).tolist() == [0.016, 0.492, 0.705, 0.738, 0.803, 0.885, 0.902, 0.951, 0.967, 1]


def test_all_33_functions_pickle_by_name():
    assert len(ours.__all__) == 33
    for name in ours.__all__:
        function = getattr(ours, name)
        assert function.__name__ == name
        assert pickle.loads(pickle.dumps(function)) is function


def scorers(library):
    return {
        "f1": theirs.make_scorer(library.f1_score, pos_label="yes"),
        "auc": theirs.make_scorer(library.roc_auc_score, response_method="decision_function"),
        "ap": theirs.make_scorer(library.average_precision_score, response_method="predict_proba", pos_label="no"),
        "loss": theirs.make_scorer(library.log_loss, response_method="predict_proba", greater_is_better=False),
    }


def test_searches_in_several_processes_score_alike():
    features, target = make_classification(120, flip_y=0.2, random_state=0)
    target = np.array(["no", "yes"])[target]

    def scores(library, jobs):
        options = {"scoring": scorers(library), "cv": 3, "n_jobs": jobs, "error_score": "raise"}
        folds = cross_validate(LogisticRegression(), features, target, **options)
        search = GridSearchCV(LogisticRegression(), {"C": [0.01, 1]}, refit="f1", **options).fit(features, target)
        return [[*folds[f"test_{name}"], *search.cv_results_[f"mean_test_{name}"]] for name in options["scoring"]]

    np.testing.assert_allclose(scores(ours, 2), scores(theirs, None), rtol=1e-9)


def test_calls_and_warnings_load_nothing_heavy():
    code = """
import sys, warnings
from fourfold.sklearn import *
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    precision_score([0, 1], [0, 0]), roc_auc_score([0, 1], [0.2, 0.4]), classification_report(["a"], ["a"])
    log_loss([0, 1], [0.2, 0.4]), label_ranking_loss([[0, 1]], [[0.2, 0.4]])
print(*(warning.category.__name__ for warning in caught), *{"sklearn", "scipy", "pandas", "polars"} & set(sys.modules))
"""
    assert run_python("-c", code).split() == ["UndefinedMetricWarning"]


def test_the_warning_can_be_filtered_where_scikit_learn_is_absent():
    code = """
import sys, warnings
sys.modules["sklearn"] = None
from fourfold.sklearn import UndefinedMetricWarning, precision_score
warnings.simplefilter("error")
warnings.simplefilter("ignore", UndefinedMetricWarning)
print(precision_score([0, 1], [0, 0]))
"""
    assert run_python("-c", code).split() == ["0.0"]


def test_filters_on_scikit_learns_warning_catch_ours_at_the_callers_line():
    assert ours.UndefinedMetricWarning is sklearn.exceptions.UndefinedMetricWarning
    with pytest.warns(sklearn.exceptions.UndefinedMetricWarning, match="nothing was predicted positive") as caught:
        ours.precision_score([0, 1], [0, 0])
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", sklearn.exceptions.UndefinedMetricWarning)
        assert ours.precision_score([0, 1], [0, 0]) == 0


@pytest.mark.parametrize(
    ("name", "arguments", "options", "cause"),
    [
        ("accuracy_score", ([0, 1], [0, 1, 1]), {}, "y_pred has 3 rows"),
        ("accuracy_score", ([], []), {}, "no rows"),
        ("accuracy_score", ([0, np.nan], [0, 1]), {}, "y_true is missing in 1 row, first at row 1"),
        ("accuracy_score", (["a", None], ["a", "b"]), {}, "y_true is missing"),
        ("accuracy_score", (["0", "1"], [0, 1]), {}, "mix text with numbers"),
        ("accuracy_score", ([0, 1], [0.2, 0.9]), {}, "y_pred holds fractions"),
        ("accuracy_score", ([0, 1], [[0, 1], [1, 0]]), {}, "matrix of indicators"),
        ("accuracy_score", ([0, 1], [0, 1]), {"sample_weight": [1, -1]}, "negative in 1 row"),
        ("accuracy_score", ([0, 1], [0, 1]), {"sample_weight": [0, 0]}, "0 in every row"),
        ("accuracy_score", ([0, 1], [0, 1]), {"sample_weight": [1, np.inf]}, "sample_weight is NaN or infinite"),
        ("f1_score", ([0, 1], [0, 1]), {"labels": ["0"], "average": None}, "mix text with numbers"),
        ("f1_score", ([[0, 2], [2, 0]], [[0, 2], [2, 0]]), {"average": None}, "matrix of 0 and 1"),
        ("roc_auc_score", ([0, 1], [[0.4, 0.6], [0.7, 0.3]]), {}, r"y_score\[:, 1\]"),
        ("log_loss", ([0, 1], [0.2, 1.5]), {}, "between 0 and 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, arguments, options, cause):
    with pytest.raises(ff.InputError, match=cause):
        getattr(ours, name)(*arguments, **options)


@pytest.mark.parametrize("bad", [np.nan, -np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("rows", [9, 5000])
@pytest.mark.parametrize("shift", [0, -0.5, -2])
def test_a_score_that_is_not_finite_is_found_wherever_it_sorts(bad, rows, shift):
    score = np.random.default_rng(0).random(rows) + shift
    score[4] = bad
    with pytest.raises(ff.InputError, match="1 row, first at row 4"):
        ours.roc_auc_score(np.arange(rows) % 2, score)


def test_a_nan_is_found_among_scores_that_are_already_in_order():
    score = np.linspace(1, 0, 70_000)
    score[4] = np.nan
    with pytest.raises(ff.InputError, match="1 row, first at row 4"):
        ours.roc_auc_score(np.arange(len(score)) % 2, score)


def test_a_bad_option_is_both_kinds_of_error_and_crosses_processes():
    with pytest.raises(TypeError, match="average='mean' is not valid") as caught:
        ours.f1_score([0, 1], [0, 1], average="mean")
    assert isinstance(caught.value, ValueError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_sparse_indicators_stay_sparse():
    size = 200_000
    truth, pred = scipy.sparse.eye_array(size), scipy.sparse.eye_array(size) + scipy.sparse.eye_array(size, k=1)
    assert ours.precision_score(truth, pred, average="micro") == size / (2 * size - 1)


def test_stored_zeros_are_absent_and_stay_stored():
    pred = scipy.sparse.csr_array(([1, 0, 1], [0, 1, 1], [0, 2, 3]))
    assert ours.accuracy_score(np.eye(2), pred) == ours.precision_score(np.eye(2), pred, average="macro") == 1
    assert pred.nnz == 3


def test_counts_of_wide_indicators_do_not_wrap_around():
    truth = np.ones((300, 300), bool)
    for samplewise in (False, True):
        assert ours.multilabel_confusion_matrix(truth, truth, samplewise=samplewise)[0].tolist() == [[0, 0], [0, 300]]


def test_arguments_are_left_as_they_were():
    random = np.random.default_rng(0)
    truth, score, weight = random.random(5000) < 0.4, random.random(5000), random.random(5000)
    for array in (truth, score, weight):
        array.flags.writeable = False
    for name in ("roc_curve", "det_curve", "precision_recall_curve", "roc_auc_score", "hinge_loss", "log_loss"):
        for weights in (None, weight):
            first, again = (getattr(ours, name)(truth, score, sample_weight=weights) for _ in range(2))
            np.testing.assert_equal(first, again)


def test_text_arrays_whose_hashes_collide_keep_their_labels(monkeypatch):
    monkeypatch.setattr("fourfold.inputs.labels._HASH_BITS", 1)
    truth = np.array(["cat", "dog", "새", ""] * 200)
    np.testing.assert_array_equal(ours.confusion_matrix(truth, truth), 200 * np.eye(4))
