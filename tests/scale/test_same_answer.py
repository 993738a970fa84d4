"""The same rows, wherever they are and however they are split, give what they give in memory."""

import pickle
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sklearn import metrics as sklearn

import fourfold as ff
from fourfold.inputs.files import limits

ROWS = 3000
ROLES = ("truth", "pred", "score", "logits", "weight", "count", "cluster", "by")
AT_START = ("positive", "classes", "task", "missing")
EXACT = ("counts", "count", "rows", "dropped", "ties", "threshold.value")


def make_table():
    random = np.random.default_rng(0)
    # Sorted, so that most parts hold one class, and the last brings a new one.
    y = np.sort(random.random(ROWS) < 0.3).astype(np.int64)
    margin = random.normal(size=ROWS) + 1.5 * y - 1
    p = 1 / (1 + np.exp(-margin))
    kind = np.sort(random.integers(4, size=ROWS))
    noise = random.normal(size=(ROWS, 4)) + 2 * np.eye(4)[kind]
    names, tags = np.array(["ant", "bee", "고양이", "dog"]), np.array(["a", "b", "c"])
    switches = random.random((ROWS, 3)) < np.linspace([0.5, 0.4, -0.5], [0.5, 0.4, 0.5], ROWS)
    chances = (switches + random.random((ROWS, 3)) * 2) / 3
    wild = np.where(random.random(ROWS) < 0.1, random.choice([np.inf, -np.inf, 0.0, -0.0], ROWS), margin.round(1))
    return pa.table(
        {
            "y": y,
            "flagged": (p > 0.4).astype(np.int64),
            "word": np.array(["ham", "spam"])[y],
            "p": p,
            "p32": p.astype(np.float32),
            "tied": np.where(random.random(ROWS) < 0.7, 0.5, p.round(1)),
            "holes": pa.array(p, mask=random.random(ROWS) < np.linspace(1.3, -1, ROWS)),
            "margin": margin,
            "wild": wild,
            "pair": np.column_stack([1 - p, p]).tolist(),
            "kind": names[kind],
            "guess": names[noise.argmax(axis=1)],
            "shy": pa.array(names[noise.argmax(axis=1)], mask=random.random(ROWS) < 0.1),
            **{f"z_{name}": noise[:, place] for place, name in enumerate(names)},
            "tags": [tags[row].tolist() for row in switches],
            "tagged": [tags[row].tolist() for row in chances > 0.5],
            **{f"is_{tag}": switches[:, place].astype(np.int8) for place, tag in enumerate(tags)},
            **{f"q_{tag}": chances[:, place] for place, tag in enumerate(tags)},
            "w": random.lognormal(size=ROWS) * (random.random(ROWS) < 0.95),
            "n": random.integers(0, 5, ROWS),
            "country": random.choice(["BR", "KR", "US"], ROWS, p=[0.1, 0.8, 0.1]),
            "week": np.arange(ROWS) // 700,
            "customer": random.integers(200, size=ROWS),
        }
    )


TABLE = make_table()


@dataclass
class Case:
    options: dict
    spark: bool = False
    text: bool = True
    curves: tuple = field(default=())


EXTRA = ["ks", "partial_auc_0.1", "recall_at_specificity_0.9", "ece", "miscalibration"]
CASES = {
    "best F1": Case(
        {"truth": "y", "score": "p", "threshold": "f1", "metrics": EXTRA}, spark=True, curves=("roc", "calibration")
    ),
    "heavy ties in groups": Case(
        {"truth": "word", "score": "tied", "positive": "ham", "by": ["country", "week"], "count": "n"}, spark=True
    ),
    "weights at a prevalence": Case(
        {"truth": "y", "score": "holes", "weight": "w", "prevalence": 0.1, "missing": "drop", "threshold": "youden"},
        spark=True,
    ),
    "float32": Case(
        {"truth": "y", "score": "p32", "threshold": "recall>=0.9", "require": "auc>=0.8"}, text=False, curves=("pr",)
    ),
    "infinities and signed zeros": Case({"truth": "y", "score": "wild", "by": "country", "weight": "w"}, spark=True),
    "logits, weights and counts": Case({"truth": "y", "logits": "margin", "weight": "w", "count": "n"}),
    "predictions and vectors": Case({"truth": "y", "pred": "flagged", "score": "pair"}, text=False),
    "clusters": Case({"truth": "y", "score": "p", "cluster": "customer"}),
    "costs": Case({"truth": "y", "score": "tied", "threshold": ff.Cost(fp=1, fn=5), "intervals": "classic"}),
    "binary labels": Case({"truth": "y", "pred": "flagged", "weight": "w", "by": "week"}, spark=True),
    "many classes": Case({"truth": "kind", "pred": "guess", "by": "country"}, spark=True),
    "blank answers": Case({"truth": "kind", "pred": "shy", "missing": "wrong", "count": "n"}, spark=True),
    "a score per class": Case({"truth": "kind", "logits": "z_*", "metrics": ["top_2_accuracy", "roc_auc_ovo"]}),
    "one against the rest": Case({"truth": "kind", "logits": "z_*", "positive": "bee"}, spark=True),
    "lists of labels": Case({"truth": "tags", "pred": "tagged"}, spark=True, text=False),
    "indicators and scores": Case({"truth": "is_*", "score": "q_*", "threshold": "f1", "weight": "w"}),
}


def parts(seed, pieces):
    """The table cut at random, with an empty part and a part of one row, in a random order."""
    random = np.random.default_rng(seed)
    cuts = np.sort([0, 0, 1, *random.integers(ROWS, size=pieces), ROWS])
    slices = [TABLE.slice(start, stop - start) for start, stop in pairwise(cuts)]
    return [slices[place] for place in random.permutation(len(slices))]


def values_of(part, role, names):
    if role == "by":
        return {name: part[name] for name in ([names] if isinstance(names, str) else names)}
    if names.endswith("*"):
        found = [name for name in part.column_names if name.startswith(names[:-1])]
        return part.select(found).rename_columns([name.removeprefix(names[:-1]) for name in found])
    return part[names].to_numpy()


def accumulated(options, batches, workers, folder):
    accumulators = [ff.Accumulator(**{key: options[key] for key in AT_START if key in options}) for _ in range(workers)]
    for place, part in enumerate(batches):
        given = {role: values_of(part, role, options[role]) for role in ROLES if role in options}
        accumulators[place % workers].update(**given)
    first, *others = accumulators
    if others:
        others[0].save(folder / "worker.acc")
        first.merge(ff.Accumulator.load(folder / "worker.acc"), *pickle.loads(pickle.dumps(others[1:])))
    return first.result(**{key: value for key, value in options.items() if key not in (*ROLES, *AT_START)})


def write_shards(folder, shards, suffix):
    for place, shard in enumerate(shards):
        path = folder / f"part-{place:02}.{suffix}"
        frame = pl.from_arrow(shard.select(shard.column_names[:: -1 if place % 2 else 1]))
        if suffix == "csv":
            frame.drop("pair", "tags", "tagged").write_csv(path)
        else:
            frame.write_parquet(path) if suffix == "parquet" else frame.write_ipc(path)
    return str(folder / f"part-*.{suffix}")


def assert_same(found, expected, path="", weighted=False):
    if isinstance(expected, dict):
        assert found.keys() == expected.keys(), path
        for key in expected:
            assert_same(found[key], expected[key], f"{path}.{key}", weighted)
    elif isinstance(expected, list):
        assert len(found) == len(expected), path
        for pair in zip(found, expected, strict=True):
            assert_same(*pair, path, weighted)
    elif isinstance(expected, float) and not any(
        f".{key}." in f"{path}." for key in EXACT if not (weighted and key in ("counts", "count", "rows"))
    ):
        assert found == pytest.approx(expected, rel=1e-12, abs=1e-12, nan_ok=True), path
    else:
        assert found == expected, path


def outcome(evaluation, case):
    result = {key: value for key, value in evaluation.to_dict().items() if key not in ("source", "columns")}
    for kind in case.curves:
        table = evaluation.curve(kind, points=50)
        result[kind] = {name: column.tolist() for name, column in table.columns.items()}
    return result


def check(evaluation, case):
    weighted = bool({"weight", "prevalence"} & case.options.keys())
    assert_same(outcome(evaluation, case), outcome(ff.evaluate(data=TABLE, **case.options), case), "", weighted)


def test_memory_itself_agrees_with_scikit_learn():
    evaluation = ff.evaluate("y", score="tied", weight="w", data=TABLE)
    truth, score, weight = (TABLE[name].to_numpy() for name in ("y", "tied", "w"))
    assert evaluation["auc"].value == pytest.approx(sklearn.roc_auc_score(truth, score, sample_weight=weight), 1e-12)
    assert evaluation["ap"].value == pytest.approx(
        sklearn.average_precision_score(truth, score, sample_weight=weight), 1e-12
    )


@pytest.mark.parametrize(("pieces", "workers"), [(3, 1), (40, 1), (12, 4)])
@pytest.mark.parametrize("name", CASES)
def test_accumulators(name, pieces, workers, tmp_path):
    check(accumulated(CASES[name].options, parts(pieces, pieces), workers, tmp_path), CASES[name])


@pytest.mark.parametrize(
    ("name", "suffix"),
    [(name, suffix) for name in CASES for suffix in ("parquet", "arrow", "csv") if CASES[name].text or suffix != "csv"],
)
def test_streamed_files(name, suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 400)
    check(ff.evaluate(data=write_shards(tmp_path, parts(1, 3), suffix), **CASES[name].options), CASES[name])


@pytest.fixture(scope="module")
def spark_frame(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    negatives = TABLE["y"].to_numpy().searchsorted(1)
    for place, shard in enumerate([TABLE[negatives:], TABLE[:0], TABLE[:negatives]]):
        pq.write_table(shard, folder / f"{place}.parquet")
    first, second, third = (spark.read.parquet(str(path)) for path in sorted(folder.iterdir()))
    frame = first.union(second).union(third)
    assert frame.rdd.glom().map(len).collect() == [ROWS - negatives, 0, negatives]
    return frame


@pytest.mark.spark
@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.spark])
def test_spark(name, spark_frame):
    check(ff.evaluate(data=spark_frame, **CASES[name].options), CASES[name])
