import csv
import json
import os
import stat
import subprocess
import sys

import numpy as np
import pytest
from markdown_it import MarkdownIt

import fourfold as ff
from fourfold.api.saving import check_target, save
from fourfold.messages import Voice
from fourfold.views import markdown
from fourfold.views.files import replacing

ROWS = "label,pred\na,a\nb,b\na,b\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError, OSError])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    target = tmp_path / "out.json"
    target.write_text("old")
    with pytest.raises(ff.InputError if failure is OSError else failure), replacing(target) as temporary:
        temporary.write_text("half")
        raise failure
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.json", "old")]


@posix
def test_a_new_file_has_usual_permissions_and_a_replaced_one_keeps_its_own(tmp_path, example):
    usual, new, private, link = (tmp_path / name for name in ("usual", "new.md", "private.md", "link.md"))
    usual.touch()
    private.touch(0o600)
    link.symlink_to(private)
    example("two").save(new)
    example("two").save(link)
    assert new.stat().st_mode == usual.stat().st_mode
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert link.is_symlink() and private.read_bytes() == new.read_bytes()


@posix
@pytest.mark.parametrize("way", ["same", "symbolic link", "hard link", "detour"])
def test_an_input_is_never_overwritten(tmp_path, way):
    source, other = tmp_path / "preds.csv", tmp_path / "other.csv"
    source.write_text(ROWS)
    if way.endswith("link"):
        (other.symlink_to if way == "symbolic link" else other.hardlink_to)(source)
    target = {"same": source, "detour": tmp_path / ".." / tmp_path.name / "preds.csv"}.get(way, other)
    with pytest.raises(ff.InputError, match="destroy"):
        ff.evaluate("label", "pred", data=source).save(target)
    assert source.read_text() == ROWS


@posix
def test_a_file_on_standard_input_is_an_input_too(tmp_path):
    source = tmp_path / "preds.csv"
    source.write_text(ROWS)
    with source.open() as stdin:
        command = [sys.executable, "-m", "fourfold", "evaluate", "-", "--truth", "label", "--pred", "pred"]
        done = subprocess.run([*command, "-o", source], stdin=stdin, capture_output=True, text=True)
    assert (done.returncode, source.read_text()) == (2, ROWS)
    assert "destroy" in done.stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("out.xlsx", r"\.html, \.json"),
        ("out", r"\.html, \.json"),
        ("absent/out.json", "folder does not exist"),
        ("folder.json", "not a file"),
        ("nul\0.json", "Cannot write"),
    ],
)
def test_a_bad_target_is_refused(tmp_path, name, words):
    (tmp_path / "folder.json").mkdir()
    with pytest.raises(ff.InputError, match=words):
        check_target(tmp_path / name)


def test_another_result_is_written_in_the_formats_that_it_has(tmp_path):
    class Result:
        def table(self):
            return ff.Table({"x": np.array([0.1, np.nan]), "=name": np.array(["=1+1", "b"])})

    save(Result(), tmp_path / "out.CSV", Voice())
    assert read_csv(tmp_path / "out.CSV") == [{"x": "0.1", "'=name": "'=1+1"}, {"x": "", "'=name": "b"}]
    with pytest.raises(ff.InputError, match=r"as \.png.*one of \.csv\."):
        save(Result(), tmp_path / "out.png", Voice())


@pytest.mark.parametrize("name", ["two", "weighted", "four", "multilabel"])
def test_json_and_csv_hold_the_exact_numbers(tmp_path, example, name):
    ev = example(name)
    ev.save(tmp_path / "out.json")
    ev.save(tmp_path / "out.csv")
    assert json.loads((tmp_path / "out.json").read_bytes()) == ev.to_dict()
    rows = read_csv(tmp_path / "out.csv")
    overall = {row["metric"]: row for row in rows if row["scope"] == "overall"}
    for metric, estimate in ev.metrics.items():
        assert [float(overall[metric][key]) for key in ("value", "low")] == [estimate.value, estimate.low]
    for scope, table in (("class", ev.per_class), ("group", ev.groups)):
        found = [float(row["value"]) for row in rows if (row["scope"], row["metric"]) == (scope, "recall")]
        assert found == ([] if table is None else table["recall"].tolist())


def test_csv_opens_in_korean_excel_and_runs_no_formula(tmp_path):
    written = {
        "스팸": "스팸",
        "=1+1": "'=1+1",
        "@SUM(A1)": "'@SUM(A1)",
        "-2+3": "'-2+3",
        " +A1": "' +A1",
        "\t=A1": "\\t=A1",
        "a;=A1": "a;'=A1",
        "-1.5": "-1.5",
        'a,"b"': 'a,"b"',
    }
    labels = list(written)
    ff.evaluate(labels, labels, classes=labels).save(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["class"] for row in read_csv(tmp_path / "out.csv") if row["scope"] == "confusion"] == [
        *written.values()
    ]


def test_markdown_shows_any_text_as_it_is():
    """The judge is markdown-it, a CommonMark parser, with GitHub's tables and strike-through."""
    parser, random = MarkdownIt("commonmark").enable(["table", "strikethrough"]), np.random.default_rng(0)
    pieces = [*"\\`*_[]()<>|~$#&!-+=.:a1가 ", "&amp;", "<i>", "<!--", "[1, 2]", "](x)", "1.", "http://a.b", "---"]
    for _ in range(1500):
        text = "".join(random.choice(pieces, random.integers(1, 6))).strip() or "x"
        for block, cells in (
            (markdown.paragraph(text), [text]),
            (markdown.heading(text), [text]),
            (markdown.bullets([text]), [text]),
            (markdown.table([text, "b"], [["c", text]]), [text, "b", "c", text]),
        ):
            parts = [token.children for token in parser.parse(block) if token.type == "inline"]
            assert [[(child.type, child.content) for child in part] for part in parts] == [[("text", c)] for c in cells]


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("name", ["two", "four", "thousand", "multilabel"])
def test_markdown_has_every_metric_and_stays_short(tmp_path, example, name, lang):
    ev = example(name)
    ev.save(tmp_path / "out.md", lang=lang)
    text = (tmp_path / "out.md").read_text(encoding="utf-8")
    assert all(f"| {estimate:.3f}" in text for estimate in ev.metrics.values() if 0.001 < estimate < 0.999)
    assert ("정밀도" in text) == (lang == "ko")
    assert text.count("\n") < 120


def test_markdown_shows_verdicts_and_mistakes(tmp_path, run):
    source, out = tmp_path / "preds.csv", tmp_path / "out.md"
    source.write_text("key,label,score\n<b>,0,0.9\nr2,1,0.8\nr3,0,0.2\nr4,1,0.7\n")
    run("evaluate", source, "--id", "key", "--require", "precision>=0.6667", "-o", out)
    text = out.read_text(encoding="utf-8")
    assert "| precision>=0.6667 | **INCONCLUSIVE** |" in text
    assert "| **Precision** | 0.66667 |" in text
    assert "| \\<b> | 0 | 1 | 0.900 |" in text
