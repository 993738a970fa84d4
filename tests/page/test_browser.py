"""The report in a real browser. The `opened` fixture also checks that no page errs or makes a request."""

import math
import re

import numpy as np
import polars as pl
import pytest

import fourfold as ff

ROWS = 600
_random = np.random.default_rng(0)
TRUTH = (_random.random(ROWS) < 0.3).astype(int)
LOGITS = _random.normal(2.0 * TRUTH - 1.2)
SCORE = 1 / (1 + np.exp(-LOGITS))
WEIGHT = _random.uniform(0.2, 3, ROWS)
GROUP = _random.integers(20, size=ROWS)
FOUR = _random.integers(4, size=ROWS)
CHANCES = _random.dirichlet(np.ones(4), ROWS) * 0.7 + np.eye(4)[FOUR] * 0.3
TAGS = _random.random((ROWS, 3)) < 0.4
LONG = [
    "Complaint about a delayed international delivery (escalated)",
    "배송 지연에 대한 고객 불만 접수 및 환불 요청 처리 건",
    "a_long_identifier_without_any_space_in_it_at_all_version_2",
    "ok",
]
HOSTILE = ["</script><i>", '"><img src=x onerror=alert(1)>', "{{ 7*7 }} &amp; <!--"]

# What the page shows at each of some stops: every live text, and where the dots are.
SWEEP = """(count) => {
  const slider = document.getElementById("slider");
  const stops = new Set([...Array(count).keys()].map((n) => Math.round((n * slider.max) / (count - 1))));
  return [...stops.add(+slider.defaultValue)].map((stop) => {
    slider.value = stop;
    slider.dispatchEvent(new Event("input"));
    const texts = [...document.querySelectorAll("[data-live]")].map((e) => [e.dataset.live, e.textContent]);
    return [texts, [...document.querySelectorAll("[data-spot]")].map((e) => e.getAttribute("transform"))];
  });
}"""


def reads_as(text, value):
    """Whether `text` is `value`, to the digits that it shows."""
    if math.isnan(value):
        return text == "–"
    return abs(float(text.replace(",", "")) - value) <= 0.5001 * 10.0 ** -len(text.partition(".")[2])


def live(page, name):
    return page.locator(f"[data-live={name}]").first.inner_text()


def column(page, table, place=0):
    cells = page.locator(f"#{table} tbody tr:visible > :nth-child({place + 1})")
    return [text.split("\n")[0] for text in cells.all_inner_texts()]


def thousand_classes():
    truth = np.arange(20_000) % 1000
    return ff.evaluate(truth, np.where(np.random.default_rng(1).random(len(truth)) < 0.8, truth, (truth + 1) % 1000))


SLIDING = {
    "tuned": lambda: ff.evaluate(TRUTH, score=SCORE, threshold="f1", metrics=["f2"]),
    "fixed, float32": lambda: ff.evaluate(TRUTH, score=SCORE.astype(np.float32), threshold=0.3),
    "tied, first class positive": lambda: ff.evaluate(TRUTH, score=1 - SCORE.round(1), positive=0),
    "weighted logits": lambda: ff.evaluate(TRUTH, logits=LOGITS, weight=WEIGHT, threshold="recall>=0.9"),
    "with labels": lambda: ff.evaluate(TRUTH, (LOGITS + WEIGHT > 2).astype(int), score=SCORE),
    "infinite": lambda: ff.evaluate([0, 1, 0, 1, 1], score=[-np.inf, 1, 2, np.inf, 3], threshold=2.5),
    "restated": lambda: ff.evaluate(TRUTH, score=SCORE, prevalence=0.01),
}


@pytest.mark.parametrize("case", SLIDING)
def test_the_sliders_numbers_are_those_of_ev_at(opened, case):
    ev = SLIDING[case]()
    frames = opened(ev).evaluate(SWEEP, 25)
    assert len(frames) >= 5
    for texts, dots in frames:
        there = ev.at(dict(texts)["threshold"])
        assert {"tp", "fp", "fn", "tn", "precision", "recall", "f1", "mcc"} <= dict(texts).keys()
        for name, text in texts:
            if name != "threshold":
                assert reads_as(text, there.counts[name] if name in there.counts else there[name].value), name
        for dot, (x, y) in zip(dots, [("fpr", "recall"), ("recall", "precision")], strict=True):
            if math.isnan(there[y]):
                assert dot == "scale(0)"
            else:
                pixels = [float(number) for number in re.findall(r"[\d.]+", dot)]
                assert pixels == pytest.approx([250 * there[x], 250 * (1 - there[y])], abs=0.06)


@pytest.mark.parametrize("price", [4.0, WEIGHT * 10 * (GROUP > 0)], ids=["one price", "a price per row"])
def test_the_slider_moves_the_total_cost(opened, price):
    page = opened(ff.evaluate(TRUTH, score=SCORE, threshold=ff.Cost(fp=1.5, fn=price)))
    for texts, _ in page.evaluate(SWEEP, 25):
        flagged = float(dict(texts)["threshold"]) <= SCORE
        assert reads_as(dict(texts)["cost"], np.where(TRUTH, price * ~flagged, 1.5 * flagged).sum())


def test_intervals_and_expected_values_stay_with_their_threshold(opened):
    ev = ff.evaluate(TRUTH, score=SCORE, threshold="f1", metrics=["kappa_linear"])
    page = opened(ev)
    expected, auc = ev.threshold.expected, ev["roc_auc"]
    assert f"{expected['recall']:.1%}" in page.inner_text("h1")
    assert f"{expected['precision']:.1%}" in page.inner_text("h1")
    at_first = page.inner_text("#live")
    assert f"{expected['f1']:.3f} expected on new rows" in at_first
    assert f"[{ev['f1'].low:.3f}, {ev['f1'].high:.3f}]" in at_first

    page.fill("#slider", "40")
    moved = page.inner_text("#live")
    assert page.locator("#live .expected:visible").count() == 0
    of_scores = [ev[name] for name in ("roc_auc", "average_precision", "log_loss", "brier")]
    assert set(re.findall(r"\[.*?\]", moved)) == {f"[{one.low:.3f}, {one.high:.3f}]" for one in of_scores}
    assert f"{auc:.3f}" in moved
    # The slider has no values for this metric, so it must show none.
    assert not re.search(r"\d", page.locator("#metrics tr", has_text="Linear kappa").inner_text())
    assert f"At the reported threshold, {ev.threshold.text}" in page.inner_text("section:has(#classes)")

    page.click("#reset")
    assert page.inner_text("#live") == at_first


def test_predicted_labels_come_first_and_have_no_threshold(opened):
    ev = SLIDING["with labels"]()
    page = opened(ev)
    assert (live(page, "threshold"), live(page, "tp")) == ("none", str(ev.counts["tp"]))
    page.focus("#slider")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert live(page, "tp") == str(ev.at(live(page, "threshold")).counts["tp"]) != str(ev.counts["tp"])
    page.click("#reset")
    assert (live(page, "threshold"), live(page, "tp")) == ("none", str(ev.counts["tp"]))


def test_verdicts_and_mistakes_are_shown_and_say_which_threshold_they_are_for(opened):
    ids = [f"<i>{row}" for row in range(ROWS)]
    page = opened(ff.evaluate(TRUTH, score=SCORE, id=ids, require=["recall>=0.5", "precision>=0.99"]))
    assert page.locator("#requirements li > b").all_inner_texts() == ["PASS", "FAIL"]
    wrong = np.flatnonzero((SCORE >= 0.5) != TRUTH)
    surest = wrong[np.argsort(-np.abs(SCORE[wrong] - 0.5))][:100]
    assert column(page, "mistakes") == [ids[row] for row in surest]
    assert f"of {len(wrong)} mistakes" in page.inner_text("section:has(#mistakes)")
    for part in ("#requirements", "section:has(#mistakes)"):
        assert "At the reported threshold, 0.5" in page.inner_text(part)


def test_the_keyboard_reaches_everything(opened):
    ev = ff.evaluate(TRUTH, score=SCORE, threshold="f1")
    page = opened(ev)
    press = page.keyboard.press
    press("Tab")
    press("ArrowRight")
    assert float(live(page, "threshold")) > ev.threshold.value
    assert page.get_attribute("#slider", "aria-valuetext") == live(page, "threshold")
    press("Home")
    assert (live(page, "recall"), live(page, "tn")) == ("1.000", "0")
    press("Tab")
    press("Enter")
    assert live(page, "threshold") == ev.threshold.text
    for key in ("Tab", "Tab", "Enter"):
        press(key)
    assert page.inner_text("#picked-name") == "0"
    assert page.get_attribute("#matrix tbody td", "data-region") == "TP"
    page.focus("#classes th button >> nth=1")
    press("Space")
    assert column(page, "classes") == ["1", "0"]


def regions(page):
    """The sum of the matrix's cells in each lit region, and the four counts shown under it."""
    read = "(cells) => cells.map((cell) => [cell.dataset.region, cell.innerText.split('\\n')[0].replaceAll(',', '')])"
    sums = dict.fromkeys(["tp", "fn", "fp", "tn"], 0)
    for region, text in page.eval_on_selector_all("#matrix td[data-region]", read):
        sums[region.lower()] += int(text)
    return sums, {region.lower(): int(text) for region, text in page.eval_on_selector_all(".four div", read)}


def by_brute_force(truth, pred):
    return {
        "tp": (truth & pred).sum(),
        "fn": (truth & ~pred).sum(),
        "fp": (~truth & pred).sum(),
        "tn": (~truth & ~pred).sum(),
    }


def test_clicking_a_class_lights_its_four_regions(opened):
    pred = [None if row % 50 == 0 else int(best) for row, best in enumerate(CHANCES.argmax(axis=1))]
    page = opened(ff.evaluate(FOUR, pred, missing="wrong"))
    for place, where in enumerate(["#matrix button", "#matrix thead th", "#classes tbody button", "#matrix button"]):
        page.locator(where).nth(place).click()
        counts = by_brute_force(place == FOUR, np.array(pred) == place)
        assert regions(page) == (counts, counts)
    page.locator("#matrix button").nth(3).click()
    assert page.locator("#matrix [data-region]").count() == 0


def test_a_label_of_a_multi_label_task_shows_its_four_counts(opened):
    page = opened(ff.evaluate(TAGS, score=CHANCES[:, :3], threshold=0.3))
    page.locator("#classes tbody button").nth(2).click()
    assert regions(page)[1] == by_brute_force(TAGS[:, 2], CHANCES[:, 2] >= 0.3)
    assert page.locator(".chart g.line:not(.faded)").count() == 2


def test_a_thousand_classes_can_be_searched_and_lit(opened):
    ev = thousand_classes()
    page = opened(ev)
    assert "The 12 most confused of 1,000 classes" in page.inner_text(".matrix")
    page.locator("#matrix button").first.click()
    row = list(ev.per_class)[int(page.inner_text("#picked-name"))]
    counts = {name: row[name] for name in ("tp", "fn", "fp", "tn")}
    assert regions(page) == (counts, counts)
    assert page.locator("#classes tbody tr").count() == 1000
    page.fill("#classes input", "987")
    assert column(page, "classes") == ["987"]


def test_tables_sort_by_number_with_undefined_values_last(opened):
    ev = ff.evaluate(np.where(GROUP == 7, 0, TRUTH), score=SCORE, by=GROUP)
    page = opened(ev)
    page.click("#groups th >> nth=0")
    assert column(page, "groups") == [str(number) for number in range(20)]
    recall = np.sort(ev.groups["recall"])[:-1]
    for order in (recall, recall[::-1]):
        page.click("#groups th:has-text('Recall')")
        assert column(page, "groups", 2) == [*(f"{value:.3f}" for value in order), "–"]
        assert column(page, "groups")[-1] == "7"


@pytest.mark.parametrize("classes", [2, 3])
def test_hostile_labels_stay_text(opened, classes):
    labels = np.array(HOSTILE)
    data = {"<b>": labels[FOUR % classes], "</pre><i>": labels[GROUP % 3], "<u>": labels[(FOUR + TRUTH) % classes]}
    frame = pl.DataFrame(data).with_columns(score=SCORE)
    scores = {"score": "score", "positive": HOSTILE[0]} if classes == 2 else {}
    ev = ff.evaluate("<b>", "<u>", by="</pre><i>", data=frame, **scores)
    page = opened(ev)
    page.locator("#matrix button", has_text=HOSTILE[1]).click()
    assert page.inner_text("#picked-name") == HOSTILE[1]
    assert sorted(column(page, "classes")) == sorted(HOSTILE[:classes])
    assert sorted(column(page, "groups")) == sorted(HOSTILE)
    assert "</pre><i>" in page.inner_text("#recipe")
    notebook = opened(f"<meta charset=utf-8>{ev._repr_html_()}")
    assert HOSTILE[0] in notebook.inner_text("table")
    for shown in (page, notebook):
        assert shown.locator("i, u, img").count() == 0


LAYOUTS = {
    "binary": lambda: ff.evaluate(TRUTH, score=SCORE, threshold="f1", by=GROUP),
    "long binary": lambda: ff.evaluate(np.array(LONG)[TRUTH * 2], score=SCORE, positive=LONG[2], weight=WEIGHT * 1e4),
    "long classes": lambda: ff.evaluate(np.array(LONG)[FOUR], score=CHANCES, classes=LONG),
    "multi-label": lambda: ff.evaluate(TAGS, score=CHANCES[:, :3], threshold="f1"),
    "thousand": thousand_classes,
}
# Boxes whose content spills out. Only a region that is made to scroll may, and on paper none.
SPILLING = """(scrolling) => [document.documentElement, ...document.querySelectorAll(
  ".panel, .notes, h1, pre, #matrix th" + (scrolling ? "" : ", .scrolls"))]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 120))"""


@pytest.mark.parametrize(("case", "lang"), [*((case, "en") for case in LAYOUTS), ("binary", "ko")])
def test_nothing_is_cut_off_on_a_desktop_a_phone_or_paper(opened, case, lang):
    page = opened(LAYOUTS[case](), lang)
    page.locator("button[data-class]").nth(1).click()
    assert page.evaluate(SPILLING, False) == []
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate(SPILLING, True) == []
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    assert page.evaluate(SPILLING, False) == []


def luminance(page, selector, part):
    colour = page.eval_on_selector(selector, "(element, part) => getComputedStyle(element)[part]", part)
    channels = np.array(re.findall(r"[\d.]+", colour)[:3], float) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(opened, scheme):
    page = opened(SLIDING["tuned"](), color_scheme=scheme)
    assert (luminance(page, "body", "backgroundColor") < 0.1) == (scheme == "dark")
    for text, ground in [("h1", "body"), (".soft", "body"), (".expected", ".card"), (".notes h2", ".notes")]:
        darker, lighter = sorted([luminance(page, text, "color"), luminance(page, ground, "backgroundColor")])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, text


def test_print_is_light_whole_and_says_when_the_slider_was_moved(opened):
    page = opened(LAYOUTS["binary"](), color_scheme="dark")
    page.fill("#slider", "40")
    page.emulate_media(media="print")
    assert luminance(page, "body", "backgroundColor") == pytest.approx(1)
    assert luminance(page, "h1", "color") < 0.1
    assert page.locator("input:visible, #reset:visible").count() == 0
    assert page.is_visible("[data-live=threshold]")
    assert page.inner_text("#status").startswith("Exploring")
    assert page.eval_on_selector("#groups .scrolls", "(box) => box.scrollHeight === box.clientHeight")


def test_without_scripts_the_report_is_whole_and_offers_no_dead_control(opened):
    ev = LAYOUTS["binary"]()
    page = opened(ev, java_script_enabled=False)
    assert live(page, "tp") == str(ev.counts["tp"])
    assert page.locator("input:visible").count() == 0
    page.emulate_media(media="print")
    assert page.locator("input:visible").count() == 0


def test_the_notebook_form_changes_nothing_around_it(opened):
    ev = SLIDING["tuned"]()
    around = "<meta charset=utf-8><h1>Mine</h1><table id=mine><tr><td>1</td></tr></table>"
    styles = """() => ["body", "h1", "#mine", "#mine td"].map((selector) => {
      const style = getComputedStyle(document.querySelector(selector));
      return ["color", "font", "padding", "margin", "border", "background", "textAlign"].map((name) => style[name]);
    })"""
    page = opened(around + ev._repr_html_())
    assert page.evaluate(styles) == opened(around).evaluate(styles)
    assert page.locator("style, script, link").count() == 0
    assert f"{ev.counts['tp']} TP" in page.inner_text("body")
    assert f"{ev.threshold.expected['f1']:.3f}" in page.inner_text("body")
