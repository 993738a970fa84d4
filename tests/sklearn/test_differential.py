"""Random calls give what scikit-learn gives: values, types, shapes, warnings and refusals."""

import inspect
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from sklearn import metrics as theirs

from fourfold import parallel
from fourfold import sklearn as ours

CALLS = 60
ALPHABETS = [
    np.arange(7),
    np.arange(7),
    np.arange(7, dtype=np.uint8),
    np.arange(1, 8, dtype=np.int32),
    np.array([-1, 1, 0, 2, -7, 300, 9], np.int16),
    np.array([10**12, -5, 0, 1, 70_000, 2, 3]),
    np.arange(7.0),
    np.array([1, 0, 5, -2, 3, 4, 6], np.float32),
    np.array(["spam", "ham", "", "스팸", "e\u0301", "\u00e9", " ham"]),
    np.array(list("bacgfed"), object),
]


class Draw:
    """Random arguments for one call."""

    def __init__(self, seed, rows=None):
        self.random = np.random.default_rng(seed)
        self.rows = rows or self.pick(1, 2, 5, 12, 12, 40, 40, 700)

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def alphabet(self, classes):
        """The classes in use, and one that never occurs."""
        if classes == 2 and self.random.random() < 0.15:
            return np.array([False, True]), []
        letters = self.pick(*ALPHABETS)
        return letters[:classes], letters[-1:].tolist()

    def held(self, values):
        if values.ndim == 2:
            return self.pick(np.asarray, np.asarray, np.asfortranarray, np.ndarray.tolist, pd.DataFrame)(values)
        kinds = [np.asarray, np.asarray, np.ndarray.tolist, pd.Series, lambda v: pl.Series(v.tolist())]
        return self.pick(*kinds, lambda v: v.repeat(2)[::2], lambda v: tuple(v.tolist()))(values)

    def column(self, values):
        # scikit-learn turns categories of booleans into floats.
        as_categories = values.dtype != bool and self.random.random() < 0.2
        return pd.Series(values, dtype="category") if as_categories else self.held(values)

    def weights(self):
        whole = self.random.integers(4, size=self.rows)
        whole[self.random.integers(self.rows)] += 1
        weight = self.pick(None, None, whole, whole / 4, self.random.random(self.rows) + 0.01)
        # Some of scikit-learn's functions fail on weights in Polars.
        return None if weight is None else self.pick(np.asarray, np.ndarray.tolist, pd.Series)(weight)

    def scores(self, *width):
        raw = self.random.normal(size=(self.rows, *width))
        ties = raw.round(1)
        return self.pick(raw, abs(raw), ties, ties.astype(np.float32), (3 * raw).astype(int), -abs(ties))

    def probabilities(self, width):
        raw = self.pick(self.random.random((self.rows, width)), self.random.integers(3, size=(self.rows, width)))
        raw = raw + (raw.sum(axis=1, keepdims=True) == 0)
        return raw / raw.sum(axis=1, keepdims=True)

    def indicators(self, width):
        cells = self.random.random((self.rows, width)) < self.pick(0.1, 0.5)
        return cells.astype(self.pick(bool, np.int64, np.int8, float))

    def some_of(self, labels):
        return [labels[at] for at in self.random.permutation(len(labels))[: self.random.integers(len(labels)) + 1]]


def predicted(draw, name):
    options = {
        "normalize": draw.pick(*((None, "true", "pred", "all") if name == "confusion_matrix" else (True, False))),
        "adjusted": draw.pick(True, False),
        "weights": draw.pick(None, "linear", "quadratic"),
        "replace_undefined_by": draw.pick(np.nan, 1.0),
        "beta": draw.pick(0, 0.5, 1, 2, np.inf),
        "zero_division": draw.pick("warn", 0, 1.0, 0.0 if name == "jaccard_score" else np.nan),
        "digits": draw.pick(0, 2, 3),
        "output_dict": draw.pick(True, False),
        "sample_weight": draw.weights(),
    }
    if name == "classification_report" and not options["output_dict"] and options["sample_weight"] is not None:
        # The text prints sums of weights to their last bit, which depends on the order of adding.
        options["sample_weight"] = np.ceil(4 * np.asarray(options["sample_weight"])) / 4
    if draw.random.random() < 0.25:
        width = draw.pick(2, 3, 6)
        hold = [draw.held, draw.held, scipy.sparse.csr_array, scipy.sparse.csc_matrix]
        sides = [draw.pick(*hold)(draw.indicators(width)) for _ in range(2)]
        options["labels"] = draw.pick(None, draw.some_of(range(width)))
        options["average"] = draw.pick(None, "micro", "macro", "weighted", "samples")
        return sides, options | {"samplewise": draw.pick(True, False)}
    classes, absent = draw.alphabet(2 if name == "class_likelihood_ratios" else draw.pick(1, 2, 2, 3, 6))
    truth = draw.random.choice(classes, draw.rows)
    pred = np.where(draw.random.random(draw.rows) < 0.5, truth, draw.random.choice(classes, draw.rows))
    options["labels"] = draw.pick(None, draw.some_of(classes.tolist() + absent))
    options["average"] = draw.pick(None, "micro", "macro", "weighted", *["binary"] * (1 + 3 * (len(classes) < 3)))
    options["pos_label"] = draw.pick(1, classes.tolist()[0], classes.tolist()[-1])
    return [draw.column(truth), draw.column(pred)], options


def one_score(draw, name):
    classes, _ = draw.alphabet(2)
    options = {
        "sample_weight": draw.weights(),
        "drop_intermediate": draw.pick(True, False),
        "max_fpr": draw.pick(None, None, 0.1, 0.5, 1),
        "k": draw.pick(1, 1, 2),
    }
    if draw.random.random() < 0.7:
        options["pos_label"] = draw.pick(*classes.tolist())
    score = draw.probabilities(2)[:, 0] if "brier" in name or "log" in name else draw.scores()
    score = score.astype(float) if name == "hinge_loss" else score
    return [draw.column(draw.random.choice(classes, draw.rows)), draw.held(score)], options


def class_scores(draw, name):
    if draw.random.random() < 0.4:
        return one_score(draw, name)
    classes, _ = draw.alphabet(draw.pick(3, 5))
    truth = draw.random.choice(classes[: draw.pick(None, None, -1)], draw.rows)
    options = {
        "sample_weight": draw.weights(),
        "labels": draw.pick(None, sorted(classes.tolist()), sorted(classes.tolist()), classes.tolist()[::-1]),
        "normalize": draw.pick(True, False),
        "scale_by_half": draw.pick("auto", True, False),
        "k": draw.pick(1, 2, 3),
        "multi_class": draw.pick("ovr", "ovo"),
        "average": draw.pick("macro", "macro", "weighted", "weighted", "micro", "samples", None),
    }
    score = draw.probabilities(len(classes))
    return [draw.column(truth), score if name == "average_precision_score" else draw.held(score)], options


def label_scores(draw, name):
    draw.rows, width = min(draw.rows, 25), draw.pick(2, 3, 6)
    options = {
        "sample_weight": draw.weights(),
        "average": draw.pick("macro", "weighted", "micro", "samples", None),
        "max_fpr": draw.pick(None, None, 0.3),
    }
    score = draw.probabilities(width) if "brier" in name or "log" in name else draw.scores(width)
    truth = draw.indicators(width)
    truth[0, 0] = truth[0, 0] or name.startswith("d2")
    return [draw.held(truth), draw.held(score)], options


def points(draw, name):
    x = np.sort(draw.scores().astype(float))[:: draw.pick(1, -1)]
    return [draw.held(x), draw.held(draw.random.random(draw.rows))], {}


LOSSES = ["log_loss", "brier_score_loss", "d2_log_loss_score", "d2_brier_score"]
AREAS = ["roc_auc_score", "average_precision_score"]
CURVES = ["roc_curve", "precision_recall_curve", "det_curve", "confusion_matrix_at_thresholds"]
RANKINGS = ["coverage_error", "label_ranking_average_precision_score", "label_ranking_loss"]
DRAWN = [
    *((name, one_score) for name in [*CURVES, *AREAS]),
    *((name, class_scores) for name in [*LOSSES, *AREAS, "hinge_loss", "top_k_accuracy_score"]),
    *((name, label_scores) for name in [*RANKINGS, *AREAS, *LOSSES]),
    ("auc", points),
]
DRAWN += [(name, predicted) for name in sorted({*ours.__all__} - {"metric_at_thresholds", *dict(DRAWN)})]


def outcome(function, arguments, options):
    """The result or the error, and the kinds of warning apart from NumPy's own."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(*arguments, **options)
        except (ValueError, NotImplementedError) as error:
            return error, None
    return result, {warning.category for warning in caught} - {RuntimeWarning}


def assert_same(mine, wanted):
    if isinstance(wanted, Exception):
        assert isinstance(mine, NotImplementedError if isinstance(wanted, NotImplementedError) else ValueError), wanted
    elif isinstance(wanted, dict):
        assert list(mine) == list(wanted)
        assert_same(tuple(mine.values()), tuple(wanted.values()))
    elif isinstance(wanted, tuple):
        assert isinstance(mine, tuple), mine
        for pair in zip(mine, wanted, strict=True):
            assert_same(*pair)
    elif isinstance(wanted, np.ndarray):
        assert isinstance(mine, np.ndarray), mine
        np.testing.assert_allclose(mine, wanted, rtol=1e-9, atol=1e-9, strict=True)
    elif isinstance(wanted, float | int):
        assert isinstance(mine, float), mine
        np.testing.assert_allclose(mine, wanted, rtol=1e-9, atol=1e-9)
    else:
        assert mine == wanted


def compare(name, make, seed, rows=None):
    """Whether scikit-learn gave a result."""
    arguments, options = make(Draw([seed, *name.encode()], rows), name)
    taken = inspect.signature(getattr(theirs, name)).parameters
    options = {key: value for key, value in options.items() if key in taken}
    mine, my_warnings = outcome(getattr(ours, name), arguments, options)
    try:
        wanted, their_warnings = outcome(getattr(theirs, name), arguments, options)
    except ZeroDivisionError:
        # scikit-learn lets this escape for a few undefined values, such as one class against no other.
        assert not np.isfinite(mine)
        return False
    try:
        assert_same(mine, wanted)
        assert my_warnings == their_warnings
    except AssertionError as error:
        error.add_note(f"{name}, seed {seed}: {arguments} {options}")
        raise
    return not isinstance(wanted, Exception)


every_draw = pytest.mark.parametrize(("name", "make"), DRAWN, ids=lambda value: getattr(value, "__name__", value))


@every_draw
def test_random_calls_agree(name, make):
    answered = sum(compare(name, make, seed) for seed in range(CALLS))
    assert answered > CALLS / 5


@every_draw
def test_many_blocks_in_threads_agree(name, make, monkeypatch):
    monkeypatch.setattr(parallel, "BLOCK", 16)
    monkeypatch.setattr(parallel, "THREADS_FROM", 32)
    assert sum(compare(name, make, seed, rows=300) for seed in range(8))


@pytest.mark.parametrize(
    "metric", ["accuracy_score", "precision_score", "recall_score", "f1_score", "jaccard_score", "matthews_corrcoef"]
)
def test_metric_at_thresholds_agrees(metric):
    for seed in range(8):
        draw = Draw(seed, rows=10)
        arguments = [draw.held(draw.random.integers(draw.pick(1, 2, 2, 2), size=10)), draw.held(draw.scores())]
        options = {"sample_weight": draw.weights()}
        if metric in ("recall_score", "f1_score"):
            options["metric_params"] = draw.pick(None, {"zero_division": 1}, {"pos_label": 0})
        mine, wanted = (
            outcome(library.metric_at_thresholds, [*arguments, getattr(library, metric)], options)
            for library in (ours, theirs)
        )
        assert_same(mine, wanted)


@pytest.mark.parametrize("name", ours.__all__)
def test_signatures_agree(name):
    mine, wanted = (
        [(p.name, p.kind, repr(p.default)) for p in inspect.signature(getattr(library, name)).parameters.values()]
        for library in (ours, theirs)
    )
    assert mine == wanted


@pytest.mark.parametrize("name", [*LOSSES, "hinge_loss"])
def test_float32_losses_agree_to_their_own_rounding(name):
    random = np.random.default_rng(0)
    truth, proba = random.integers(2, size=500), random.random(500).round(1).astype(np.float32)
    assert getattr(ours, name)(truth, proba) == pytest.approx(getattr(theirs, name)(truth, proba), rel=1e-5)


@pytest.mark.parametrize("text", [False, True])
def test_thousands_of_classes_agree(text):
    random = np.random.default_rng(0)
    truth = random.integers(3000, size=9000)
    pred = np.where(random.random(9000) < 0.6, truth, random.integers(3000, size=9000))
    sides = [side.astype(str) if text else side for side in (truth, pred)]
    mine, wanted = (library.precision_recall_fscore_support(*sides, zero_division=0) for library in (ours, theirs))
    assert_same(mine, wanted)
