import pytest

from fourfold.inputs.spellings import read_group_names, read_spellings
from fourfold.messages.text import InputError


def typed(labels):
    return [(type(label), label) for label in labels]


@pytest.mark.parametrize(
    ("truth", "pred", "labels"),
    [
        ("0 1", "1.0 0.00", [0, 1, 1, 0]),
        ("-1 +1", "1.000000000000000000e+00", [-1, 1, 1]),
        ("1.0 0.0", "True false", [1, 0, 1, 0]),
        ("TRUE True false", "1 true TRUE", [True, True, False, True, True, True]),
        ("07 7", "7.0", ["07", "7", "7"]),
        ("1.1 1.10", "2", ["1.1", "1.10", "2"]),
        ("1.10 1.2", "", ["1.10", "1.2"]),
        ("0.5 1 1.5", "1.0", [0.5, 1, 1.5, 1]),
        ("0 1", "0.10 0.1 2.5e-05", [0, 1, 0.1, 0.1, 2.5e-05]),
        ("0 1", "1.0 unsure", ["0", "1", "1", "unsure"]),
        ("2E5 200000", "", ["2E5", "200000"]),
        ("12345678901234567890 1", "", ["12345678901234567890", "1"]),
        ("NA None nan", "", ["NA", "None", "nan"]),
        ("Spam Ham", "spam SPAM. ｈａｍ", ["Spam", "Ham", "Spam", "Spam", "Ham"]),
        ("Spam spam ham", "spam", ["spam", "spam", "ham", "spam"]),
        ("A B", "a A b.", ["A", "B", "A", "A", "B"]),
        ("1 2", "１ 2.", [1, 2, 1, 2]),
        (". .. ...", "", [".", "..", "..."]),
    ],
)
def test_texts_are_typed_together_in_any_order(truth, pred, labels):
    truth, pred = truth.split(), pred.split()
    spellings = read_spellings(truth, pred)
    assert typed(spellings.labels[text] for text in truth + pred) == typed(labels)
    assert read_spellings(reversed(truth), reversed(pred)) == spellings


def test_merged_spellings_are_listed_with_the_kept_one_first():
    assert read_spellings(["spam", "ham"], ["Spam", "ham."]).merged == (("ham", "ham."), ("spam", "Spam"))
    assert read_spellings(["1.0", "0"], ["TRUE", "true", "1"]).merged == ()


@pytest.mark.parametrize(("truth", "pred"), [("us US eu", "us US"), ("a A b", "a b"), ("Bt BT", "")])
def test_spellings_that_may_be_classes_need_a_decision(truth, pred):
    truth, pred = truth.split(), pred.split()
    with pytest.raises(InputError, match=f"'{truth[1]}', '{truth[0]}'.*labels="):
        read_spellings(truth, pred)
    assert len(set(read_spellings(truth, pred, "exact").labels.values())) == len(truth)
    assert len(set(read_spellings(truth, pred, "merge").labels.values())) == len(truth) - 1


@pytest.mark.parametrize(
    ("texts", "asked", "label"),
    [
        ("spam ham", " SPAM.", "spam"),
        ("spam ham", "eggs", "eggs"),
        ("0 1", "1.0", 1),
        ("0 1", "true", 1),
        ("0 1", "2", 2),
        ("0 1", "spam", "spam"),
        ("False", 1, True),
        ("True False", "true", True),
        ("1 other", 1, "1"),
        ("1 other", 2, "2"),
        ("é e", "e\u0301", "é"),
    ],
)
def test_an_asked_label_matches_any_spelling(texts, asked, label):
    assert typed([read_spellings(texts.split(), []).match(asked)]) == typed([label])


def test_exact_labels_match_exactly():
    assert read_spellings(["a", "b"], [], "exact").match("A") == "A"


def test_group_names_are_integers_only_if_all_are():
    assert read_group_names(["10", "2", "3.0"]) == {"10": 10, "2": 2, "3.0": 3}
    assert read_group_names(["07", "7"]) == {"07": "07", "7": "7"}
