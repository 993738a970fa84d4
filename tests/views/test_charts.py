import itertools
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import rc_context, rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg
from sklearn import metrics as sklearn

import fourfold as ff
from fourfold.views.charts import fonts
from fourfold.views.charts.style import new_figure

# Matplotlib warns of a missing glyph, and of a layout that it could not fit.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")
OF_ONE_SCORE = ("roc", "pr", "thresholds", "scores", "calibration", "decision")


@pytest.fixture
def ax():
    return new_figure().subplots()


@pytest.fixture
def without_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda: iter(()))


def has_hangul():
    return any("가" in fonts._characters(path) for _, path in fonts._installed())


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def scored(rows=500, seed=0):
    random = np.random.default_rng(seed)
    truth = random.random(rows) < 0.3
    return truth, 1 / (1 + np.exp(-random.normal(2 * truth - 1.5)))


def test_roc_and_pr_enclose_the_areas_that_scikit_learn_finds():
    truth, score = scored()
    ev, (left, right) = ff.evaluate(truth, score=score.round(2)), new_figure().subplots(1, 2)
    assert ev.plot.roc(ax=left) is left and ev.plot.pr(ax=right) is right
    auc, ap = (metric(truth, score.round(2)) for metric in (sklearn.roc_auc_score, sklearn.average_precision_score))
    for ax, area in ((left, auc), (right, ap)):
        x, y = ax.lines[0].get_path().vertices.T
        assert np.trapezoid(y, x) == pytest.approx(area)
        assert f"{area:.3f} [" in legend(ax)[0]
    flagged = score.round(2) >= 0.5
    assert left.lines[1].get_xydata()[0] == pytest.approx([flagged[~truth].mean(), flagged[truth].mean()])
    assert right.lines[2].get_ydata() == pytest.approx([truth.mean()] * 2)


def test_a_long_curve_is_thinned_by_less_than_a_pixel(ax):
    truth, score = scored(100_000)
    x, y = ff.evaluate(truth, score=score).plot.roc(ax=ax).lines[0].get_data()
    fpr, tpr, _ = sklearn.roc_curve(truth, score)
    assert len(x) < 4100
    assert np.abs(np.interp(fpr + tpr, x + y, y) - tpr).max() < 0.001


def test_the_threshold_chart_is_right_between_observed_scores(ax):
    truth, score = scored(40)
    line = ff.evaluate(truth, score=score).plot.thresholds(metrics="sensitivity", ax=ax).lines[0]
    x, y = line.get_path().vertices[::-1].T
    for threshold in np.linspace(0.013, 0.987, 50):
        assert np.interp(threshold, x, y) == pytest.approx((score[truth] >= threshold).mean())


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_histograms_equal_numpys(ax, dtype):
    truth, score = scored(20_000)
    score, weight = score.astype(dtype), np.random.default_rng(1).random(len(score))
    bars = ff.evaluate(truth, score=score, weight=weight).plot.scores(ax=ax).patches
    for side, drawn in zip((truth, ~truth), bars, strict=True):
        shares, edges, _ = drawn.get_data()
        assert shares == pytest.approx(np.histogram(score[side], edges, weights=weight[side])[0] / weight[side].sum())


@pytest.mark.parametrize("normalize", ["true", "pred", "all"])
def test_shares_equal_scikit_learns(ax, normalize):
    truth, pred = np.random.default_rng(0).integers(3, size=(2, 200))
    ff.evaluate(truth, pred).plot.matrix(normalize=normalize, ax=ax)
    expected = sklearn.confusion_matrix(truth, pred, normalize=normalize)
    assert [text.get_text() for text in ax.texts] == [f"{share:.1%}" for share in expected.ravel()]


@pytest.mark.parametrize(("name", "place"), [("two", 0), ("four", 2), ("thousand", 417), ("multilabel", 1)])
def test_the_marked_cells_add_up_to_the_four_counts(ax, example, name, place):
    ev, sums = example(name), dict.fromkeys(("tp", "fp", "fn", "tn"), 0)
    for text in ev.plot.matrix(ev.classes[place], ax=ax).texts:
        region, count = text.get_text().split()
        sums[region.lower()] += int(count.replace(",", ""))
    assert sums == {region: ev.per_class[region][place] for region in sums}


def test_classes_and_groups_come_worst_first_with_their_intervals(example):
    ev, (left, right) = example("thousand"), new_figure().subplots(1, 2)
    drawn = ev.plot.classes("fnr", most=5, ax=left).lines[0].get_xdata()
    assert drawn.tolist() == sorted(ev.per_class["fnr"], reverse=True)[:5]
    groups = example("two").groups
    bars = np.array(example("two").plot.groups(ax=right).collections[0].get_segments())[:, :, 0]
    assert bars.tolist() == np.column_stack([groups["f1_low"], groups["f1_high"]]).tolist()


def assert_tidy(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    figure.draw(renderer)
    texts = list(figure.texts)
    for ax in figure.axes:
        texts += [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts, *(ax.legend_.texts if ax.legend_ else ())]
        for axis in (ax.xaxis, ax.yaxis):
            low, high = sorted(axis.get_view_interval())
            texts += [tick.label1 for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
    boxes = [(text, text.get_window_extent(renderer)) for text in texts if text.get_text().strip()]
    for text, box in boxes:
        assert all(figure.bbox.padded(0.5).contains(*corner) for corner in box.corners()), text
    for (one, first), (other, second) in itertools.combinations(boxes, 2):
        # The upright boxes around slanted labels overlap where the labels do not.
        assert one.get_rotation() == other.get_rotation() == 45 or not first.padded(-0.5).overlaps(second), (one, other)


@pytest.mark.parametrize(("name", "lang"), [("two", "ko"), ("four", "en"), ("thousand", "ko"), ("multilabel", "en")])
def test_nothing_in_the_overview_overlaps_or_is_cut_off(example, name, lang):
    assert_tidy(example(name).plot.overview(figure=new_figure(), lang=lang if has_hangul() else "en"))


@pytest.mark.parametrize("chart", ["matrix", "classes", *OF_ONE_SCORE])
def test_long_labels_fit_each_chart_at_its_own_size(monkeypatch, example, chart):
    monkeypatch.setattr("fourfold.views.charts.style.pyplot_figure", new_figure)
    ev = example("four")
    assert_tidy(getattr(ev.plot, chart)(*(ev.classes[2:3] if chart in OF_ONE_SCORE[2:] else ())).figure)


def test_labels_are_plain_text_whatever_the_settings(ax):
    labels = ["_hidden", "$\\bad{$", "bell\a"]
    with rc_context({"text.parse_math": True}):
        ff.evaluate([*labels, *labels], score=np.tile(np.eye(3), (2, 1)), classes=labels).plot.roc(ax=ax)
        assert_tidy(ax.figure)
    assert [text.partition(":")[0] for text in legend(ax)[:3]] == ["_hidden", "$\\bad{$", "bell\\x07"]


@pytest.mark.parametrize(
    ("truth", "score"),
    [
        ([1, 1, 1], [0.2, 0.5, 0.9]),
        ([0, 0, 0], [0.2, 0.5, 0.9]),
        ([0, 1, 1], [0.5, 0.5, 0.5]),
        ([0, 1, 0, 1], [-np.inf, 2, 3, np.inf]),
        ([0, 1], [-np.inf, np.inf]),
    ],
)
def test_degenerate_scores_still_draw(truth, score):
    ev = ff.evaluate(truth, score=score, threshold=0.5)
    charts = ["matrix", "metrics", "classes", *(OF_ONE_SCORE if max(score) <= 1 else OF_ONE_SCORE[:4])]
    for chart, ax in zip(charts, new_figure().subplots(len(charts)), strict=True):
        getattr(ev.plot, chart)(ax=ax)
        assert np.isfinite([*ax.get_xlim(), *ax.get_ylim()]).all()


def test_without_a_hangul_font_the_refusal_says_which_to_install(tmp_path, example, without_fonts):
    with pytest.raises(ff.InputError, match="fonts-nanum"):
        example("two").save(tmp_path / "chart.png", lang="ko")
    assert not list(tmp_path.iterdir())


def test_other_characters_without_a_font_are_spelled_out(ax, without_fonts):
    with pytest.warns(UserWarning, match="Noto"):
        ff.evaluate(["猫", "dog"], ["猫", "dog"]).plot.matrix(ax=ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["dog", "\\u732b"]


def test_a_font_installed_since_matplotlib_made_its_list_is_found(monkeypatch):
    if not has_hangul():
        pytest.skip("needs a Hangul font")
    manager = fonts.font_manager.fontManager
    monkeypatch.setattr(manager, "ttflist", [font for font in manager.ttflist if font.name.startswith("DejaVu")])
    assert len(fonts.lettered("한글")[1]["fontfamily"]) == len(rcParams["font.family"]) + 1


def test_files_are_written_without_pyplot_or_a_change_of_settings(tmp_path):
    script = """
import sys, matplotlib, fourfold as ff
before = dict(dict.items(matplotlib.rcParams))
for name in ("a.png", "a.svg", "a.pdf"):
    ff.from_counts(tp=8, fp=1, fn=2, tn=9).save(name)
assert "matplotlib.pyplot" not in sys.modules and dict(dict.items(matplotlib.rcParams)) == before
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert [(tmp_path / f"a.{kind}").read_bytes()[1:4] for kind in ("png", "svg", "pdf")] == [b"PNG", b"?xm", b"PDF"]


@pytest.mark.parametrize(
    ("name", "chart", "options", "words"),
    [
        ("thousand", "roc", {}, "needs scores"),
        ("four", "scores", {}, "Name one of"),
        ("four", "groups", {}, "no groups"),
        ("multilabel", "matrix", {}, "its own matrix"),
        ("two", "matrix", {"cls": "eggs"}, "no class 'eggs'"),
        ("two", "matrix", {"normalize": "rows"}, "'true', 'pred', 'all'"),
        ("two", "classes", {"most": 0}, "whole number"),
        ("two", "classes", {"metric": "auc"}, "single value"),
        ("two", "thresholds", {"metrics": ["auc"], "lang": "ko"}, "임계값에 따라"),
    ],
)
def test_a_chart_that_does_not_apply_is_refused(ax, example, name, chart, options, words):
    with pytest.raises(ff.InputError, match=words):
        getattr(example(name).plot, chart)(ax=ax, **options)
