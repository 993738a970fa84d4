"""Random tables, written by Python's csv module in random ways, come back as they were or are refused."""

import csv
import io
import random

import pytest

from fourfold.inputs.files import limits
from fourfold.messages.text import InputError

WORDS = ["ok", "hello there", "a, b", "x;y", 'say "hi"', "two\nlines", "a|b", "tab\there", "스팸 문자", '"', "1,5", ""]
TITLES = ["Results", "Model: a, b", "Exported:{0}2024-01-01", "# seed 0", "Run 3; final", "결과{0}{0}"]


def random_file(rng):
    separator = rng.choice(",,;\t|")
    classes = rng.choice([["0", "1"], ["spam", "ham"], ["cat", "dog", "NA", "sea lion"], [f"c{n}" for n in range(99)]])
    mark = rng.choice(".,") if separator == ";" else "."
    makers = {
        "label": lambda: rng.choice(classes),
        "pred": lambda: rng.choice([*classes, *classes, ""]),
        "prob": lambda: f"{rng.random():.2f}".replace(".", mark),
        "id": lambda: f"r{rng.randrange(10**6)}",
        "text": lambda: " ".join(rng.sample(WORDS, 2)).strip(),
    }
    names = ["label", *rng.sample(sorted(makers.keys() - {"label"}), rng.randint(1, 4))]
    rng.shuffle(names)
    rows = [[makers[name]() for name in names] for _ in range(rng.choice([1, 2, 5, 30]))]
    ending = rng.choice(["\n", "\r\n"])
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator=ending, quoting=rng.choice([0, 0, csv.QUOTE_ALL]))
    if rng.random() < 0.3:
        out.write(rng.choice(TITLES).format(separator) + ending * rng.randint(1, 2))
    indexed = rng.random() < 0.2
    for number, row in enumerate([names, *rows]):
        writer.writerow([number or "", *row] if indexed else row)
        if rng.random() < 0.05:
            out.write(rng.choice(["", separator * (len(names) - 1)]) + ending)
    return out.getvalue(), {name: [row[at] or None for row in rows] for at, name in enumerate(names)}


def outcome(files, text, columns=None):
    try:
        return files.read(text, columns=columns)
    except InputError:
        return None


@pytest.mark.parametrize("seed", range(3))
def test_a_table_is_read_rightly_or_refused(files, seed, monkeypatch):
    rng = random.Random(seed)
    refused = 0
    for _ in range(150):
        monkeypatch.setattr(limits, "BLOCK_BYTES", rng.choice([200, 1 << 20]))
        text, table = random_file(rng)
        found = outcome(files, text, list(table))
        assert found in (table, None), text
        refused += found is None
    assert refused <= 3


def test_damage_never_crashes_and_block_size_changes_nothing(files, monkeypatch):
    rng = random.Random(0)
    for _ in range(200):
        text = list(random_file(rng)[0])
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(["", '"', ",", "\n", "\t", "\r", "\\", " "])
        results = []
        for size in (150, 1 << 20):
            monkeypatch.setattr(limits, "BLOCK_BYTES", size)
            results.append(outcome(files, "".join(text)))
        assert results[0] == results[1], "".join(text)
