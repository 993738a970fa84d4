"""Each stated limit, at its value and just above. Those on bytes and cells are scaled down."""

import json
import zipfile

import openpyxl
import polars as pl
import pytest
from support import ROOT

from fourfold.inputs.files import limits, open_table


def wide(files, form, width):
    names = [f"c{n}" for n in range(width)]
    if form == "parquet":
        pl.DataFrame({name: [1] for name in names}).write_parquet(files.folder / "p.parquet")
        return files.folder / "p.parquet"
    row = dict.fromkeys(names, 1)
    texts = {
        "csv": f"{','.join(names)}\n{','.join('1' * width)}\n",
        "jsonl": json.dumps(row),
        "json": json.dumps([row]),
    }
    return files.save(texts[form], f"p.{form}")


@pytest.mark.parametrize("form", ["csv", "jsonl", "json", "parquet"])
def test_columns(files, form, monkeypatch):
    if form == "parquet":
        monkeypatch.setattr(limits, "COLUMNS", 100)
    assert files.read(wide(files, form, limits.COLUMNS), columns=["c7"]) == {"c7": ["1"]}
    assert f"{limits.COLUMNS:,} columns" in files.refusal(wide(files, form, limits.COLUMNS + 1))


def test_line_length(files, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 100_000)
    monkeypatch.setattr(limits, "LINE_BYTES", 300_000)
    text = "x" * (limits.LINE_BYTES - 2)
    assert files.read(f"label,text\na,b\na,{text}\n")["text"] == ["b", text]
    assert all(word in files.refusal(f"label,text\na,b\na,{text}x\n") for word in ["line 3", "300,000 bytes"])
    assert "line 3" in files.refusal('label,text\na,b\na,"open\n' + "a,b\n" * 200_000)


@pytest.mark.parametrize("name", ["p.jsonl", "p.json"])
def test_json_depth(files, name):
    def nested(depth):
        inner = depth - (name == "p.json")
        rows = ['{"b": "[[[\\"{{"}', '{"a":' * inner + "1" + "}" * inner]
        return "\n".join(rows) if name == "p.jsonl" else "[" + ",\n".join(rows) + "]"

    assert list(files.read(nested(limits.JSON_DEPTH), name).values())[1] == [None, "1"]
    for depth in (limits.JSON_DEPTH + 1, 100_000):
        assert all(word in files.refusal(nested(depth), name) for word in ["line 2", "64 levels"])


def book_with(files, cell=None, formatted=None):
    book = openpyxl.Workbook()
    book.active.append(["label", "score"])
    book.active.append(["a", 1])
    if cell:
        book.active[cell] = " "
    if formatted:
        book.active[formatted].number_format = "0.0"
    book.save(files.folder / "a.xlsx")
    return files.folder / "a.xlsx"


def test_files_that_are_read_whole(files, monkeypatch):
    book, document = book_with(files), files.save('[{"label": "a", "score": 1}]', "p.json")
    with zipfile.ZipFile(book) as archive:
        unpacked = sum(len(archive.read(name)) for name in archive.namelist())
    for path, size in [(book, unpacked), (document, document.stat().st_size)]:
        monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", size)
        assert files.read(path) == {"label": ["a"], "score": [1]}
        monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", size - 1)
        assert f"{size - 1:,} bytes" in files.refusal(path)


def test_cells_in_a_sheet(files, monkeypatch):
    assert "50,000,000 cells" in files.refusal(book_with(files, cell="XFD1048576"))
    monkeypatch.setattr(limits, "SHEET_CELLS", 100)
    with open_table(book_with(files, cell="J10", formatted="Z99")) as table:
        assert table.rows_hint == 1
    assert "100 cells" in files.refusal(book_with(files, cell="A101"))


def test_the_manual_states_the_limits():
    page = (ROOT / "docs" / "files.md").read_text("utf-8")
    stated = [f"{limits.COLUMNS:,}", f"{limits.LINE_BYTES >> 20} MiB", f"{limits.JSON_DEPTH} levels"]
    stated += [f"{limits.WHOLE_FILE_BYTES >> 30} GiB", f"{limits.SHEET_CELLS:,}"]
    assert all(f"| {figure} |" in page for figure in stated)
