"""Columns that are picked by their usual names, and files whose text could be misread."""

import pytest

import fourfold as ff

CONFIDENCE = {"label": [1, 0, 1, 0] * 10, "pred": [1, 0, 1, 0] * 10, "score": [0.9, 0.95, 0.8, 0.7] * 10}


def codes(ev):
    return [note.code for note in ev.notes]


def from_text(tmp_path, text, **options):
    (tmp_path / "p.csv").write_text(text)
    return ff.evaluate(data=tmp_path / "p.csv", **options)


@pytest.mark.parametrize("whole", [1, 100])
@pytest.mark.parametrize("pred", [None, "pred"])
def test_a_threshold_does_not_cut_a_picked_confidence(whole, pred):
    data = {**CONFIDENCE, "score": [whole * score for score in CONFIDENCE["score"]]}
    with pytest.raises(ff.InputError, match="predicted class's probability"):
        ff.evaluate(pred=pred, data=data, threshold="f1")
    named = ff.evaluate(pred=pred, score="score", data=data, threshold="f1")
    assert codes(named).count("score-may-be-confidence") == 1


def test_a_picked_score_that_is_never_low_is_doubted_without_predictions_too():
    assert "score-may-be-confidence" in codes(ff.evaluate(data={name: CONFIDENCE[name] for name in ("label", "score")}))


def test_blanks_in_predictions_that_a_threshold_replaces_cost_no_row():
    data = {"label": [1, 0, 1], "pred": [1, None, 0], "score": [0.9, 0.6, 0.7]}
    assert ff.evaluate(data=data, threshold=0.65).counts == {"tp": 2, "fp": 0, "fn": 0, "tn": 1}


@pytest.mark.parametrize("more", [{}, {"pred": list("abc")}])
def test_a_lone_score_is_not_picked_for_many_classes(more):
    data = {"label": list("abc"), "score": [0.9, 0.4, 0.8], **more}
    with pytest.raises(ff.InputError, match="over two classes"):
        ff.evaluate(data=data, positive="a", threshold="f1")
    assert ff.evaluate(score="score", data=data, positive="a", threshold="f1")["f1"] == 1


@pytest.mark.parametrize("rows", ["1;0,9\n0;0,1\n0;0", "1;90%\n0;10%\n0;0", "1;0.9\n0;NA\n0;0"])
def test_probabilities_in_any_spelling_are_no_predicted_labels(tmp_path, rows):
    with pytest.raises(ff.InputError, match="fractions"):
        from_text(tmp_path, f"label;pred\n{rows}\n")


def test_positions_of_columns_name_no_class(tmp_path):
    ev = from_text(tmp_path, "0.9,0.1,2\n0.2,0.8,1\n", header=False, truth="3", score=["1", "2"], classes=[2, 1])
    assert ev["accuracy"] == 1


def test_an_input_is_not_overwritten_after_the_folder_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.csv").write_text("label,pred\n1,1\n0,0\n")
    ev = ff.evaluate(data="p.csv")
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(ff.InputError, match="input"):
        ev.save(tmp_path / "p.csv")


def test_an_object_of_class_scores_may_be_named_whole(tmp_path):
    rows = [("a", 0.7), ("b", 0.6), ("a", 0.9), ("b", 0.2)]
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(f'{{"label": "{y}", "s": {{"b": {1 - p}, "a": {p}}}}}\n' for y, p in rows))
    assert ff.evaluate(score="s", data=path).values() == ff.evaluate(score="s.*", data=path).values()
    assert ff.evaluate(score="s", data=path)["accuracy"] == 0.75


@pytest.mark.parametrize("other", ["SEOUL", "Seoul.", "Ｓｅｏｕｌ"])
def test_alike_group_names_in_a_file_are_settled_by_the_user(tmp_path, other):
    path = tmp_path / "p.csv"
    path.write_text(f"label,pred,site\n1,1,{other}\n0,0,Seoul\n0,0,Seoul\n1,0,Busan\n", "utf-8")
    with pytest.raises(ff.InputError, match=r"by \('site'\) has names .*Seoul.*labels=\"merge\""):
        ff.evaluate(data=path, by="site")
    merged, apart = (ff.evaluate(data=path, by="site", labels=mode) for mode in ("merge", "exact"))
    assert {row["site"]: row["rows"] for row in merged.groups} == {"Seoul": 3, "Busan": 1}
    assert {row["site"]: row["rows"] for row in apart.groups} == {"Seoul": 2, other: 1, "Busan": 1}
    assert "labels-merged" in codes(merged) and "labels-merged" not in codes(apart)
