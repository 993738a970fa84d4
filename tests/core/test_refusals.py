import numpy as np
import pandas as pd
import pytest

import fourfold as ff
from fourfold.inputs import limits

Y, P = [0, 1, 0, 1], [0.1, 0.8, 0.6, 0.7]
THREE = np.full((4, 3), 1 / 3)

REFUSED = [
    ({"truth": Y}, "pred= or scores"),
    ({"truth": "label", "pred": "guess"}, "data="),
    ({"truth": iter(Y), "pred": Y}, "not a column"),
    ({"truth": Y, "pred": Y[:3]}, "pred has 3 rows, but truth has 4"),
    ({"truth": np.zeros((4, 2, 2)), "pred": Y}, r"shape \(4, 2, 2\)"),
    ({"truth": Y, "pred": P}, r"pred has fractions in 4 rows, first 0.1 at row 0.*score="),
    ({"truth": P, "pred": Y}, "truth has fractions"),
    ({"truth": Y, "pred": [0, 1, np.inf, 1]}, "pred has fractions in 1 row"),
    ({"truth": Y, "pred": THREE}, "only 0 and 1.*score="),
    ({"truth": [0, "a", 0, 1], "pred": Y}, "mixes text"),
    ({"truth": [0, [1], 0, 1], "pred": Y}, "mixes single labels with lists"),
    ({"truth": [object()] * 4, "pred": Y}, "no label"),
    ({"truth": Y, "score": ["0.1", "0.2", "0.3", "x"]}, "other than a number.*'0.1'"),
    ({"truth": Y, "score": np.array(P) * 1j}, "other than a number"),
    ({"truth": Y, "score": np.arange(4) + 2**60}, r"2\^53"),
    ({"truth": Y, "score": [[0.1, 0.9], [1], [0.5, 0.5], [0.5, 0.5]]}, "different lengths"),
    ({"truth": Y, "score": P, "logits": P}, "not both"),
    ({"truth": Y, "logits": np.full((4, 2), -np.inf)}, "softmax"),
    ({"truth": Y, "pred": Y, "weight": [1, np.nan, 1, 1]}, "weight is missing"),
    ({"truth": Y, "pred": Y, "weight": [1, np.inf, 1, 1]}, "too large"),
    ({"truth": Y, "pred": Y, "weight": [0, 0, 0, 0]}, "no rows"),
    ({"truth": Y, "pred": Y, "count": [1, 1.5, 1, 1]}, "no whole number.*weight="),
    ({"truth": Y, "pred": Y, "count": [2.0**52] * 4}, r"2\^53"),
    ({"truth": Y, "pred": Y, "by": ["a", None, "a", "b"]}, "by is missing"),
    ({"truth": [None, 1], "pred": [1, None], "missing": "drop"}, "No rows are left"),
    ({"truth": [None, 1], "pred": [1, None], "missing": "wrong"}, "truth is missing"),
    ({"truth": [None, 0, 1, 7], "pred": Y, "missing": "drop", "classes": [0, 1]}, "7 in 1 row, first at row 3"),
    ({"truth": Y, "pred": Y, "classes": [0, 1, 1]}, "twice"),
    ({"truth": Y, "pred": Y, "classes": {0, 1}}, "in order"),
    ({"truth": Y, "pred": Y, "positive": "1"}, "'1' is not among the classes: 0, 1"),
    ({"truth": list("abab"), "score": P, "positive": "A"}, "'A' is not among"),
    ({"truth": [1, 2, 1, 2], "score": P}, "Say which is positive"),
    ({"truth": [0, 1, 2, 1], "score": P}, "one score column per class"),
    ({"truth": [1, 2, 1, 2], "score": THREE}, "3 columns, but there are 2 classes"),
    ({"truth": list("abca"), "score": pd.DataFrame(THREE, columns=list("abx"))}, "do not match the classes"),
    (
        {"truth": list("abca"), "score": pd.DataFrame(THREE, columns=list("bax")), "classes": list("abc")},
        "not in the order",
    ),
    ({"truth": [0, 1, 2, 1], "score": THREE, "threshold": 0.5}, "highest score wins"),
    ({"truth": [0, 1, 2, 1], "pred": Y, "metrics": ["f1"]}, "f1_macro"),
    ({"truth": [0, 1, 2, 1], "pred": Y, "prevalence": 0.1}, "binary"),
    ({"truth": [[1, 1], [0, 1]], "pred": [[1, 1], [0, 1]], "task": "multiclass"}, "exactly one class"),
    ({"truth": [["a"], ["a", "b"]], "pred": [[1, 1], [0, 1]]}, "indicators"),
    ({"truth": np.arange(2000), "pred": np.arange(2000) % 2}, "looks like an ID"),
    ({"truth": Y, "pred": Y, "threshold": 0.5}, "only labels"),
    ({"truth": Y, "pred": Y, "metrics": ["auc"]}, "needs scores"),
    ({"truth": Y, "score": [1, 2, 3, 4], "metrics": ["brier"]}, "needs probabilities"),
    ({"truth": Y, "pred": Y, "metrics": ["acuracy"]}, "nearest names are: accuracy"),
    ({"truth": Y, "pred": Y, "metrics": ["hamming_loss"]}, "does not apply to a binary"),
    ({"truth": Y, "pred": Y, "level": 95}, "0.95"),
    ({"truth": Y, "pred": Y, "level": 0.05}, "Did you mean 0.95"),
    ({"truth": Y, "pred": Y, "intervals": "wald"}, "'auto', 'classic'"),
    ({"truth": Y, "pred": Y, "seed": -1}, "seed"),
    ({"truth": Y, "score": P, "threshold": float("nan")}, "no threshold"),
    ({"truth": Y, "score": P, "threshold": "auc"}, "cannot choose a threshold"),
    ({"truth": Y, "score": P, "threshold": "precision"}, "precision>=0.9"),
    ({"truth": Y, "score": P, "threshold": "recall<=0.9"}, "recall>=0.9"),
    ({"truth": Y, "score": P, "threshold": "recall>=90"}, "90%"),
    ({"truth": Y, "score": P, "threshold": "flagged<=0.1"}, "flagged<=1%"),
    ({"truth": Y, "score": P, "threshold": "flagged<=2", "weight": P}, "Give a share"),
    ({"truth": [1, 1], "score": [2, 3]}, "both classes"),
    ({"truth": Y, "score": P, "threshold": ff.Cost(fp=0)}, "above 0"),
    ({"truth": Y, "score": P, "threshold": ff.Goal("f1", smooth=True)}, "different scores"),
    ({"truth": Y, "score": P, "threshold": ff.Goal("f1", guarantee=0.95)}, "cannot be guaranteed"),
    ({"truth": Y, "score": P, "threshold": ff.Goal("recall>=1", guarantee=0.95)}, "No number of rows"),
    ({"truth": Y, "score": P, "threshold": ff.Goal("fpr<=0.1", guarantee=0.95)}, "29 negative rows"),
    ({"truth": Y, "score": P, "threshold": ff.Goal("recall>=0.5", guarantee=0.6), "weight": P}, "random sample"),
    ({"truth": Y, "score": P, "threshold": ff.Goal("recall>=0.5", guarantee=0.6), "cluster": Y}, "independent"),
    ({"truth": "y", "score": "y", "data": {"y": Y}}, "both as truth and as score"),
    ({"data": {"label": Y, "confidence": P}}, "'label', 'confidence'"),
    ({"truth": [np.array([0, 1, 2]), np.array([2, 0, 0, 1])], "pred": [[1, 2, 0], [0, 2, 1]]}, "same label twice"),
    ({"truth": Y, "pred": THREE.tolist()}, "only 0 and 1.*score="),
    ({"truth": ["1", "0", "NA", "0"], "score": P, "positive": "1"}, "'NA' would count as negative"),
    ({"truth": ["spam", "ham"], "pred": ["Spam", "ham"], "positive": "spam"}, "'Spam' would count as negative"),
    ({"truth": [0, 1, 2, 0], "score": pd.DataFrame(THREE), "classes": [2, 1, 0]}, "by name or by order"),
    (
        {"truth": list("abca"), "score": pd.DataFrame(THREE, columns=["p_cs", "p_b", "p_a"]), "classes": list("abc")},
        "not in the order",
    ),
    ({"truth": [[1, 1], [0, 1]], "logits": [[2, -1], [-3, 1]], "threshold": 0}, "A logit of 0 is 0.5"),
    ({"truth": Y, "score": P, "threshold": [0.1, 0.2]}, "2 thresholds for 1 score column"),
    ({"truth": Y, "score": P, "threshold": "50%"}, "no threshold"),
    ({"truth": ["lo", "mid", "hi"], "pred": ["lo", "hi", "hi"], "metrics": ["qwk"]}, "only alphabetical"),
    ({"truth": [0, 0], "score": [0.2, 0.3], "threshold": "f1"}, "cannot choose a threshold here"),
    ({"truth": Y, "pred": Y, "labels": "merge"}, "applies to files"),
    ({"truth": pd.Series(Y), "score": {0: pd.Series(P)[::-1], 1: pd.Series(P)[::-1]}}, "different pandas index"),
    ({"data": [1, 2]}, "Give a data frame"),
]


@pytest.mark.parametrize(("call", "words"), REFUSED, ids=[words for _, words in REFUSED])
def test_bad_input_is_refused_in_both_languages(call, words):
    with pytest.raises(ff.InputError, match=words):
        ff.evaluate(**call)
    with pytest.raises(ff.InputError, match=r"[가-힣]"):
        ff.evaluate(**call, lang="ko")


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        ([[1, 2, 3], [4, 5, 6]], "2 rows and 3 columns"),
        ([[0.9, 0.1], [0.2, 0.8]], "no count"),
        ([[1, -1], [0, 2]], "no count"),
        ([[0, 0], [0, 0]], "no rows"),
        (pd.crosstab(pd.Series(Y), pd.Series(Y[::-1]), margins=True), "totals"),
    ],
)
def test_a_bad_typed_matrix_is_refused(matrix, words):
    with pytest.raises(ff.InputError, match=words):
        ff.from_matrix(matrix)


def test_the_limit_on_classes():
    truth = np.arange(2 * limits.CLASSES) // 2
    assert len(ff.evaluate(truth, truth).classes) == limits.CLASSES
    with pytest.raises(ff.InputError, match="200,000"):
        ff.evaluate(*[np.append(truth, -1)] * 2)


@pytest.mark.parametrize("classes", [2, 1000])
def test_the_limit_on_groups(classes):
    most = min(limits.GROUPS, limits.GROUPS_TIMES_CLASSES // classes)
    rows = np.arange(most + 1)
    assert ff.evaluate(rows[1:] % classes, rows[1:] % classes, by=rows[1:])["accuracy"] == 1
    with pytest.raises(ff.InputError, match=f"the limit is {most:,}"):
        ff.evaluate(rows % classes, rows % classes, by=rows)


def test_the_limit_on_indicator_cells(monkeypatch):
    monkeypatch.setattr(limits, "INDICATOR_CELLS", 6)
    assert ff.evaluate([{"a", "b"}, {"c"}], [{"a"}, {"c"}])["subset_accuracy"] == 0.5
    with pytest.raises(ff.InputError, match="limit of 6 cells"):
        ff.evaluate([{"a", "b"}, {"c", "d"}], [{"a"}, {"c"}])
