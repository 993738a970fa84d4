import copy
import enum
import pickle
import subprocess
import sys
import types
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import reference

import fourfold as ff

TRUTH, SCORE = reference.rows(0, 40, digits=2)
TEXT = np.array(["ham", "스팸"])[TRUTH]


def read_only(values):
    values = values.copy()
    values.flags.writeable = False
    return values


ANY = {
    "list": lambda v: v.tolist(),
    "tuple": lambda v: tuple(v),
    "strided": lambda v: np.repeat(v, 3)[::3],
    "reversed": lambda v: v[::-1].copy()[::-1],
    "read-only": read_only,
    "column": lambda v: v[:, None],
    "objects": lambda v: v.astype(object),
    "masked": lambda v: np.ma.array(v, mask=False),
    "swapped bytes": lambda v: v.astype(v.dtype.newbyteorder()),
    "pandas": pd.Series,
    "pandas index": pd.Index,
    "pandas frame": pd.DataFrame,
    "pandas objects": lambda v: pd.Series(v, dtype=object),
    "pandas nullable": lambda v: pd.Series(v).convert_dtypes(),
    "pandas nullable array": lambda v: pd.Series(v).convert_dtypes().array,
    "pandas arrow": lambda v: pd.Series(v).convert_dtypes(dtype_backend="pyarrow"),
    "pandas category": lambda v: pd.Series(v, dtype="category"),
    "polars": pl.Series,
    "polars frame": lambda v: pl.DataFrame({"v": v}),
    "arrow": pa.array,
    "arrow chunks": lambda v: pa.chunked_array([v[:7], v[7:]]),
    "arrow dictionary chunks": lambda v: pa.chunked_array(
        [pa.array(part).dictionary_encode() for part in (v[:1], v[1:])]
    ),
}
WITH_NULL = {
    "list": lambda v: [None, *v.tolist()],
    "list with NaN": lambda v: [float("nan"), *v.tolist()],
    "masked": lambda v: np.ma.array(np.append(v[0], v), mask=np.arange(len(v) + 1) == 0),
    "pandas": lambda v: pd.Series([None, *v.tolist()]),
    "pandas NA": lambda v: pd.Series([pd.NA, *v.tolist()]),
    "pandas nullable": lambda v: pd.Series([None, *v.tolist()]).convert_dtypes(),
    "pandas arrow": lambda v: pd.Series([None, *v.tolist()]).convert_dtypes(dtype_backend="pyarrow"),
    "pandas category": lambda v: pd.Series([None, *v.tolist()], dtype="category"),
    "polars": lambda v: pl.Series([None, *v.tolist()]),
    "arrow": lambda v: pa.array([None, *v.tolist()]),
}
WANTED = ff.evaluate(TRUTH, score=SCORE).values()


@pytest.mark.parametrize("name", ANY)
@pytest.mark.parametrize(("truth", "positive"), [(TRUTH, None), (TRUTH.astype(bool), None), (TEXT, "스팸")])
def test_every_container_gives_the_same_result_and_is_left_alone(name, truth, positive):
    given = ANY[name](truth), ANY[name](SCORE)
    before = copy.deepcopy(given)
    assert ff.evaluate(given[0], score=given[1], positive=positive).values() == WANTED
    for now, then in zip(given, before, strict=True):
        assert np.array_equal(np.asarray(now), np.asarray(then))


@pytest.mark.parametrize("name", WITH_NULL)
@pytest.mark.parametrize(("truth", "positive"), [(TRUTH, None), (TRUTH.astype(bool), None), (TEXT, "스팸")])
def test_every_kind_of_null_is_missing(name, truth, positive):
    whole = {"truth": np.append(truth[0], truth), "score": np.append(0.5, SCORE), "positive": positive}
    for role, values in (("truth", truth), ("score", SCORE)):
        given = {**whole, role: WITH_NULL[name](values)}
        with pytest.raises(ff.InputError, match=f"{role} is missing .* in 1 row, first at row 0"):
            ff.evaluate(**given)
        ev = ff.evaluate(**given, missing="drop")
        assert (ev.dropped, ev.values()) == (1, WANTED)


@pytest.mark.parametrize("dtype", [pl.Categorical, pl.Enum(["unused", "스팸", "ham"])])
def test_unused_categories_are_no_classes(dtype):
    for labels in (pl.Series(TEXT).cast(dtype), pd.Categorical(TEXT, ["unused", "스팸", "ham"])):
        assert ff.evaluate(labels, score=SCORE, positive="스팸").classes == ("ham", "스팸")


@pytest.mark.parametrize("make", [dict, pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table, pa.record_batch])
def test_columns_of_any_frame_by_name_or_by_their_usual_names(make):
    frame = make({"Y_True": TRUTH, "probability": SCORE, "note": TEXT})
    assert ff.evaluate("Y_True", score="probability", data=frame).values() == WANTED
    assert ff.evaluate(data=frame).values() == WANTED
    assert ff.evaluate("Y_True", score=SCORE, data=frame).values() == WANTED


@pytest.mark.parametrize("make", [pl.Series, pa.array])
def test_nested_columns(make):
    assert ff.evaluate(TRUTH, score=make(np.c_[1 - SCORE, SCORE].tolist())).values() == WANTED
    ev = ff.evaluate(make([["a", "b"], [], ["b"]]), make([["a"], ["b"], ["b"]]))
    assert (ev.classes, ev["hamming_loss"]) == (("a", "b"), 2 / 6)


class Tensor:
    """Refuses what PyTorch refuses, so that the test needs no PyTorch."""

    def __init__(self, values, dtype="torch.bfloat16", device="cuda", grad=True):
        self.values, self.dtype, self.device, self.grad = values, dtype, device, grad

    def __len__(self):
        return len(self.values)

    def detach(self):
        return Tensor(self.values, self.dtype, self.device, False)

    def cpu(self):
        return Tensor(self.values, self.dtype, "cpu", self.grad)

    def float(self):
        return Tensor(self.values, "torch.float32", self.device, self.grad)

    def to_dense(self):
        return self

    def numpy(self):
        if self.grad or self.device != "cpu" or self.dtype == "torch.bfloat16":
            raise TypeError("cannot convert")
        return self.values


def test_a_bfloat16_tensor_on_another_device_that_needs_gradients(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", types.SimpleNamespace(Tensor=Tensor))
    assert ff.evaluate(Tensor(TRUTH, "torch.int64"), score=Tensor(SCORE)).values() == WANTED


@pytest.mark.parametrize("options", [[], ["weight"], ["cluster", "count"], ["by"]])
@pytest.mark.parametrize("kind", ["binary", "multiclass", "multilabel"])
def test_later_changes_to_the_arrays_change_nothing(kind, options):
    def make():
        random = np.random.default_rng(0)
        truth = random.integers(2, size=(40, 3) if kind == "multilabel" else 40).astype(bool)
        rows = {
            "truth": truth,
            "score": random.random(40 if kind == "binary" else (40, 3 if kind == "multilabel" else 2)),
        }
        extras = {
            "weight": random.random(40),
            "count": np.ones(40),
            "cluster": np.arange(40) < 9,
            "by": np.arange(40) < 20,
        }
        return rows | {name: extras[name] for name in options}

    for pred in (False, True):
        given, untouched = make(), make()
        if pred:
            given["pred"], untouched["pred"] = given["truth"][::-1].copy(), given["truth"][::-1].copy()
        ev = ff.evaluate(**given, task=kind)
        for array in given.values():
            array[:] = 1
        assert ev.to_dict() == ff.evaluate(**untouched, task=kind).to_dict()


def test_results_can_be_pickled():
    ev = ff.evaluate(TRUTH, score=SCORE, threshold="f2", by=TEXT, cluster=np.arange(40) // 2)
    wanted = ev.to_dict()
    assert pickle.loads(pickle.dumps(ev)).to_dict() == wanted
    assert pickle.loads(pickle.dumps(ev["f1"])).low == ev["f1"].low
    with pytest.raises(ff.InputError) as caught:
        ff.evaluate([], [], lang="ko")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_evaluating_arrays_loads_nothing_heavy():
    code = """
import sys, fourfold
fourfold.evaluate([0, 1, 1, 0], score=[0.1, 0.4, 0.8, 0.5], threshold="f1").to_dict()
print(*{"polars", "pandas", "scipy", "rich", "matplotlib", "narwhals", "sklearn", "torch"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_labels_may_be_scalars_of_other_kinds():
    kinds = enum.Enum("Kind", ["HAM", "SPAM"])
    assert ff.evaluate([kinds.HAM, kinds.SPAM], ["HAM", "HAM"], positive=kinds.SPAM).counts["fn"] == 1
    assert ff.evaluate([np.array(0), np.array(1)], [Decimal(0), Decimal("1.0")])["accuracy"] == 1
