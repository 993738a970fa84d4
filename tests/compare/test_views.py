"""Every view of a comparison shows its numbers, in both languages, and users' text stays text."""

import json
import re

import numpy as np
import pytest
from rich.cells import cell_len

import fourfold as ff
from fourfold.messages import Voice
from fourfold.views.charts.style import new_figure
from fourfold.views.console import as_text

HOSTILE = "<img src=x>|[b]$\\x1b$\x1b" + "long" * 20


@pytest.fixture
def busy(two):
    ids, by = [f"{HOSTILE}{at}" for at in range(240)], [HOSTILE, "KR"] * 120
    score = {"old": two.old, HOSTILE: two.new, "third": two.old**2}
    return ff.compare(two.truth, score=score, id=ids, by=by, threshold="f1", require=["delta_auc>=0", "recall>=0.99"])


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_text_views(busy, lang):
    voice, auc = Voice(lang), busy["auc", HOSTILE]
    printed, markdown, page = as_text(busy.terminal(voice)), busy.markdown(voice), busy.html(voice)
    for view in (printed, markdown, page, busy._repr_html_()):
        assert f"+{auc:.3f}" in view and f"[{auc.low:.3f}, {auc.high:.3f}]" in view
        assert "\x1b" not in view
    for view in (printed, markdown, page):
        assert all(word in view for word in {"en": ("better", "FAIL", "Holm"), "ko": ("개선", "실패", "Holm")}[lang])
    assert max(map(cell_len, printed.splitlines())) <= 80
    assert "<img" not in page + busy._repr_html_() and not re.search(r"(?<!\\)<img", markdown)
    assert page.count('<g class="line') == 6


def test_long_metric_names_lose_no_figure_in_the_terminal(two):
    truth = two.random.integers(3, size=240)
    score = {name: two.random.dirichlet([1, 1, 1], 240) for name in ("the baseline model", "the challenger")}
    comparison = ff.compare(truth, score=score)
    assert all(f"[{one.low:.3f}" in str(comparison) for one in comparison.differences if abs(one.low) > 0.001)
    assert str(comparison).count("cannot tell\n") == sum(one.verdict == "cannot tell" for one in comparison.differences)


def test_charts_draw_each_model_and_each_difference(two):
    comparison = ff.compare(two.truth, score=two.score)
    roc, pr, differences = new_figure().subplots(3)
    for line, model in zip(comparison.plot.roc(ax=roc).lines, comparison.models.values(), strict=False):
        assert np.trapezoid(line.get_ydata(), line.get_xdata()) == pytest.approx(model["auc"].value)
    assert comparison.plot.pr(ax=pr).get_legend().get_texts()[1].get_text().startswith("new: AP")
    drawn = comparison.plot.differences(["f1", "auc"], ax=differences).lines[0].get_xdata()
    assert drawn.tolist() == [comparison["f1"].value, comparison["auc"].value]


@pytest.mark.parametrize("intervals", ["auto", "none"])
def test_labels_alone_save_in_every_format(tmp_path, intervals):
    comparison = ff.compare(list("abcabc"), {"old": list("abcbbb"), "new": list("abcabb")}, intervals=intervals)
    for extension in ("json", "csv", "md", "html", "svg"):
        comparison.save(tmp_path / f"out.{extension}")
    assert json.loads((tmp_path / "out.json").read_text("utf-8")) == comparison.to_dict()
    assert all("0.1666" in (tmp_path / name).read_text("utf-8") for name in ("out.json", "out.csv"))
    assert all("0.167" in (tmp_path / name).read_text("utf-8") for name in ("out.md", "out.html", "out.svg"))


def test_an_input_is_never_overwritten(command, tmp_path):
    text = "id,label,pred\na,0,0\nb,1,0\n"
    done = command("compare", "old.csv", "new.csv", "--id", "id", "-o", "new.csv", old=text, new=text)
    assert (done.exit_code, (tmp_path / "new.csv").read_text()) == (2, text)


def test_each_models_own_interval_is_shown_unless_it_was_tuned(two):
    point = "recall_at_specificity_0.8"
    for threshold, titles in ((0.5, 8), ("f1", 2)):
        comparison = ff.compare(two.truth, score=two.score, threshold=threshold, metrics=point)
        table = str(comparison).split("Each model alone")[1].split("These intervals")[0]
        assert table.count("[") == 2 * titles
        for model in comparison.models.values():
            for own in (model["auc"], model[point]):
                assert f"{own:.3f} [{own.low:.3f}, {own.high:.3f}]" in table


def test_a_small_difference_on_many_rows_has_the_digits_of_its_interval():
    old, new = [1, 0, 0, 1], [1, 0, 1, 1]
    comparison = ff.compare([1, 0, 1, 0], {"old": old, "new": new}, count=[900_000, 900_000, 300, 199_700])
    assert re.search(r"Accuracy +0\.90000 +0\.90015 +\+0\.00015 +\[0\.00013, 0\.00017\]", str(comparison))


def test_a_tuned_model_beside_untuned_ones_shows_no_flattering_value_alone(two):
    text = str(ff.compare(two.truth, score={**two.score, "raw": 10 * two.new}))
    last = text.split("Each model alone")[-1].split("These intervals")[0]
    assert ("raw" in last, last.count("["), "ROC AUC" in last) == (True, 1, True)


def test_what_was_asked_for_is_in_every_short_list(two):
    comparison = ff.compare(
        two.truth, score=two.score, by=np.arange(240) % 2, metrics=["brier", "specificity_at_recall_0.99"]
    )
    text = " ".join(str(comparison).split())
    assert text.split("Each model alone")[1].count("Brier score") == 2
    assert "DeLong's paired test with a pooled variance" in text and "): Specificity at Se 0.99." in text
    for chart in (comparison.plot.differences, comparison.models["new"].plot.metrics):
        ticks = [tick.get_text() for tick in chart(ax=new_figure().subplots()).get_yticklabels()]
        assert {"Brier score", "Specificity at Se 0.99"} <= set(ticks)


@pytest.mark.parametrize(("threshold", "words"), [(0.4, "Threshold 0.4"), ("f1", "Each at its own threshold")])
def test_the_dots_on_the_curves_say_where_they_cut(two, threshold, words):
    ax = ff.compare(two.truth, score=two.score, threshold=threshold).plot.roc(ax=new_figure().subplots())
    assert words in [text.get_text() for text in ax.get_legend().get_texts()]
