import datetime
import decimal
import math

import numpy as np
import polars as pl
import pytest

from fourfold.inputs.files import limits, open_table


def column(name, cells, separator=";"):
    return f"id{separator}{name}\n" + "".join(f"r{n}{separator}{cell}\n" for n, cell in enumerate(cells))


def parquet(files, **columns):
    path = files.folder / "p.parquet"
    pl.DataFrame(columns).write_parquet(path)
    return path


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0.5", " .25 ", "+1e-3", "5.", "-inf", "Infinity"], [0.5, 0.25, 0.001, 5, -math.inf, math.inf]),
        (["1", "", "NaN", "NA", "n/a", "null", "None", " "], [1] + [math.nan] * 7),
        (["12.3%", "90 %", "1e1%", "0.5"], [0.123, 0.9, 0.1, 0.5]),
        (["0,5", "1,234", "12,3%", "1,5E-2"], [0.5, 1.234, 0.123, 0.015]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1,234.5", "1,200", "7"], [1234.5, 1200, 7]),
        (["1.234.567", "1.200"], [1234567, 1200]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["0,5", "0.25"], [0.5, 0.25]),
        (["０.９", "−2", "TRUE", "false"], [0.9, -2, 1, 0]),
    ],
)
def test_numbers_as_people_write_them(files, cells, numbers):
    np.testing.assert_array_equal(files.read(column("score", cells))["score"], numbers)


@pytest.mark.parametrize("cell", ["high", "about 0.9", "#DIV/0!", "1,2,3", "%", "-", ",", "1_000", "0x10", "1 2", "1e"])
def test_other_text_is_no_number(files, cell):
    message = files.refusal(column("score", ["1", "2", cell]))
    assert all(word in message for word in ["'score'", repr(cell), "line 4"]), message


@pytest.mark.parametrize("cells", [["7", "1,234"], ["0,5", "1.234"], ["0.5", "1,234"]])
def test_a_mark_that_could_be_either_is_asked_about(files, cells):
    assert all(word in files.refusal(column("score", cells)) for word in ["line 3", "--decimal"])


def test_decimal_commas_in_another_column_put_a_point_in_doubt(files):
    assert "--decimal" in files.refusal("p;score\n0,5;1.200\n0,25;7\n")


def test_the_decimal_option_settles_it_and_is_kept_to(files):
    assert files.read(column("score", ["1,234", "1.234"]), decimal=",")["score"] == [1.234, 1234]
    assert files.read(column("score", ["1,234", "1.234"]), decimal=".")["score"] == [1234, 1.234]
    assert "'0,5'" in files.refusal(column("score", ["1", "0,5"]), decimal=".")


def test_labels_are_trimmed_text(files):
    cells = [" NA ", "None", "07", "7", "1.10", "e\u0301", "é\u200b", "", "\u3000", "[UNK]"]
    assert files.read(column("label", cells))["label"] == [
        "NA",
        "None",
        "07",
        "7",
        "1.10",
        "é",
        "é",
        None,
        None,
        "[UNK]",
    ]


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (pl.Series([1, 0, 1]), ["1", "0", "1"]),
        (pl.Series([-128, 127, 3], dtype=pl.Int8), ["-128", "127", "3"]),
        (pl.Series([2**64 - 1, 2**64 - 2], dtype=pl.UInt64), [str(2**64 - 1), str(2**64 - 2)]),
        (pl.Series([0, 10**12, None, 1, 2, 3]), ["0", "1000000000000", None, "1", "2", "3"]),
        (pl.Series([True, False, None]), ["true", "false", None]),
        (pl.Series([True, True]), ["true", "true"]),
        (pl.Series([1.0, math.nan, None, 0.1], dtype=pl.Float32), ["1.0", None, None, "0.1"]),
        (pl.Series([0.5, 1.5, 2.5, 3.5, 4.5, math.nan]), ["0.5", "1.5", "2.5", "3.5", "4.5", None]),
        (pl.Series(["b ", None, "b"], dtype=pl.Categorical), ["b", None, "b"]),
        (pl.Series([b"a", b"b"]), ["a", "b"]),
        (pl.Series([datetime.date(2024, 1, day) for day in range(1, 7)]), [f"2024-01-0{day}" for day in range(1, 7)]),
        (pl.Series([None, None]), [None, None]),
        (pl.Series([[1, 2], [], None]), [["1", "2"], [], None]),
        (pl.Series([["a", "b"], ["b", "c"]], dtype=pl.Array(pl.String, 2)), [["a", "b"], ["b", "c"]]),
    ],
)
def test_typed_columns_become_text_labels(files, cells, labels):
    assert files.read(parquet(files, label=cells))["label"] == labels


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize(("classes", "code_type"), [(2, np.int8), (128, np.int8), (129, np.int16), (70_000, np.int32)])
def test_codes_are_narrow_and_right_when_classes_come_late(files, classes, code_type, as_text):
    values = [0] * 2000 + list(range(0, 3 * classes, 3))
    with open_table(parquet(files, label=list(map(str, values)) if as_text else values)) as table:
        ((coded,),) = table.batches([("label", "labels")])
    assert coded.codes.dtype == code_type
    assert [coded.values[code] for code in coded.codes] == list(map(str, values))


def test_only_float32_stays_narrow(files):
    path = parquet(files, a=np.float32([0.1]), b=[3], c=[decimal.Decimal("0.25")], d=[True], e=[np.float32([1, 2])])
    with open_table(path) as table:
        (batch,) = table.batches([(name, "numbers") for name in "abcde"])
    assert [numbers.dtype for numbers in batch] == [np.float32, np.float64, np.float64, np.float64, np.float32]
    assert [numbers.tolist() for numbers in batch[1:]] == [[3], [0.25], [1], [[1, 2]]]


def test_lists_of_labels_in_text(files, any_blocks):
    cells = ["['a', 'b c']", '"[""\\u00e9"", ""it\'s""]"', "[]", "", "['a' 'b']", "[1, 2]", "[np.str_('a')]", "['x,]']"]
    expected = [["a", "b c"], ["é", "it's"], [], None, ["a", "b"], ["1", "2"], ["a"], ["x,]"]]
    assert files.read(column("label", cells))["label"] == expected


def test_a_broken_list_among_lists_is_refused_and_a_list_among_answers_is_text(files):
    assert "line 4" in files.refusal(column("label", ["['a']", "['b']", "['c'"]))
    assert files.read(column("label", ["a", "b", "['a']"]))["label"] == ["a", "b", "['a']"]


def test_lists_of_numbers_make_a_matrix(files, any_blocks):
    cells = ["[0.1, 0.9]", "[0.2  0.8 ]", "", "[1.e-05 1.]", "[np.float32(0.5), null]"]
    expected = [[0.1, 0.9], [0.2, 0.8], [math.nan] * 2, [1e-5, 1], [0.5, math.nan]]
    np.testing.assert_array_equal(files.read(column("score", cells))["score"], expected)
    assert "line 4" in files.refusal(column("score", ["[1, 2]", "[1, 2]", "[1, 2, 3]"]))
    assert "line 4" in files.refusal(column("score", ["[1, 2]", "[1, 2]", "[1, 'x']"]))


def test_types_that_cannot_serve_are_refused(files):
    assert "Date" in files.refusal(parquet(files, score=[datetime.date(2024, 1, 1)]))
    assert "'label'" in files.refusal(parquet(files, label=[[{"a": 1}]]))
    assert "'text'" in files.refusal(parquet(files, text=[[1]]))


def test_is_numeric_reads_every_cell(files, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 32)
    with open_table(files.save("a;b;c\n" + "1;2;[1]\n" * 50 + ";x;[2]\n0,5;3;[3]\n")) as table:
        assert [table.is_numeric(name) for name in "abc"] == [True, False, False]
