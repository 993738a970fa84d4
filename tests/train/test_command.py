"""`fourfold train`, and what it saves."""

import csv
import json
import pickle
import shlex
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from typer.testing import CliRunner

import fourfold as ff
from fourfold.api.train.cuts import exact_when_widened
from fourfold.cli.app import build
from fourfold.results.report import Threshold

WORDS = (
    ["회의", "점심", "내일", "엄마", "도착"],
    ["무료", "당첨", "대출", "쿠폰", "클릭"],
    ["택배", "배송", "주소", "기사", "문앞"],
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fourfold(*words, status=0):
    done = CliRunner().invoke(build(words[0]), words, catch_exceptions=False)
    assert done.exit_code == status, done.stderr
    return done


def trained(*words):
    return json.loads(fourfold("train", *words, "--json").stdout)


def write(name, columns):
    with open(name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return name


def messages(labels=("ham", "spam"), name="m.csv", seed=0):
    random = np.random.default_rng(seed)
    truth = np.arange(150) % len(labels)
    kinds = np.where(random.random((150, 4)) < 0.6, truth[:, None], random.integers(3, size=(150, 4)))
    texts = [" ".join(random.choice(WORDS[kind]) for kind in row) for row in kinds]
    return write(name, {"label": [labels[place] for place in truth], "message": texts})


def table(rows=200, **extra):
    random = np.random.default_rng(0)
    truth = np.arange(rows) >= rows / 2
    size = np.where(random.random(rows) < 0.1, "NA", (truth + random.normal(size=rows)).round(3).astype(str))
    city = np.where(random.random(rows) < 0.7, np.where(truth, "서울", "3"), random.choice(["", "서울", "3"], rows))
    return write("t.csv", {"size": size, "city": city, **extra, "label": truth.astype(int)})


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=False)


def test_acceptance_cases(shared):
    command = [sys.executable, shared / "check.py", shared / "cases" / "train.json"]
    assert subprocess.run(command, capture_output=True, text=True, check=False).stdout == "2 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        (("ham", "spam"), ("--positive", "spam")),
        (("정상", "광고 문자"), ("--positive", "광고 문자", "--threshold", "recall>=0.9")),
        (("-1", "+1"), ()),
        (("FALSE", "True"), ()),
        (("-", "+"), ("--positive", "+")),
        (("=a;@b", 'say "x",\tNA'), ("--positive", "=a;@b")),
        (("07", "7"), ("--positive", "07")),
        (("0.5", "1.5"), ("--positive", "1.5")),
        (("a", "A"), ("--positive", "A", "--labels", "exact")),
        (("1", "2", "3"), ("--positive", "2")),
        (("=x", "NA", "None"), ()),
    ],
)
def test_saved_predictions_give_the_same_matrix(labels, options):
    done = fourfold("train", messages(labels), "--text", "message", *options, "--save-predictions", "p.csv", "--json")
    first, again = json.loads(done.stdout), shlex.split(done.stderr.splitlines()[-1])
    second = json.loads(fourfold(*again[1:], "--json").stdout)
    assert second["counts"] == first["counts"]
    assert [entry["counts"] for entry in second["per_class"]] in (
        [entry["counts"] for entry in first["per_class"]][::step] for step in (1, -1)
    )
    assert first["metrics"]["accuracy"]["value"] > 0.6


def test_a_float32_score_on_the_threshold_stays_positive_when_saved():
    scores = np.float32([0.35, 0.3])
    text = exact_when_widened(Threshold(0.35, "0.35"), scores).text
    assert ff.evaluate([1, 0], score=scores.astype(float), threshold=text)["accuracy"] == 1


@pytest.mark.parametrize(
    ("lang", "titles"), [("en", "Train Predict Threshold Matrix Metrics"), ("ko", "학습 예측 임계값 오차행렬 지표")]
)
def test_prints_five_steps_and_three_thresholds(lang, titles):
    done = fourfold("train", table(), "--lang", lang, "-o", "r.json", "-o", "r.html")
    for number, title in enumerate(titles.split(), 1):
        assert f"{number}. {title}" in done.stdout
    rows = json.loads(Path("r.json").read_text("utf-8"))["training"]["thresholds"]
    assert [row["choice"] for row in rows] == ["chosen", "default", "fewest_errors"]
    for row, line in zip(rows, done.stdout.splitlines()[-3:], strict=True):
        assert line.split()[-7:-4] == [row["text"], str(row["fp"]), str(row["fn"])]
    assert len(done.stderr.splitlines()) == 6 + 2


def test_a_saved_table_model_takes_raw_rows_in_any_form():
    found = trained(table(), "--save-model", "m.pkl", "--save-predictions", "p.csv")
    assert found["training"]["features"] == {"numbers": ["size"], "categories": ["city"]}
    model, saved, frame = pickle.loads(Path("m.pkl").read_bytes()), pd.read_csv("p.csv"), pd.read_csv("t.csv")
    with open("t.csv", encoding="utf-8") as file:
        as_text = list(csv.DictReader(file))
    for rows in (as_text, frame, frame[["city", "size"]].to_dict("list"), frame.to_dict("records")):
        np.testing.assert_allclose(model.predict_proba(rows)[saved["row"], 1], saved["score"])
        np.testing.assert_array_equal(model.predict(rows)[saved["row"]], saved["pred"])
    same = model.predict_proba([{"size": 1, "city": city} for city in (3, "3", None, "부산")])[:, 1]
    assert same[0] == same[1] != same[2] == same[3]
    assert clone(model).threshold == found["threshold"]["value"]
    with pytest.raises(ff.InputError, match="needs 'city'"):
        model.predict([{"size": 1}])
    with pytest.raises(ff.InputError, match="'big'"):
        model.predict([{"size": "big", "city": "3"}])


def test_training_and_saved_models_need_no_pandas():
    table(), messages()
    decomposed = unicodedata.normalize("NFD", "무료 쿠폰 당첨")
    done = python(f"""
import pickle, sys
class Absent:
    def find_spec(self, name, *rest):
        if name in ("pandas", "pyarrow"):
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent())
from fourfold.cli.app import build
for words in ("t.csv --save-model t.pkl", "m.csv --text message --positive spam --save-model m.pkl"):
    build("train")(["train", *words.split()], standalone_mode=False)
print(*pickle.load(open("t.pkl", "rb")).predict([{{"size": -1, "city": 3}}, {{"size": 2, "city": "서울"}}]), end=" ")
print(*pickle.load(open("m.pkl", "rb")).predict(["내일 점심 회의", "{decomposed}"]))
""")
    assert done.stdout.endswith("0 1 ham spam\n"), done.stderr


def test_without_scikit_learn_the_error_gives_the_install_command():
    done = python("""
import sys
sys.modules["sklearn"] = None
import fourfold
try:
    fourfold.train_and_evaluate(None, [], [])
except ImportError as error:
    print(error)
from fourfold.cli.app import build
build()(["train", "t.csv"])
""")
    assert done.returncode == 2
    assert 'pip install "fourfold[train]"' in done.stdout
    assert done.stderr == f"Error: {done.stdout}"


def test_ids_and_ignored_columns_are_as_if_absent():
    clean = trained(table())
    found = trained(
        table(line=np.arange(200), code=[f"C{row}" for row in range(200)], after=np.arange(200) >= 100),
        "--ignore",
        "af*",
    )
    assert found["metrics"] == clean["metrics"]
    assert "'line', 'code'" in next(note["text"] for note in found["notes"] if note["code"] == "id-column")
    asked = trained("t.csv", "--feature", "line")
    assert {"id-column", "feature-gives-away-label"} <= {note["code"] for note in asked["notes"]}


def test_doubtful_columns_get_a_note_and_awkward_ones_none():
    row = np.arange(200)
    columns = {
        "refund": (np.where(row >= 100, "12.5", ""), "feature-gives-away-label"),
        "status": (np.where(row >= 100, "closed", "open"), "feature-gives-away-label"),
        "customer_id": (row % 50, "id-repeats"),
        "comment": ([f"call number {number}" for number in row], "text-column"),
        "when": ([f"2020-01-01 {number // 60:02}:{number % 60:02}" for number in row], "id-column"),
        "age": (["?", *(row[1:] % 40)], "numbers-as-categories"),
        "price": (np.random.default_rng(0).permutation(10**5)[:200], None),
        "empty": ([""] * 200, None),
        "once": (["1.5", *[""] * 199], None),
        "rare": (["x", *[""] * 199], None),
        "extreme": (["inf", "-inf"] * 100, None),
    }
    notes = trained(table(**{name: cells for name, (cells, _) in columns.items()}))["notes"]
    for name, (_, code) in columns.items():
        assert [note["code"] for note in notes if f"'{name}'" in note["text"]] == ([code] if code else []), name


def test_copied_rows_of_a_table_stay_on_one_side():
    features, truth = make_classification(150, 4, random_state=0)
    write("t.csv", {**{f"x{at}": np.tile(features[:, at], 2) for at in range(4)}, "label": np.tile(truth, 2)})
    trained("t.csv", "--save-predictions", "p.csv")
    assert set(np.bincount(pd.read_csv("p.csv")["row"] % 150)) == {0, 2}


def test_the_labels_of_a_test_file_change_no_model():
    found = []
    for place, labels in enumerate([("ham", "Spam"), ("spam", "ham")]):
        options = ("--test", messages(labels, "test.csv", 1), "--save-model", f"{place}.pkl")
        found.append(trained(messages(), "--text", "message", "--positive", "spam", *options))
    assert Path("0.pkl").read_bytes() == Path("1.pkl").read_bytes()
    assert found[0]["threshold"] == found[1]["threshold"]
    assert found[0]["metrics"]["roc_auc"]["value"] == pytest.approx(1 - found[1]["metrics"]["roc_auc"]["value"])
    assert (found[0]["rows"], found[0]["training"]["training_rows"]) == (150, 150)


def test_clusters_are_no_feature_and_stay_whole():
    found = trained(table(who=np.arange(200) // 4), "--cluster", "who", "--save-predictions", "p.csv")
    assert found["training"]["features"]["numbers"] == ["size"]
    assert set(pd.read_csv("p.csv")["cluster"].value_counts()) == {4}


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("t.csv --save-predictions t.csv", "would destroy it"),
        ("t.csv --test m.csv", "no column"),
        ("t.csv --save-model t.csv", "would destroy it"),
        ("t.csv -o r.csv --save-predictions ./r.csv", "two outputs"),
        ("t.csv --save-predictions p.xlsx", "End it with .csv"),
        ("t.csv --save-model nowhere/m.pkl", "folder does not exist"),
        ("t.csv -o r.doc", "does not say what to write"),
        ("t.csv --feature label", "both as truth"),
        ("t.csv --ignore size --ignore city", "No column is left"),
        ("t.csv --truth city", "--missing drop"),
        ("t.csv --metric nonsense", "nonsense"),
        ("t.csv --cost-fn size", "one number"),
        ("m.csv --positive spam", "--text"),
        ("m.csv --text message", "--positive"),
        ("m.csv --text body", "no column 'body'"),
        ("m.csv --text message --ignore label", "that column alone"),
    ],
)
def test_refusals_come_before_training_and_lose_nothing(words, refusal):
    before = {name: Path(name).read_bytes() for name in (table(), messages())}
    error = fourfold("train", *words.split(), status=2).stderr
    assert error.startswith("Error: ")
    assert refusal in error
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == before
