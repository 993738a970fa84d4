import bz2
import gzip
import lzma

import polars as pl
import pytest

from fourfold.inputs.files import FileOptions, open_table

pytestmark = pytest.mark.usefixtures("any_blocks")

HEADER = "label,pred,score\n"
ROWS = "spam,spam,0.9\nspam,ham,0.4\nham,ham,0.1\nham,spam,0.6\nspam,spam,0.8\nham,ham,0.25\n"
CLEAN = HEADER + ROWS
TABLE = {
    "label": ["spam", "spam", "ham", "ham", "spam", "ham"],
    "pred": ["spam", "ham", "ham", "spam", "spam", "ham"],
    "score": [0.9, 0.4, 0.1, 0.6, 0.8, 0.25],
}


def each_line(form, text=CLEAN):
    return "".join(form.format(*line.split(","), n=n or "") + "\n" for n, line in enumerate(text.splitlines()))


SAME = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr-cr-lf": CLEAN.replace("\n", "\r\r\n"),
    "no-last-break": CLEAN.rstrip(),
    "dos-end-mark": CLEAN + "\x1a",
    "bom": "\ufeff" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "european": CLEAN.replace(",", ";").replace(".", ","),
    "quoted-decimal-commas": each_line('{},{},"{}"').replace(".", ","),
    "excel-hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "all-quoted": each_line('"{}","{}","{}"'),
    "spaces": each_line(" {} , {} , {} "),
    "spaces-and-quotes": each_line('"{}", "{}" , {}'),
    "blank-lines": "\n" + CLEAN.replace("\n", "\n\n") + " \n",
    "blank-rows": CLEAN.replace("0.1\n", "0.1\n,,\n , ,\n,\n") + ",,,,\n",
    "title": "Results, final\n\n" + CLEAN,
    "padded-title": "Results,,\n,,\n" + CLEAN,
    "export-details": "Exported:,2024-01-01\nModel,v2,best\n\n" + CLEAN,
    "comments": "# model: a\n# data: b\n" + CLEAN,
    "numpy-header": "# " + CLEAN,
    "group-names": "Classes,,Model\n" + CLEAN,
    "repeated-group-names": "Classes,Classes,Model\n" + CLEAN,
    "code-fence": "```csv\n" + CLEAN + "```\n",
    "markdown": each_line("| {} | {} | {} |").replace("\n", "\n|---|:--|--:|\n", 1),
    "index": each_line("{n},{},{},{}"),
    "index-saved-twice": "Unnamed: 0" + each_line("{n},{},{},{}"),
    "unnamed-middle": each_line("{},{n},{},{}"),
    "r-row-names": each_line('"{n}","{}","{}",{}').removeprefix('"",'),
    "separator-ends-lines": each_line("{},{},{},"),
    "separator-ends-rows": HEADER + each_line("{},{},{},", ROWS),
    "separator-ends-header": "label,pred,score,\n" + ROWS,
    "joined-files": CLEAN.replace("0.1\n", "0.1\n\ufeff" + HEADER),
    "joined-with-a-gap": CLEAN.replace("0.9\n", "0.9\n\n" + HEADER),
}


@pytest.mark.parametrize("form", SAME)
def test_saved_forms_give_the_clean_table(files, form):
    assert files.read(SAME[form]) == TABLE


def test_spaces_separate_only_when_nothing_else_does(files):
    assert files.read(CLEAN.replace(",", " "), "p.txt") == TABLE
    assert files.read("true label\nvery good\nbad\n", "p.txt") == {"true label": ["very good", "bad"]}


REFUSED = {
    "empty": ("\n \n", ["empty"]),
    "short-row": (CLEAN.replace("ham,ham,0.1", "ham,0.1"), ["line 4", "has 2"]),
    "short-last-row": (CLEAN + "ham,ha", ["line 8", "has 2"]),
    "long-row": (CLEAN.replace("0.1", "0,1"), ["line 4", "has 4"]),
    "short-and-long": (CLEAN.replace(",0.1", "").replace("0.6", "0,6"), ["line 4"]),
    "bare-decimal-commas": (CLEAN.replace(".", ","), ["line 2", "has 4"]),
    "lost-name": (HEADER + each_line("{n}1,{},{},{}", ROWS), ["line 2"]),
    "open-quote": (CLEAN.replace("ham,ham,0.1", 'ham,"ham,0.1'), ["line 4", "--quotes plain"]),
    "swallowed-rows": (CLEAN.replace("spam,ham", 'spam,"ham').replace("ham,spam", 'ham,spam"'), ["line 3", "3 lines"]),
    "swallowed-in-two-columns": ('label,text\nham,"a\nspam,b\nham,c"\nspam,d\nham,e\n', ["line 2", "--quotes"]),
    "no-header": (ROWS, ["line 1", "--no-header"]),
    "no-header-numbers": ("1,0\n0,0\n1,1\n", ["--no-header"]),
    "totals": ("label,pred\n1,0\n0,0\n1,1\nTotal,1\n", ["line 5", "totals"]),
    "korean-totals": (CLEAN + "합계,,3.05\n", ["line 8", "totals"]),
    "units": (HEADER + "(class),(class),(%)\n" + ROWS, ["line 2", "units"]),
    "names-twice": ("label,pred\n실제,예측\n" + "a,b\nb,a\n" * 3, ["line 2", "names"]),
    "same-name": ("label,label ,score\n" + ROWS, ["2 columns named 'label'"]),
    "two-separators": ("a;b,c\nx;y,z\nu;v,w\n", ["--separator"]),
    "error-as-label": (CLEAN.replace("ham,spam", "ham,#N/A"), ["'pred'", "#N/A", "line 5"]),
    "unmarked-utf-16": (CLEAN.encode("utf-16-le"), ["--encoding"]),
    "cut-gzip": (gzip.compress(CLEAN.encode(), mtime=0)[:-6], ["cut off"]),
    "web-page": ("<!DOCTYPE html>\n<p>Sign in</p>", ["HTML"]),
}


@pytest.mark.parametrize("form", REFUSED)
def test_doubtful_forms_are_refused_with_the_cause(files, form):
    content, words = REFUSED[form]
    message = files.refusal(content)
    assert all(word in message for word in words), message


def test_options_settle_what_is_in_doubt(files):
    assert files.read(REFUSED["two-separators"][0], separator=";") == {"a": ["x", "u"], "b,c": ["y,z", "v,w"]}
    assert files.read(CLEAN.encode("utf-16-le"), encoding="utf-16-le") == TABLE
    assert files.read(ROWS, header=False, kinds={"3": "numbers"}) == dict(zip("123", TABLE.values(), strict=True))
    swallowed = REFUSED["swallowed-in-two-columns"][0]
    assert files.read(swallowed, quotes="plain")["text"] == ['"a', "b", 'c"', "d", "e"]
    assert files.read(swallowed, quotes="csv")["text"] == ["a\nspam,b\nham,c", "d", "e"]


@pytest.mark.parametrize("option", ["encoding", "separator", "decimal", "quotes", "sheet"])
def test_senseless_options_are_refused(files, option):
    assert f"--{option}" in files.refusal(CLEAN, **{option: "nonsense"})


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"a, b"', "a, b"),
        ('"say ""hi"""', 'say "hi"'),
        ('"say \\"hi\\", twice"', 'say "hi", twice'),
        ('"C:\\"', "C:\\"),
        ('5" disk', '5" disk'),
        ('"one\n\ntwo"', "one\n\ntwo"),
        ('"Hi\r\nWell, bye"', "Hi\r\nWell, bye"),
        (" padded ", " padded "),
        ('""', None),
    ],
)
def test_text_comes_back_as_written(files, cell, text):
    assert files.read(f"label,text\nham,{cell}\nspam,x\nham,{cell}\n")["text"] == [text, "x", text]


@pytest.mark.parametrize("texts", [['"Hi', "there", 'bye"'], ['"Hi" she said', "x", '"'], ["x", "y", '"never closed']])
@pytest.mark.parametrize("clean_rows", [0, 250])
def test_quotes_in_tab_separated_text_may_be_plain(files, texts, clean_rows):
    texts = ["a"] * clean_rows + texts + ["z"]
    assert files.read("label\ttext\n" + "".join(f"ham\t{text}\n" for text in texts), "p.tsv")["text"] == texts


def test_quoted_tabs_and_line_breaks_are_not_taken_for_rows(files):
    code = "def f():\n\treturn 1"
    assert files.read(f'label\ttext\npy\t"{code}"\nc\tx\n', "p.tsv")["text"] == [code, "x"]
    assert "--quotes" in files.refusal('id\ttext\na\t"Hello\nb\tbye"\n', "p.tsv")


def test_one_badly_quoted_text_leaves_its_label_unquoted(files):
    table = files.read('"label"\t"text"\n"ham"\t"a"\n"ham"\t"say "hi" now"\n', "p.tsv")
    assert table["label"] == ["ham", "ham"]


def test_quotes_in_tab_separated_text_may_wrap_cells(files):
    assert files.read('label\ttext\nham\t"a\nb ""c"""\nspam\t"d\te"\n', "p.tsv")["text"] == ['a\nb "c"', "d\te"]


@pytest.mark.parametrize("header", ["label,0,1", "spam,ham,score", "0,1,2", "2023,2024,score"])
def test_names_that_resemble_data_are_names(files, header):
    rows = ROWS if header.endswith("score") else "1,0.2,0.8\n0,0.7,0.3\n1,0.4,0.6\n"
    assert list(files.read(f"{header}\n{rows}")) == header.split(",")


def test_totals_are_refused_before_they_are_handed_on(files):
    with open_table(files.save(CLEAN + "Total,,3.05\n")) as table, pytest.raises(ValueError, match="totals"):
        for (labels,) in table.batches([("label", "labels")]):
            assert "Total" not in labels.values


def test_a_class_may_be_called_total(files):
    assert files.read("label,score\ntotal,1\ndate,2\ntotal,3\n")["label"] == ["total", "date", "total"]


def test_text_that_starts_like_a_compressed_stream(files):
    assert files.read("label,pred\nx^2,x^2\nx,x^2\n")["label"] == ["x^2", "x"]


def test_rows_are_located_by_line(files):
    path = files.save('Title\n\nlabel,text\na,"one\ntwo"\n\n,\nb,x\r\nlabel,text\na,5" disk\nb,y\n')
    with open_table(path) as table:
        assert [str(table.locate(row)) for row in range(4)] == [f"line {n} of p.csv" for n in (4, 8, 10, 11)]


def test_an_encoding_is_reported_and_named_in_errors(files):
    korean = "제목\n\n실제;score\n스팸;1\n정상;2\n"
    with open_table(files.save(korean.encode("cp949"))) as table:
        assert table.columns == ("실제", "score")
        assert str(table.description) == "p.csv (CP949, semicolons, header on line 3)"
    assert "CP949" in files.refusal((korean + "정상;높음\n").encode("cp949"))
    assert "line 6" in files.refusal(korean.encode() + "정상;3\n".encode("cp949"), encoding="utf-8")


def test_polars_still_has_the_traps_that_are_guarded_against():
    short = pl.read_csv(b"a,b,c\n1,2,3\n1,2\n", infer_schema=False)
    assert short.row(1) == ("1", "2", None)
    with pytest.raises(pl.exceptions.PolarsError):
        pl.read_csv(b"a,b,c\n1,2,3\n1,2,3,4\n", infer_schema=False)


def test_a_ragged_row_is_noticed_in_a_column_that_is_not_wanted(files):
    with (
        open_table(files.save(CLEAN + "ham,ham,0.1,x\n"), FileOptions()) as table,
        pytest.raises(ValueError, match="line 8"),
    ):
        list(table.batches([("label", "labels")]))
