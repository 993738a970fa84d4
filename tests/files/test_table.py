import gzip
import io
import subprocess
import sys
import tempfile
import zipfile

import polars as pl
import pyarrow as pa
import pytest

from fourfold.inputs.files import FileOptions, limits, open_table
from fourfold.messages.text import InputError

FRAME = pl.DataFrame({"label": ["a", "b", None] * 40, "score": [n / 8 for n in range(120)]})
TABLE = FRAME.to_dict(as_series=False)
WRITERS = {
    "parquet": lambda file: FRAME.write_parquet(file, row_group_size=50),
    "arrow": lambda file: FRAME.write_ipc(file, record_batch_size=50),
    "arrow-stream": FRAME.write_ipc_stream,
    "csv": FRAME.write_csv,
    "jsonl": FRAME.write_ndjson,
}


def saved(form):
    file = io.BytesIO()
    WRITERS[form](file)
    return file.getvalue()


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_formats_are_told_by_content_and_read_in_bounded_batches(files, form, pack, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 32)
    path = files.save(pack(saved(form)), "run[1].dat")
    assert files.read(path) == TABLE
    shares = []
    with open_table(path) as table:
        wanted = [("score", "numbers"), ("score", "text")]
        sizes = [len(numbers) for numbers, _ in table.batches(wanted, shares.append)]
        assert sum(len(batch[1]) for batch in table.batches(wanted)) == 120
        assert table.rows_hint == pytest.approx(120, abs=20 if form == "csv" else 0)
    assert sum(sizes) == 120 and max(sizes) <= 32
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize("form", ["parquet", "arrow", "arrow-stream"])
def test_a_cut_off_file_is_never_a_partial_result(files, form):
    whole = saved(form)
    for size in [*range(16, len(whole), 97), len(whole) - 8, len(whole) - 1]:
        assert "cut off" in files.refusal(whole[:size], "p.bin")


@pytest.mark.parametrize("words", [["ab", "abc", "abcd"], ["ab", "ab", "cd"]])
def test_an_arrow_stream_is_read_in_pieces_with_its_dictionaries(files, words, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 1)
    batches = [pa.record_batch({"label": pa.array(list(word)).dictionary_encode()}) for word in words]
    with pa.ipc.new_stream(files.folder / "p.arrow", batches[0].schema) as writer:
        for batch in batches:
            writer.write(batch)
    assert files.read(files.folder / "p.arrow") == {"label": list("".join(words))}


def test_nested_and_odd_names(files):
    frame = pl.DataFrame({"out": [{"a": {"b": 1}, "*": 2}], "^x$": [3], " e\u0301": [4], "__index_level_0__": [5]})
    frame.write_parquet(files.folder / "p.parquet")
    assert files.read(files.folder / "p.parquet") == {"out.a.b": ["1"], "out.*": ["2"], "^x$": ["3"], "é": ["4"]}


def test_shards_come_in_natural_order_whatever_their_column_order(files):
    files.save("label,score\na,1\nb,2\n", "part[x]-2.csv")
    files.save("score;label\n3,5;c\n", "part[x]-10.csv")
    pattern = files.folder / "part[x]-*.csv"
    assert files.read(pattern) == {"label": ["a", "b", "c"], "score": [1, 2, 3.5]}
    with open_table(pattern) as table:
        assert [path.name for path in table.paths] == ["part[x]-2.csv", "part[x]-10.csv"]
        assert str(table.description) == f"2 files matching {pattern}"
        assert str(table.locate(2)) == "line 2 of part[x]-10.csv"
    files.save("label,p\na,1\n", "part[x]-11.csv")
    assert all(word in files.refusal(pattern) for word in ["part[x]-11.csv", "'p', 'score'"])


def test_a_name_is_a_file_before_it_is_a_pattern(files):
    files.save("label,score\nother,1\n", "run1.csv")
    assert files.read("label,score\nmeant,1\n", "run[1].csv")["label"] == ["meant"]


def test_what_is_no_file_is_refused(files):
    path = files.save("label,score\na,1\n")
    assert "no file" in files.refusal(files.folder / "absent.csv")
    assert "No file matches" in files.refusal(files.folder / "*.tsv")
    assert "folder" in files.refusal(files.folder)
    assert "twice" in files.refusal([path, files.folder / "*.csv"])
    assert "local" in files.refusal([f"file://{path}"])
    assert "no column 'pred'" in files.refusal(path, columns=["pred"])


def test_a_zip_file_may_hold_one_table(files):
    path = files.folder / "p.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("p.csv", saved("csv"))
    assert files.read(path) == TABLE
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("other.csv", "x")
    assert "2 files" in files.refusal(path)


@pytest.mark.parametrize(
    "content", [saved("csv"), gzip.compress(saved("parquet"), mtime=0), b""], ids=["csv", "gz", "empty"]
)
def test_standard_input_leaves_no_temporary_file(files, content, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(files.folder))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    if content:
        assert files.read(["-"]) == TABLE
    else:
        assert "standard input is empty" in files.refusal(["-"])
    assert not list(files.folder.iterdir())


def test_a_late_byte_decides_the_encoding(files):
    path = files.save(("label,pred\n" + "a,b\n" * 600_000 + "개,고양이\n").encode("cp949"))
    with open_table(path) as table:
        assert table.encoding == "CP949"
        assert "고양이" in list(table.batches([("pred", "labels")]))[-1][0].values


def test_a_plain_csv_file_loads_nothing_heavy(files):
    script = (
        "import sys; from fourfold.inputs.files import open_table;"
        "list(open_table(sys.argv[1]).batches([('label', 'labels'), ('score', 'numbers'), ('label', 'text')]));"
        "print(*{'scipy', 'pandas', 'pyarrow', 'bs4', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, files.save(saved("csv"))]).split() == []


def test_the_sms_collection_keeps_every_row(shared):
    path = shared / "data" / "sms_spam.tsv"
    with open_table(path, FileOptions(header=False)) as table:
        texts = [text for (batch,) in table.batches([("2", "text")]) for text in batch]
    assert len(texts) == 5574
    assert texts == [line.split("\t")[1] for line in path.read_text("utf-8").rstrip("\n").split("\n")]
    with pytest.raises(InputError, match="looks like data"):
        open_table(path)
