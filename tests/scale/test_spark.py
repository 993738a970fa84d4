"""What is particular to Spark. That it gives the same answers is tested beside the other engines."""

import pickle

import numpy as np
import pyarrow as pa
import pytest
from sklearn import metrics as sklearn

import fourfold as ff

pytestmark = pytest.mark.spark
ROWS = 400_000


def cached(spark):
    return spark.sparkContext._jsc.getPersistentRDDs().size()


@pytest.fixture(scope="module")
def rows():
    random = np.random.default_rng(0)
    truth = random.integers(2, size=ROWS)
    # Every positive scores below most negatives, so whole ranges hold one class.
    return truth, (random.random(ROWS) + 0.8 * (1 - truth)) / 2


@pytest.fixture(scope="module")
def large(spark, rows):
    """Far more scores than the session lets the driver receive, in several ranges of several blocks."""
    frame = spark.createDataFrame(pa.table({"y": rows[0], "p": rows[1].astype(np.float32)}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fourfold.engines.spark.ranking.ROWS_PER_RANGE", ROWS // 3 + 1)
        return ff.evaluate("y", score="p", data=frame, intervals="none")


@pytest.fixture(scope="module")
def small(spark):
    return spark.createDataFrame(
        [(0, 0.1, [1.0, 0.0, 0.0], "a"), (1, None, None, "a"), (2, 0.7, [0.0, 0.0, 1.0], "b"), (1, None, None, "b")],
        "y int, p double, three array<double>, `a.b` string",
    ).coalesce(2)


def test_it_stays_usable_with_nothing_cached(large, rows, spark):
    assert cached(spark) == 0
    truth, score = rows[0], rows[1].astype(np.float32)
    local = ff.evaluate(truth, score=score, intervals="none")
    assert large["auc"].value == pytest.approx(sklearn.roc_auc_score(truth, score), 1e-12)
    assert large.at(0.41).counts == local.at(0.41).counts
    thinned = [evaluation.curve("roc", points=200)["threshold"].tolist() for evaluation in (large, local)]
    assert thinned[0] == thinned[1]


def test_every_score_never_goes_to_the_driver(large):
    with pytest.raises(ff.InputError, match="points=2000"):
        large.curve("roc")
    with pytest.raises(ff.InputError, match="cannot be pickled"):
        pickle.dumps(large)


def test_a_range_that_changed_is_noticed(large, monkeypatch):
    ranking = large.findings.summary.ranking
    monkeypatch.setattr(ranking, "ranges", ranking.ranges.mapValues(lambda held: held).filter(lambda item: item[0]))
    with pytest.raises(ff.InputError, match="got other rows"):
        large.at(0.3).counts  # noqa: B018


def test_mllib_output_is_read_as_it_is(spark, tmp_path):
    from pyspark.ml.linalg import Vectors

    truth, score = [0.0, 0.0, 1.0, 1.0, 1.0], [0.1, 0.6, 0.4, 0.9, 1.0]
    vectors = [*(Vectors.dense(1 - p, p) for p in score[:-1]), Vectors.sparse(2, {1: 1.0}), None]
    frame = spark.createDataFrame(
        list(zip([*truth, 0.0], vectors, [0.0, 1.0, 0.0, 1.0, 1.0, 0.0], strict=True)),
        ["label", "probability", "prediction"],
    )
    evaluation = ff.evaluate("label", score="probability", data=frame, missing="drop", intervals="none")
    assert (evaluation.counts, evaluation.dropped) == ({"tp": 2, "fp": 1, "fn": 1, "tn": 1}, 1)
    assert evaluation["auc"].value == pytest.approx(5 / 6)
    assert evaluation.curve("roc")["threshold"].tolist() == [np.inf, 1.0, 0.9, 0.6, 0.4, 0.1]
    evaluation.save(tmp_path / "report.html")
    assert "Spark" in (tmp_path / "report.html").read_text()


def test_a_frame_that_differs_each_time_is_read_once(spark):
    from pyspark.sql import functions

    dice = functions.expr("cast(java_method('java.lang.Math', 'random') as double)")
    frame = spark.range(0, 5000, 1, 2).select((dice < 0.5).alias("y"), dice.alias("p"))
    evaluation = ff.evaluate("y", score="p", data=frame, intervals="none")
    assert sum(evaluation.counts.values()) == 5000 and abs(evaluation["auc"].value - 0.5) < 0.06


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"score": "p"}, r"score \('p'\) is missing .* in 2 rows, first at row 1 of partition 0"),
        ({"score": "three", "missing": "drop"}, r"one score per class \(score \('three'\)\).*positive="),
        ({"pred": "y", "cluster": "a.b"}, "cannot serve cluster="),
        ({"score": "p", "threshold": ff.Cost(fp="p")}, "cost per row"),
        ({"score": [0.1, 0.2, 0.3, 0.4]}, "score must name its columns"),
        ({"pred": "y", "id": "a.b"}, "Spark.*id=|id=.*Spark"),
        ({"pred": "a.b"}, "text"),
        ({"score": "q"}, "'q'"),
    ],
)
def test_refusals_name_their_cause_and_leave_nothing_cached(options, problem, small, spark):
    with pytest.raises(ff.InputError, match=problem):
        ff.evaluate("y", data=small, **options)
    assert cached(spark) == 0


def test_a_frame_with_no_rows_is_refused(small):
    with pytest.raises(ff.InputError, match="no rows"):
        ff.evaluate("y", score="p", data=small.limit(0))


def test_compare_does_not_collect_the_frame(small):
    with pytest.raises(ff.InputError, match="Only evaluate runs on Spark"):
        ff.compare("y", pred={"old": "y", "new": "y"}, data=small)
