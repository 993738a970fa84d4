import json
import math

import numpy as np
import pandas as pd
import pytest

from fourfold.inputs.files import open_table

pytestmark = pytest.mark.usefixtures("any_blocks")

TABLE = {"label": ["a", "b", "a"], "score": [0.5, 0.25, 1e-30]}
ROWS = [{"label": label, "score": score} for label, score in zip(*TABLE.values(), strict=True)]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


SAME = {
    "lines": lines(ROWS),
    "lines-with-gaps": "\n" + lines(ROWS).replace("\n", "\r\n \n"),
    "lines-with-commas": lines(ROWS).replace("\n", ",\n"),
    "lines-with-remarks": "```json\n// run 1\n" + lines(ROWS) + "```",
    "lines-in-utf-16": lines(ROWS).encode("utf-16"),
    "list": json.dumps(ROWS),
    "indented": "\ufeff" + json.dumps(ROWS, indent=2),
    "from-jq": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "under-a-key": json.dumps({"model": "m", "classes": ["a", "b"], "rows": ROWS}),
    "columns": json.dumps(TABLE, indent=1),
    "keyed-by-id": json.dumps(dict(zip("xyz", ROWS, strict=True))),
}


@pytest.mark.parametrize("form", SAME)
@pytest.mark.parametrize("name", ["p.json", "p.jsonl", "p.txt"])
def test_shapes_give_the_same_table(files, form, name):
    if (form, name) == ("under-a-key", "p.jsonl") or (form, name) == ("keyed-by-id", "p.jsonl"):
        # By its name, that file is one row.
        with open_table(files.save(SAME[form], name)) as table:
            assert table.rows_hint == 1
    else:
        assert files.read(SAME[form], name) == TABLE


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
def test_what_pandas_writes(files, orient):
    assert files.read(pd.DataFrame(TABLE).to_json(orient=orient), "p.json", columns=list(TABLE)) == TABLE


def test_late_keys_and_types_are_kept(files):
    rows = [{"label": 1}] * 150 + [{"label": "x", "late": {"key": 2.5}}, {"label": True}, {"label": 2.0}]
    assert files.read(lines(rows), "p.jsonl") == {
        "label": ["1"] * 150 + ["x", "true", "2"],
        "late.key": [None] * 150 + ["2.5", None, None],
    }


def test_a_value_may_be_an_object_in_only_some_rows(files):
    rows = [{"out": {"answer": "a"}}, {"out": "timeout"}, {"out": None}, {"out.answer": "b"}]
    assert files.read(lines(rows), "p.jsonl", columns=["out.answer"]) == {"out.answer": ["a", None, None, "b"]}


def test_what_python_writes_beyond_json(files):
    rows = [{"label": math.nan, "score": math.inf}, {"label": "a\ud83d", "score": math.nan}]
    table = files.read(lines(rows), "p.jsonl")
    assert table["label"] == [None, "a\\ud83d"]
    np.testing.assert_array_equal(table["score"], [math.inf, math.nan])
    assert files.read(lines([{"label": "a\ud83d"}, {"label": "😀"}]), "p.jsonl")["label"] == ["a\\ud83d", "😀"]


@pytest.mark.parametrize("odd", ["a\\b", 'say "x"', "tab\there", "한글"])
def test_lists(files, odd):
    rows = [{"label": ["a", odd], "score": [0.1, 1e-9]}, {"label": [], "score": [1, 0]}]
    assert files.read(lines(rows), "p.jsonl") == {"label": [["a", odd], []], "score": [[0.1, 1e-9], [1, 0]]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lines(ROWS)[:-5], ["line 3", "not valid"]),
        (lines(ROWS) + "[1]\n", ["line 4", "object"]),
        (lines(ROWS) + '{"label": 1}{"label": 2}\n', ["line 4", "more follows"]),
        (lines(ROWS) + '\n{"label": "a", "score": "high"}\n', ["line 5", "'high'"]),
        ('{"label": 1, "label": 2}\n' + lines(ROWS), ["'label'", "twice"]),
        (json.dumps(ROWS, indent=1)[:-2], ["line 13", "not valid"]),
        ("[1, 2]", ["record 1", "object"]),
        (json.dumps({"test": ROWS, "train": ROWS}), ["'test', 'train'"]),
        (json.dumps({"label": [1, 2], "score": [1]}), ["differ in length"]),
    ],
)
def test_refusals_name_the_place(files, content, words):
    message = files.refusal(content, "p.json")
    assert all(word in message for word in words), message
