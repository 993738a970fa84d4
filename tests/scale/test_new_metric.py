"""A count metric is written in one place, and then works everywhere."""

import runpy

import numpy as np
import pyarrow as pa
import pytest
import reference
from pytest import approx
from support import ROOT

import fourfold as ff
from fourfold.messages import metrics as say
from fourfold.metrics import kinds

TRUTH, SCORE = reference.rows(0, 300)


@pytest.fixture(autouse=True)
def registered():
    words = say.words(("Markedness", "표지도"), ("precision + NPV - 1", "정밀도 + 음성 예측도 - 1"), say.EMPTY_MARGIN)

    @kinds.count_metric(words, bounds=(-1, 1))
    def markedness(c):
        """``precision + npv − 1``"""
        return kinds.ratio(c.tp, c.tp + c.fp) + kinds.ratio(c.tn, c.tn + c.fn) - 1

    yield
    kinds.REGISTERED.remove(markedness)


def by_hand(truth, flagged):
    return truth[flagged].mean() - truth[~flagged].mean()


BEST = max((by_hand(TRUTH, threshold <= SCORE), threshold) for threshold in np.sort(SCORE)[1:])


def test_it_is_a_goal_with_an_interval_and_a_title():
    ev = ff.evaluate(TRUTH, score=SCORE, threshold="markedness", lang="ko")
    assert (ev["markedness"], ev.threshold.value) == approx(BEST)
    assert ev["markedness"].low < ev.threshold.expected["markedness"] < ev["markedness"].high
    assert "표지도" in str(ev)


def test_it_is_averaged_grouped_and_gated():
    ev = ff.evaluate(TRUTH, score=SCORE, by=np.arange(300) % 2, metrics="markedness")
    for row in ev.groups:
        assert row["markedness"] == approx(by_hand(TRUTH[row["group"] :: 2], SCORE[row["group"] :: 2] >= 0.5))
        assert row["markedness_low"] < row["markedness"] < row["markedness_high"]
    assert ev["markedness_macro"] == approx(ev["markedness"])
    assert ev.require("markedness>=0.3") and not ev.require("markedness>=0.8")


def test_it_is_compared():
    worse = np.roll(SCORE, 1)
    found = ff.compare(TRUTH, score={"old": worse, "new": SCORE})["markedness"]
    assert (found.value, found.verdict) == (
        approx(by_hand(TRUTH, SCORE >= 0.5) - by_hand(TRUTH, worse >= 0.5)),
        "better",
    )


def test_it_is_in_the_reference():
    assert (
        "| `markedness` | `precision + npv − 1` |" in runpy.run_path(str(ROOT / "scripts" / "reference.py"))["table"]()
    )


@pytest.mark.spark
def test_it_is_a_goal_on_spark(spark):
    frame = spark.createDataFrame(pa.table({"y": TRUTH, "p": SCORE}))
    ev = ff.evaluate("y", score="p", data=frame, threshold="markedness", intervals="none")
    assert (ev["markedness"], ev.threshold.value) == approx(BEST)
