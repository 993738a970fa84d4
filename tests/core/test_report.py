import json
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
import reference
from rich.cells import cell_len

import fourfold as ff
from fourfold.results.figures import figure, percent

TRUTH, SCORE = reference.rows(0, 200)


def command(*words, **options):
    return subprocess.run(
        [sys.executable, "-m", "fourfold", *map(str, words)], capture_output=True, encoding="utf-8", **options
    )


def codes(*labels, **options):
    return {note.code for note in ff.evaluate(*labels, **options).notes}


def test_an_estimate_behaves_as_a_float():
    accuracy = ff.from_counts(tp=8, fp=1, fn=2, tn=9)["accuracy"]
    assert (accuracy > 0.8, round(accuracy, 1), f"{accuracy:.0%}", json.dumps(accuracy)) == (True, 0.8, "85%", "0.85")
    assert type(accuracy.value) is float and accuracy.method == "wilson"


def test_tables_convert():
    ev = ff.evaluate(list("aabc"), ["a", "b", None, "c"], missing="wrong", by=[1, 1, 2, 2])
    assert ev.per_class.to_polars()["class"].to_list() == ev.per_class.to_pandas()["class"].tolist() == list("abc")
    assert ev.confusion.to_polars().row(1) == ("b", 0, 0, 0, 1)
    assert sorted(ev.groups.to_pandas()["group"]) == [1, 2]


@pytest.mark.parametrize(
    ("value", "limit", "text"),
    [
        (0.9996, None, "0.9996"),
        (1.0, None, "1.000"),
        (0.0004, None, "0.0004"),
        (0.89996, 0.9, "0.89996"),
        (0.9, 0.9, "0.900"),
        (0.5, None, "0.500"),
        (-0.0, None, "0.000"),
    ],
)
def test_rounding_never_changes_the_verdict(value, limit, text):
    assert figure(value, limit) == text


def test_percentages_round_as_carefully():
    assert [*map(percent, (0.99996, 8 / 9, 251 / 400, 0, 1))] == ["99.996%", "88.9%", "62.8%", "0.0%", "100.0%"]


def test_each_note_appears_when_it_should_and_not_otherwise():
    assert codes(TRUTH, score=SCORE) == set()
    assert codes(TRUTH, score=SCORE, threshold="f1") == {"threshold-tuned-here"}
    assert codes(TRUTH, score=1 - SCORE) == {"auc-below-half"}
    assert codes(TRUTH, score=SCORE > 0.5) == {"hard-labels-as-scores", "log-loss-clipped"}
    assert codes(TRUTH, score=np.append(1, SCORE[1:])) == {"log-loss-clipped"}
    assert codes(TRUTH, TRUTH * 0) == {"never-predicted"}
    assert codes(TRUTH[:15], TRUTH[:15]) == {"few-positives"}
    assert codes(SCORE > 0.8, SCORE > 0.7) == {"imbalanced"}
    assert codes(TRUTH + 1, TRUTH) == {"labels-shifted", "never-predicted", "never-true"}
    assert "score-may-be-confidence" in codes(TRUTH, SCORE > 0.5, score=np.maximum(SCORE, 1 - SCORE))


def test_a_picked_score_column_is_left_out_where_it_is_no_score():
    many = {"label": [0, 1, 2, 1], "pred": [0, 1, 1, 1], "score": [0.9, None, 0.4, 0.8]}
    for missing in ("error", "drop"):
        ev = ff.evaluate(data=many, missing=missing)
        assert (ev.rows, ev["accuracy"], "auc" in ev) == (4, 0.75, False)
    ev = ff.evaluate(data={"label": [0, 1, 1], "pred": [0, 1, 0], "score": [0.9, 0.8, 0.6]})
    assert "auc" not in ev and ev.notes[0].code == "score-may-be-confidence"


LONG = np.array([f"아주 긴 한글 클래스 이름 {'가' * 30} {number}" for number in range(1000)])
MANY = np.random.default_rng(0).integers(1000, size=(2, 5000))
PRINTED = {
    "tuned": lambda: {
        "truth": LONG[TRUTH],
        "score": SCORE,
        "positive": LONG[1],
        "threshold": "recall>=0.9",
        "by": LONG[MANY[0, :200]],
    },
    "undefined": lambda: {"truth": [0, 0], "score": [0.1, 0.2]},
    "huge counts": lambda: {"truth": LONG[MANY[0] % 4], "pred": LONG[MANY[1] % 4], "count": np.full(5000, 1e9)},
    "four classes": lambda: {"truth": LONG[MANY[0] % 4], "pred": LONG[MANY[1] % 4], "by": MANY[0] % 3},
    "many classes": lambda: {"truth": LONG[MANY[0]], "pred": LONG[MANY[1]], "weight": np.linspace(1, 2, 5000)},
    "multi-label": lambda: {"truth": MANY.T % 2, "score": MANY.T / 1000, "threshold": "f1"},
    "costs": lambda: {"truth": TRUTH, "score": SCORE * 9, "threshold": ff.Cost(1, 5), "cluster": MANY[0, :200]},
}


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("name", PRINTED)
def test_printed_output_is_plain_narrow_and_short(name, lang):
    lines = str(ff.evaluate(**PRINTED[name](), lang=lang)).splitlines()
    assert max(map(cell_len, lines)) <= 80 and len(lines) < 90
    assert not any("\x1b" in line for line in lines)


def test_korean_labels_keep_columns_aligned():
    lines = str(ff.evaluate(["고양이", "dog", "새"], ["고양이", "새", "새"])).splitlines()
    start = lines.index("Confusion matrix") + 1
    assert len({cell_len(line) for line in lines[start : start + 4]}) == 1


def test_labels_cannot_steer_the_terminal():
    labels = ["\x1b[31mred", "[bold]x[/bold]", "a\nb", "\u202eevil"]
    ev = ff.evaluate(labels, labels[::-1], by={"\x07": labels})
    for text in (str(ev), repr(ev.per_class), repr(ev.confusion), repr(ev.notes)):
        assert not {"\x1b", "\u202e", "\x07"} & set(text)
    assert "[bold]x[/bold]" in str(ev)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_the_command_gives_what_the_library_gives(tmp_path, suffix):
    path = tmp_path / f"p.{suffix}"
    getattr(pl.DataFrame({"label": TRUTH, "score": SCORE}), f"write_{suffix}")(path)
    ev = ff.evaluate(data=path, threshold="f1")
    assert ev.values() == ff.evaluate(TRUTH, score=SCORE, threshold="f1").values()
    assert json.loads(command("evaluate", path, "--threshold", "f1", "--json").stdout) == ev.to_dict()
    assert command("evaluate", path, "--threshold", "f1").stdout == f"{ev}\n"


def test_the_command_refuses_in_its_own_words(tmp_path):
    (tmp_path / "p.csv").write_text("label,score\n1,0.5\n0,\n")
    done = command("evaluate", "p.csv", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "line 3" in done.stderr and "--missing drop" in done.stderr and "Traceback" not in done.stderr
    assert "비어 있습니다" in command("evaluate", "p.csv", "--lang", "ko", cwd=tmp_path).stderr


def test_the_demo_says_that_it_is_simulated_and_what_to_try():
    done = command("demo")
    assert done.returncode == 0 and "simulated" in done.stdout and "fourfold evaluate" in done.stdout


def test_the_first_lines_say_what_was_pooled_counted_and_transformed():
    text = " ".join(str(ff.evaluate([0, 1, 2], logits=np.eye(3), positive=1, count=[5, 6, 7])).split())
    assert "all the others: 0, 2." in text and "stand for 18" in text and "turned into probabilities" in text


def test_long_group_names_stay_distinct():
    by = {"land": [f"Republic of Korea ({side})" for side in ("South", "North")] * 100, "via": ["mobile phone"] * 200}
    text = str(ff.evaluate(TRUTH, score=SCORE, by=by))
    assert "South" in text and "North" in text


def test_ties_are_printed_as_shortly_as_the_threshold():
    ev = ff.evaluate([1, 0, 1, 0], score=np.array([0.91, 0.7, 0.63, 0.1], np.float32), threshold="youden")
    assert "2 that tie: 0.63, 0.91." in str(ev)


def test_a_narrow_interval_gets_the_digits_to_show_its_width():
    text = " ".join(str(ff.from_counts(tp=6602, fp=21649, fn=3528, tn=4968221)).split())
    assert "Accuracy 0.99496 [0.99490, 0.99503]" in text
