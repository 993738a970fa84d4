"""Which models there are, how their rows are paired, and the lists of rows."""

import json

import numpy as np
import pandas as pd
import pytest

import fourfold as ff

OLD = "id,label,pred,site\na,cat,cat,x\nb,cat,dog,x\nc,dog,dog,y\nd,dog,cat,y\n"
NEW = "id,label,pred\nd,dog,dog\nc,dog,cat\nb,cat,cat\na,cat,cat\n"
PAIRED = ("compare", "old.csv", "new.csv", "--id", "id")


def test_separate_files_give_what_one_table_does(two, tmp_path):
    frame = pd.DataFrame({"id": np.arange(240), "label": two.truth, "site": np.arange(240) // 6, **two.score})
    frame.drop(columns="new").to_parquet(tmp_path / "old.parquet")
    frame.drop(columns=["old", "site"]).sample(frac=1, random_state=0).to_parquet(tmp_path / "new.parquet")
    options = {"score": ["old", "new"], "id": "id", "cluster": "site"}
    together = ff.compare(data=frame, **options)
    for data in (
        [tmp_path / "old.parquet", tmp_path / "new.parquet"],
        {"old": frame.drop(columns="new"), "new": tmp_path / "new.parquet"},
    ):
        apart = ff.compare(data=data, **options)
        assert apart.to_dict()["differences"] == together.to_dict()["differences"]
        assert list(apart.changed_rows()) == list(together.changed_rows())


def test_the_command_lists_what_changed(command, tmp_path):
    done = command(*PAIRED, "--json", "--changed-rows", "rows.csv", old=OLD, new=NEW)
    (changes,) = json.loads(done.stdout)["changes"]
    assert (changes["fixed"], changes["broken"]) == (2, 1)
    assert [tuple(row.values()) for row in changes["by_class"]] == [("cat", 2, 1, 0), ("dog", 2, 1, 1)]
    written = pd.read_csv(tmp_path / "rows.csv")
    assert list(zip(written["id"], written["change"], strict=True)) == [("c", "broken"), ("b", "fixed"), ("d", "fixed")]


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (NEW + "a,cat,dog\n", "repeats 1 ID, in 2 rows, such as 'a'"),
        (NEW.replace("d,dog,dog", "e,dog,dog\nf,dog,dog"), "1 ID is only in old, such as 'd'; 2 IDs are only in new"),
        (NEW.replace("c,dog", "c,cat"), "differs between old and new in 1 row, such as ID 'c'"),
        (NEW.replace("id,", "key,"), "new: "),
    ],
)
@pytest.mark.parametrize("missing", ["error", "drop"])
def test_rows_that_do_not_pair_are_refused(command, new, words, missing):
    done = command(*PAIRED, "--missing", missing, old=OLD, new=new)
    assert (done.exit_code, words in done.stderr) == (2, True), done.stderr


def test_files_are_never_paired_by_position(command):
    done = command("compare", "old.csv", "new.csv", old=OLD, new=NEW)
    assert (done.exit_code, "--id" in done.stderr) == (2, True)
    assert "paired by position" in " ".join(str(ff.compare([0, 1], {"old": [0, 0], "new": [0, 1]})).split())


def test_a_row_dropped_for_one_model_leaves_all(command):
    done = command(*PAIRED, "--missing", "drop", "--json", old=OLD, new=NEW.replace("d,dog,dog", "d,dog,"))
    models = json.loads(done.stdout)["models"].values()
    assert [(model["rows"], model["dropped"]) for model in models] == [(3, 1)] * 2
    comparison = ff.compare([0, 1, 1, 0], {"old": [0, None, 0, 0], "new": [0, 1, 1, 1]}, missing="drop")
    assert [(row["row"], row["change"]) for row in comparison.changed_rows()] == [(3, "broken"), (2, "fixed")]


def test_blank_answers_count_against_their_own_model():
    comparison = ff.compare(list("abcc"), {"old": ["a", None, None, "c"], "new": list("abcc")}, missing="wrong")
    assert comparison["accuracy"] == 0.5
    assert [model.reading.blank for model in comparison.models.values()] == [2, 0]


def test_a_class_that_only_one_model_predicts():
    comparison = ff.compare([0, 1, 1, 0], {"old": [0, 1, 1, 0], "new": [0, 1, 2, 0]})
    assert [model.classes for model in comparison.models.values()] == [(0, 1, 2)] * 2
    assert comparison["accuracy"] == -0.25


def test_patterns_and_names_say_which_columns_are_one_model():
    frame = {"y": ["cat", "dog"], "a_cat": [0.9, 0.6], "a_dog": [0.1, 0.4], "b_dog": [0.2, 0.7], "b_cat": [0.8, 0.3]}
    comparison = ff.compare("y", score=["a_*", "b_*"], data=frame)
    assert (list(comparison.models), comparison["accuracy"]) == (["a", "b"], 0.5)
    frame |= {"p": ["cat", "dog"], "q": ["dog", "dog"]}
    named = ff.compare("y", ["p", "q"], score=["a_*", "b_*"], names=["old", "new"], data=frame)
    assert (list(named.models), named["accuracy"]) == (["old", "new"], -0.5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"score": [0.1, 0.9]}, "two or more"),
        ({"score": {"a": [0.1, 0.9]}}, "two or more"),
        ({"score": {"a": [0.1, 0.9], "b": [0.1]}}, "'b'"),
        ({"score": {"a": [0.1, 0.9], "b": [0.1, np.nan]}}, "'b'"),
        ({"score": {"a": [0.1, 0.9]}, "pred": {"b": [0, 1]}}, "baseline="),
        ({"pred": {"a": [0, 1], "b": [0, 1]}, "baseline": "c"}, "not one of"),
        ({"pred": {"a": [0, 1], "b": [0, 1]}, "names": ["x", "x"]}, "different name"),
        ({"pred": {"a": [0, 1], "b": ["no", "yes"]}}, "^b: "),
        ({"pred": {"a": [0, 1], "b": [0, 1]}, "id": [7, 7]}, "repeats"),
        ({"pred": {"a": pd.Series([0, 1]), "b": pd.Series([0, 1], [1, 0])}}, "index"),
    ],
)
def test_unclear_models_are_refused(options, words):
    with pytest.raises(ff.InputError, match=words):
        ff.compare([0, 1], **options)


def test_mistakes_come_most_confident_first_and_follow_the_threshold():
    ev = ff.evaluate([0, 0, 1, 1, 1], score=[0.6, 0.95, 0.2, 0.45, 0.9], id=list("abcde"))
    assert ev.mistakes["id"].tolist() == ["b", "c", "a", "d"]
    assert ev.at(0.4).mistakes["id"].tolist() == ["b", "c", "a"]
    assert ev.to_dict()["mistakes"][0] == {"id": "b", "truth": 0, "pred": 1, "score": 0.95}
    many = ff.evaluate([0, 1, 2], score=[[0.3, 0.4, 0.3], [0.1, 0.8, 0.1], [0.9, 0.05, 0.05]], id=[7, 8, 9])
    assert [(row["id"], row["score"]) for row in many.mistakes] == [(9, 0.9), (7, 0.4)]
    several = ff.evaluate([[1, 1], [0, 1]], score=[[0.4, 0.9], [0.8, 0.6]], id=["x", "y"])
    assert [(row["id"], row["pred"]) for row in several.mistakes] == [("y", "0, 1"), ("x", "1")]


def test_the_command_lists_mistakes(command):
    printed = command("evaluate", "old.csv", "--id", "id", old=OLD).stdout
    assert [line.split() for line in printed.splitlines()[-2:]] == [["b", "cat", "dog"], ["d", "dog", "cat"]]


def test_a_gap_in_a_column_that_no_model_uses_drops_no_row():
    data = {"y": [0, 1, 1], "a": [0, 1, 0], "b": [0, 1, 1], "score": [0.1, None, 0.3]}
    assert ff.compare("y", ["a", "b"], data=data, missing="drop").models["a"].rows == 3


def test_dicts_pair_their_models_by_key_before_they_are_renamed():
    truth = np.arange(40) % 2
    pred, score = {"good": truth, "bad": 1 - truth}, {"bad": 0.9 - 0.8 * truth, "good": 0.1 + 0.8 * truth}
    for names, first in ((None, "good"), (["A", "B"], "A")):
        model = ff.compare(truth, pred=pred, score=score, names=names).models[first]
        assert (model["accuracy"], model["auc"]) == (1, 1)


def test_more_confidence_is_not_better_until_mistakes_have_been_seen():
    truth = np.arange(100) % 2
    found = ff.compare(truth, score={"old": np.where(truth, 0.98, 0.02), "new": np.where(truth, 0.9999, 0.0001)})
    assert {found[name].verdict for name in ("log_loss", "brier", "ece")} == {"cannot tell"}


def test_a_gate_on_groups_says_that_dropped_rows_were_not_judged():
    truth = np.arange(200) % 2
    score, by = np.where(np.arange(200) < 100, truth, np.nan), np.arange(200) // 100
    ev = ff.evaluate(truth, score=score, by=by, missing="drop", require="auc>=0.8 per group")
    assert "100 rows left out was not judged" in " ".join(str(ev).split())


@pytest.mark.parametrize("ids", ["a b c d e", "1.0 2.0 3.0 4.0 5.0"])
def test_a_dropped_row_excuses_only_its_own_id(command, ids):
    def file(*rows):
        return "id,label,pred\n" + "".join(f"{ids.split()[row] if row >= 0 else ''},1,{pred}\n" for row, pred in rows)

    def run(*new):
        old = file((0, 1), (1, 0), (2, 1), (3, 1))
        return command(*PAIRED, "--missing", "drop", "--json", old=old, new=file((0, 1), (1, 1), (2, 0), *new))

    for excused in (run((3, "")), run((-1, 1))):
        assert json.loads(excused.stdout)["models"]["new"]["rows"] == 3
    stranger = run((4, ""))
    assert (stranger.exit_code, "1 ID is only in old" in stranger.stderr) == (2, True)


def test_a_weight_of_zero_in_one_file_only_is_refused():
    old = pd.DataFrame({"id": [1, 2, 3], "label": [0, 1, 1], "pred": [0, 1, 0], "w": [1, 1, 1]})
    with pytest.raises(ff.InputError, match="1 ID is only in old"):
        ff.compare(data={"old": old, "new": old.assign(w=[1, 1, 0])}, id="id", weight="w", missing="drop")


@pytest.mark.parametrize("role", ["score", "pred"])
def test_files_that_each_hold_both_models_are_told_so(command, role):
    text = "id,label,a,b\n1,0,0,1\n2,1,1,1\n3,1,0,0\n"
    done = command(*PAIRED, f"--{role}", "a", f"--{role}", "b", old=text, new=text)
    assert (done.exit_code, "give just one file" in done.stderr) == (2, True), done.stderr


def test_a_column_for_each_class_in_each_file_gets_no_advice_about_models(command):
    text = "id,label,p_cat,p_dog\n1,cat,0.9,0.1\n2,dog,0.2,0.8\n"
    done = command(*PAIRED, "--score", "p_cat", "--score", "p_dog", "--positive", "cow", old=text, new=text)
    assert (done.exit_code, "cow" in done.stderr, "one file" in done.stderr) == (2, True, False)
