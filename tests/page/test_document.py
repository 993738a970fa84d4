"""What the report's text says, how large it is, and what it keeps to itself."""

import re
import shlex
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from bs4 import BeautifulSoup

import fourfold as ff
from fourfold.api.page import report_html
from fourfold.messages import Voice

MEGABYTE = 1_000_000
_random = np.random.default_rng(0)
TRUTH = _random.integers(2, size=400)
SCORE = 1 / (1 + np.exp(-_random.normal(2.0 * TRUTH - 1)))
FRAME = pl.DataFrame(
    {
        "label": np.array(["/m/01g317", "spam"])[TRUTH],
        "kind": _random.choice(["a", "b", "c"], 400),
        "guess": _random.choice(["a", "b", "c"], 400),
        "p": SCORE,
        "w": _random.uniform(1, 5, 400),
        "n": _random.integers(1, 4, 400),
    }
)


def html(ev, lang="en"):
    return report_html(ev, Voice(lang))


def text(page, selector):
    return " ".join(BeautifulSoup(page, "html.parser").select_one(selector).get_text().split())


def recipe(page):
    return BeautifulSoup(page, "html.parser").select_one("#recipe").get_text()


@pytest.mark.parametrize(
    ("ev", "sentence"),
    [
        (
            lambda: ff.from_counts(tp=80, fp=20, fn=10, tn=900, classes=["ham", "spam"]),
            "The model finds 88.9% of the ‘spam’ rows, and 80.0% of the rows it flags are right.",
        ),
        (lambda: ff.from_counts(tp=0, fp=0, fn=10, tn=30), "The model is right on 75.0% of the rows."),
        (
            lambda: ff.from_matrix([[9999, 1, 0], [0, 10000, 0], [0, 0, 5000]]),
            "The model picks the right one of 3 classes for 99.996% of the rows.",
        ),
        (
            lambda: ff.evaluate([[1, 1], [0, 1], [1, 0]], [[1, 0], [0, 1], [0, 0]]),
            "The model finds 50.0% of the true labels, and 100.0% of the labels it gives are right.",
        ),
        (
            lambda: ff.evaluate([0, 0], score=[0.2, 0.2]),
            "At threshold 0.5, the model is right on 100.0% of the rows.",
        ),
    ],
)
def test_it_opens_with_the_result_in_a_sentence(ev, sentence):
    assert text(html(ev()), "h1") == sentence
    assert text(ev()._repr_html_(), "p") == sentence


def test_the_notes_come_before_any_number():
    ev = ff.evaluate(TRUTH, score=1 - SCORE)
    assert ev.notes
    assert all(note.text in text(html(ev), "header") for note in ev.notes)


def test_a_korean_page_leaves_no_english_sentence():
    page = BeautifulSoup(html(ff.evaluate(TRUTH, score=SCORE, threshold="f1", by=TRUTH[::-1]), "ko"), "html.parser")
    assert page.html["lang"] == "ko"
    page.select_one("#recipe").decompose()
    words = page.body.get_text(" ")
    assert all(term in words for term in ["오차행렬", "정확도", "오분류율", "정밀도", "재현율", "특이도", "임계값"])
    # The product's name, and the name that groups have when their column has none.
    assert set(re.findall("[a-z]{2,}", words)) == {"fourfold", "group"}


def test_the_policy_forbids_requests_and_nothing_refers_outside():
    page = html(ff.evaluate(TRUTH, score=SCORE))
    policy = BeautifulSoup(page, "html.parser").select_one("meta[http-equiv=Content-Security-Policy]")["content"]
    assert policy.startswith("default-src 'none';")
    assert re.search(r"script-src 'sha256-[^']+';", policy)
    assert re.findall(r"https?:|url\(|@import| src=| href=\S+", page) == [' href="data:,">']


def test_a_million_scores_make_a_small_page():
    truth = np.arange(1_000_000) % 2
    score = np.random.default_rng(0).normal(truth)
    assert len(html(ff.evaluate(truth, logits=score, intervals="none")).encode()) < MEGABYTE / 5


def test_imagenet_is_under_a_megabyte(shared):
    page = html(ff.evaluate("true_label", "pred_label", data=shared / "data" / "imagenet_resnet34.csv"))
    assert len(page.encode()) < MEGABYTE
    assert "are listed" not in page


def test_too_many_classes_are_left_out_and_said_so():
    truth = np.arange(200_000) % 100_000
    pred = np.where(np.arange(200_000) == 77_777, 5, truth)
    ev = ff.evaluate(truth, pred, intervals="none")
    page = html(ev)
    assert len(page.encode()) < MEGABYTE
    assert "Only the 1,000 worst of 100,000 are listed; the other 99,000" in page
    assert text(page, "#classes tbody th") == "77777"
    assert len(ev._repr_html_()) < 20_000


def test_too_many_groups_are_left_out_and_said_so():
    random = np.random.default_rng(0)
    truth, group = random.integers(2, size=50_000), np.arange(50_000) % 10_000
    page = html(ff.evaluate(truth, np.where(random.random(50_000) < 0.8, truth, 1 - truth), by=group))
    assert len(page.encode()) < MEGABYTE
    assert "Only the 300 worst of 10,000 are listed; the other 9,700" in page


def test_very_long_labels_stay_apart_and_under_a_megabyte():
    names = np.array([f"{'가' * 200} {number} {'나' * 200}" for number in range(1000)], object)
    truth = np.arange(3000) % 1000
    page = html(ff.evaluate(names[truth], names[np.sort(truth)], by=names[truth % 400], intervals="none"), "ko")
    assert len(page.encode()) < MEGABYTE
    assert len(set(re.findall(r'<th><button data-class="\d+">(.*?)</button>', page))) == 1000


def test_control_characters_are_spelled_out():
    page = html(ff.evaluate(["a\u202eb", "c\x00d", "e"], ["a\u202eb", "e", "e"]))
    assert "\u202e" not in page and "\x00" not in page
    assert r"a\u202eb" in page


@pytest.mark.parametrize(
    "options",
    [
        {"truth": "label", "score": "p", "positive": "spam", "threshold": "recall>=0.9", "by": ["kind", "guess"]},
        {"truth": "label", "score": "p", "positive": "spam", "threshold": ff.Cost(2, "w"), "count": "n"},
        {"truth": "label", "logits": "p", "positive": "spam", "threshold": ff.Goal("recall>=0.8", guarantee=0.9)},
        {"truth": "label", "score": "p", "positive": "spam", "threshold": np.inf, "prevalence": 0.1, "level": 0.9},
        {"truth": "kind", "pred": "guess", "classes": ["c", "a", "b"], "weight": "w", "metrics": "kappa_linear"},
        {"truth": "kind", "pred": "guess", "positive": "b", "cluster": "n", "lang": "ko", "intervals": "none"},
        {"truth": "kind", "pred": "guess", "id": "w", "require": "accuracy>=0.3", "inconclusive": "pass"},
    ],
)
@pytest.mark.parametrize("from_file", [True, False])
def test_the_footers_code_makes_the_same_page(tmp_path, monkeypatch, options, from_file):
    FRAME.write_parquet(path := tmp_path / "preds.parquet")
    page = html(ff.evaluate(**options, data=path if from_file else FRAME), options.get("lang", "en"))
    assert tmp_path.name not in page
    monkeypatch.chdir(tmp_path)
    exec(recipe(page), {"data": FRAME})
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == page


def test_the_footer_holds_a_typed_matrix(tmp_path, monkeypatch):
    page = html(ff.from_counts(tp=80, fp=20, fn=10, tn=900, classes=["ham", "spam"]))
    monkeypatch.chdir(tmp_path)
    exec(recipe(page), {})
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == page


def test_folders_stay_private_with_patterns_and_files_of_one_name(tmp_path):
    paths = [tmp_path / run / "preds.csv" for run in ("run1", "run2")]
    for path in paths:
        path.parent.mkdir()
        FRAME.write_csv(path)
    for data in (paths, tmp_path / "*" / "preds.csv"):
        ev = ff.evaluate("kind", "guess", data=data)
        assert tmp_path.name not in html(ev) + ev._repr_html_()
        assert "data=['run1/preds.csv', 'run2/preds.csv']" in recipe(html(ev))


def test_the_footers_command_makes_the_same_page(tmp_path):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", "fourfold", *arguments], cwd=tmp_path, check=True, capture_output=True)
        return (tmp_path / "out.html").read_text(encoding="utf-8")

    FRAME.write_csv(tmp_path / "my preds.csv")
    options = ["--truth", "label", "--score", "p", "--positive", "/m/01g317", "--threshold", "recall>=0.9"]
    page = run("evaluate", str(tmp_path / "my preds.csv"), *options, f"--output={tmp_path / 'out.html'}")
    assert tmp_path.name not in page
    command = shlex.split(recipe(page))
    assert command == ["fourfold", "evaluate", "my preds.csv", *options, "--output=out.html"]
    (tmp_path / "out.html").unlink()
    assert run(*command[1:]) == page


def test_a_value_has_the_digits_of_its_interval():
    ev = ff.evaluate([1, 1, 0, 0], score=[0.9, 0.2, 0.7, 0.1], count=[9_001_234, 998_766, 1_000_000, 9_000_000])
    page = report_html(ev, Voice())
    assert re.search(r">\s*0\.9001\s*<", page) and "[0.8999, 0.9003]" in page
