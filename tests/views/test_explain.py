import json
import random
import re

import numpy as np
import pytest
from rich.cells import cell_len
from sklearn import metrics as sklearn

import fourfold as ff
from fourfold.cli.matrix import parse_matrix

ABC = ("--matrix", "9 1 0; 1 15 3; 5 0 24", "--classes", "A,B,C")
COUNTS = ("--tp", 80, "--fp", 10, "--fn", 10, "--tn", 900)


def flat(text):
    return " ".join(str(text).split())


def test_a_typed_matrix_is_worked_through(run):
    said = flat(run("explain", *ABC, "--class", "A").stdout)
    for expected in (
        "A 9 TP 1 FN 0 FN 10 B 1 FP 15 TN 3 TN 19 C 5 FP 0 TN 24 TN 29 Total 15 16 27 58",
        "Accuracy = diagonal / total = (9 + 15 + 24) / 58 = 82.8%",
        "Of the 15 rows predicted 'A', 9 are 'A': precision is 9 / 15 = 60.0%.",
        "Specificity = TN / (TN + FP) = 42 / (42 + 6) = 87.5%",
        "False alarms (FP 6) outnumber misses (FN 1)",
        "a true 'C' (5 rows)",
        "always answered 'C' would have accuracy 29 / 58 = 50.0%",
    ):
        assert expected in said


def test_korean_says_why_precision_differs_from_recall(run):
    said = flat(run("explain", *ABC, "--class", "C", "--lang", "ko").stdout)
    assert "정밀도는 24 / 27 = 88.9%입니다" in said
    assert "정밀도와 재현율이 다른 이유" in said
    assert "놓친 것(FN 5)이 오탐(FP 3)보다 많습니다" in said
    assert not re.search("[a-z]{3}", said)


def test_four_counts(run):
    said = run("explain", *COUNTS, "--classes", "ham,spam").stdout
    assert "Of the 90 rows predicted 'spam', 80 are 'spam': precision is 80 / 90 = 88.9%." in flat(said)
    found = json.loads(run("explain", *COUNTS, "--json", "--lang", "ko").stdout)["explanation"]
    assert (found["class"], found["counts"]) == ("positive", {"tp": 80, "fp": 10, "fn": 10, "tn": 900})


def test_averages_equal_scikit_learns():
    truth, pred = [0, 0, 0, 0, 1, 1, 2, 2, 2, 3], [0, 0, 0, 1, 1, 0, 1, 1, 2, 0]
    said = flat(ff.evaluate(truth, pred, classes=range(5)).explain(1))
    for how in ("weighted", "micro", "macro"):
        precision, recall, f1, _ = sklearn.precision_recall_fscore_support(truth, pred, average=how, zero_division=0)
        assert f"{how.title()} average {precision:.3f} {recall:.3f} {f1:.3f}" in said
    assert f"which would be {2 * precision * recall / (precision + recall):.3f}" in said
    assert "counts as 0 in these averages" in said


def test_a_file_with_scores_shows_what_the_threshold_trades(tmp_path, run):
    generator, path = np.random.default_rng(0), tmp_path / "preds.csv"
    truth = generator.random(300) < 0.3
    score = (0.3 * truth + 0.7 * generator.random(300)).round(3)
    path.write_text("label,score\n" + "".join(f"{int(t)},{s}\n" for t, s in zip(truth, score, strict=True)))
    found = json.loads(run("explain", path, "--json").stdout)["explanation"]
    assert [row["chosen"] for row in found["thresholds"]] == [False, True, False]
    for row in found["thresholds"]:
        flagged = score >= float(row["text"])
        assert (row["tp"], row["fp"]) == (flagged[truth].sum(), flagged[~truth].sum())
    assert f"is {sklearn.roc_auc_score(truth, score):.3f}." in flat(run("explain", path).stdout)
    assert run("explain", path, "-o", path).exit_code == 2


def check(explanation):
    """It fits 80 columns, and every sum that it prints comes out as it says, give or take the rounding."""
    text = str(explanation)
    assert max(map(cell_len, text.splitlines())) <= 80 and text.count("\n") < 150
    assert not re.search(r"\bnan\b", text)
    found = json.loads(json.dumps(explanation.to_dict(), allow_nan=False))["explanation"]
    said = " ".join(line for section in found["sections"] for line in section["text"]).replace(",", "")
    sums = re.findall(r"(?<=[=a-z가-힣] )([(0-9][0-9 .+×/()]*/[0-9 .+×()]*) = ([0-9]+\.[0-9]+)(%?)", said)
    assert len(sums) >= 4
    for working, answer, percent in sums:
        assert eval(working.replace("×", "*")) == pytest.approx(float(answer) / (100 if percent else 1), abs=0.002)


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("name", ["two", "weighted", "four", "thousand", "multilabel"])
def test_every_kind_of_task_is_tidy_and_adds_up(example, name, lang):
    ev = example(name)
    check(ev.explain(lang=lang))
    check(ev.explain(ev.classes[0] if name == "two" else ev.classes[1], lang=lang))


def test_sparse_and_huge_matrices_are_tidy_and_add_up():
    generator = np.random.default_rng(0)
    for turn in range(24):
        size = generator.integers(2, 9)
        matrix = generator.integers(1, 10 ** generator.integers(1, 11), (size, size))
        matrix *= generator.random((size, size)) < 0.5
        matrix[tuple(generator.integers(size, size=2))] += 1
        check(ff.from_matrix(matrix).explain(generator.integers(size), lang=("en", "ko")[turn % 2]))


def test_blank_answers_have_a_column_of_their_own():
    explanation = ff.evaluate(list("aabbc"), ["a", None, "b", "a", "c"], missing="wrong").explain("a")
    check(explanation)
    assert "(blank) Total a 1 TP 0 FN 0 FN 1 FN 2" in flat(explanation)
    assert "equals accuracy" not in flat(explanation)


def test_an_undefined_value_is_explained_and_is_not_zero():
    said = flat(ff.from_counts(tp=0, fp=0, fn=5, tn=95).explain())
    assert "Precision = TP / (TP + FP) = 0 / (0 + 0) = undefined" in said
    assert "nothing was predicted positive" in said
    assert "This model's 95.0% is no better" in said


def test_labels_stay_text_in_every_medium():
    labels = ["</script><i>", "[bold]\x1b[2J|"]
    explanation = ff.evaluate(labels, labels).explain(labels[1])
    assert "[bold]\\x1b[2J|" in str(explanation) and "\x1b" not in str(explanation)
    assert "<i>" not in explanation._repr_html_() and "&lt;i&gt;" in explanation._repr_html_()
    assert "\\</script>\\<i>" in explanation.markdown()


def test_the_command_writes_files(tmp_path, run):
    paths = [tmp_path / name for name in ("a.md", "a.html", "a.json", "a.svg")]
    assert run("explain", *ABC, *(part for path in paths for part in ("-o", path))).exit_code == 0
    assert all("9 / 15 = 60.0%" in path.read_text(encoding="utf-8") for path in paths[:3])
    assert "<svg" in paths[3].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ((), "Give one of these"),
        ((*ABC, *COUNTS), "Give one of these"),
        (("--tp", 1, "--fp", 0), "Add --fn, --tn"),
        (("--tp", -1, *COUNTS[2:]), "no count"),
        ((*COUNTS, "--classes", "a,b,c"), "negative class and then"),
        ((*COUNTS, "--classes", "spam,ham", "--positive", "spam"), "negative class and then"),
        ((*ABC, "--threshold", "f1"), "--threshold"),
        ((*ABC, "--class", "D"), "no class 'D'"),
        (("--matrix", "9 1; 2"), "row 2 has 1 count"),
        (("--matrix", "0.9 0.1; 0.2 0.8"), "'0.9', which is no count"),
        (("--matrix", "1,200 3; 4 1,500; 7 8 9"), "'1,200', which is no count"),
        (("--matrix", "9 1 10; 2 8 10; 11 9 20"), "totals"),
        (("--matrix", "0 0; 0 0"), "Error"),
    ],
)
def test_bad_input_is_refused(run, args, words):
    done = run("explain", *args)
    assert done.exit_code == 2 and words in done.stderr


def spellings(matrix):
    def joined(cells, rows):
        return rows.join(cells.join(map(str, row)) for row in matrix)

    array = np.array(matrix)
    typed = [joined(*marks) for marks in ((" ", "; "), (",", ";"), (", ", " ; "), ("\t", "\r\n"), ("\u3000", "\n"))]
    return [*typed, f"[{typed[0]}]", f" {typed[0]};\n", str(matrix), str(matrix)[1:-1], str(array), repr(array)]


def test_the_parser_gives_the_right_matrix_or_refuses():
    chance, accepted = random.Random(0), 0
    for _ in range(300):
        size = chance.randint(2, 4)
        matrix = [[chance.randrange(10 ** chance.randint(1, 5)) for _ in range(size)] for _ in range(size)]
        for text in spellings(matrix):
            assert parse_matrix(text) == matrix
            for _ in range(4):
                at = chance.randrange(len(text))
                marred = text[:at] + chance.choice([*"[];, \n-.e0x٣²_", ""]) + text[at + chance.randint(0, 2) :]
                try:
                    found = parse_matrix(marred)
                except ff.InputError:
                    continue
                accepted += 1
                # Whatever is accepted is square, and is exactly the numbers that a reader sees there.
                assert {len(row) for row in found} == {len(found)}
                numbers = re.findall(r"-?\d[\w.-]*", marred)
                assert [count for row in found for count in row] == [*map(float, numbers)]
    assert accepted > 1000
