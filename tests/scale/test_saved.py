import hashlib
import json
import pickle
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fourfold as ff
from fourfold.engines import saved

FIXTURE = Path(__file__).with_name("format-1.acc")
ROWS = {
    "truth": ["정상", "스팸", "스팸", "정상", "스팸", "정상"],
    "score": np.array([0.125, 0.875, 0.375, 0.5, 0.75, np.nan], np.float32),
    "weight": [1, 2, 1, 3, 0.5, 1],
    "by": {"week": [1, 1, 1, 2, 2, 2]},
}
OPTIONS = {"positive": "스팸", "missing": "drop"}
KINDS = [
    (OPTIONS, ROWS),
    ({"missing": "wrong"}, {"truth": [1, 2, 3, 1], "pred": [1, None, 3, 2], "count": [1, 2, 3, 4]}),
    ({"classes": ["a", "b"]}, {"truth": [["a"], ["a", "b"], []], "score": [[0.9, 0.1], [0.6, 0.7], [0.2, 0.3]]}),
    ({}, {"truth": [True, False, True], "logits": [2.0, -np.inf, 0.0], "cluster": [0.5, 0.5, 1.5]}),
]


def saved_bytes(folder, options, given):
    accumulator = ff.Accumulator(**options)
    accumulator.update(**given)
    accumulator.save(folder / "state.acc")
    return (folder / "state.acc").read_bytes()


def test_a_file_of_format_1_still_loads():
    result = ff.Accumulator.load(FIXTURE).result()
    # Of 3.5 x 4 weighted pairs, only 0.375 (weight 1) under 0.5 (weight 3) is misranked.
    assert result["auc"].value == pytest.approx(11 / 14)
    assert result.to_dict() == ff.evaluate(**ROWS, **OPTIONS).to_dict()


def test_the_format_changes_only_with_its_version(tmp_path):
    assert saved_bytes(tmp_path, OPTIONS, ROWS) == FIXTURE.read_bytes()


@pytest.mark.parametrize(("options", "given"), KINDS)
def test_a_loaded_accumulator_carries_on(options, given, tmp_path):
    saved_bytes(tmp_path, options, given)
    loaded, kept = ff.Accumulator.load(tmp_path / "state.acc"), ff.Accumulator(**options)
    for accumulator in (loaded, kept, kept):
        accumulator.update(**given)
    assert loaded.result().to_dict() == kept.result().to_dict()


def test_columns_that_may_be_names_stay_ambiguous(tmp_path):
    saved_bytes(tmp_path, {"classes": [1, 0]}, {"truth": [0, 1], "score": pd.DataFrame([[0.8, 0.2], [0.3, 0.7]])})
    with pytest.raises(ff.InputError, match="numbered from 0"):
        ff.Accumulator.load(tmp_path / "state.acc").result()


def test_an_empty_one_keeps_its_options(tmp_path):
    ff.Accumulator(positive=0, lang="ko").save(tmp_path / "empty")
    loaded = ff.Accumulator.load(tmp_path / "empty")
    loaded.update([0, 1], [0, 1])
    assert (loaded.result().positive, loaded.result().lang) == (0, "ko")


def test_an_interrupted_save_leaves_the_old_file(tmp_path, monkeypatch):
    before = saved_bytes(tmp_path, OPTIONS, ROWS)

    def interrupted(file, *state):
        file.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(saved, "write", interrupted)
    with pytest.raises(KeyboardInterrupt):
        ff.Accumulator().save(tmp_path / "state.acc")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (None, "Cannot read"),
        (b"", "not a saved accumulator"),
        (pickle.dumps(ff.Accumulator()), "not a saved accumulator"),
        (b"fourfold accumulator, format 2\n{}", "has format 2, and this fourfold reads format 1"),
    ],
    ids=["absent", "empty", "pickle", "newer"],
)
def test_other_files_are_named_as_such(data, problem, tmp_path):
    if data is not None:
        (tmp_path / "other").write_bytes(data)
    with pytest.raises(ff.InputError, match=problem):
        ff.Accumulator.load(tmp_path / "other")


def test_every_cut_and_every_changed_byte_is_refused(tmp_path):
    whole, path = FIXTURE.read_bytes(), tmp_path / "damaged"
    for at in range(len(whole)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(data)
            with pytest.raises(ff.InputError):
                ff.Accumulator.load(path)


ODD = [None, True, -1, 0, 1, 2, 10**12, 10**30, 0.5, float("nan"), "", "truth", "score", "by:x", "|O", "<f2", "<i4"]
ODD += [[], {}, [[]], [0], [1, 1], ["a"], [-1], [10**9, 10**9], [0, 10**15], [1, 1, 1], [None], {"role": "truth"}]


def tampered(whole, dice):
    """A file with one odd value in its header, or odd bytes in its arrays, under a sound checksum."""
    first, header, arrays = whole[:-32].split(b"\n", 2)
    header, arrays = json.loads(header), bytearray(arrays)
    if dice.random() < 0.3:
        at = dice.randrange(len(arrays) - 1)
        arrays[at : at + 2] = dice.choices([0, 1, 2, 0x7F, 0x80, 0xF0, 0xFF], k=2)
    else:
        holder = header if dice.random() < 0.3 else header["columns"]
        while True:
            key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.8):
                break
            holder = holder[key]
        if dice.random() < 0.15:
            del holder[key]
        else:
            holder[key] = dice.choice(ODD)
    return signed(first, json.dumps(header).encode(), arrays)


def signed(*lines):
    data = b"\n".join(lines)
    return data + hashlib.sha256(data).digest()


@pytest.mark.parametrize("seed", range(len(KINDS)))
def test_a_tampered_file_is_refused_or_works_in_little_memory(seed, tmp_path):
    whole, dice, refused = saved_bytes(tmp_path, *KINDS[seed]), random.Random(seed), 0
    for _ in range(500):
        (tmp_path / "odd").write_bytes(tampered(whole, dice))
        try:
            tracemalloc.start()
            try:
                loaded = ff.Accumulator.load(tmp_path / "odd")
            finally:
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                assert peak < 1_000_000
            loaded.result(intervals="none").to_dict()
        except ff.InputError:
            refused += 1
    assert 250 < refused < 500


def test_a_deeply_nested_header_is_refused(tmp_path):
    (tmp_path / "deep").write_bytes(signed(b"fourfold accumulator, format 1", b"[" * 100_000, b""))
    with pytest.raises(ff.InputError, match="damaged"):
        ff.Accumulator.load(tmp_path / "deep")
