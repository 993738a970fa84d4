import gzip
import io
import os
import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import polars as pl
import pytest

import fourfold as ff
from fourfold.engines import progress, room
from fourfold.engines.store import Store
from fourfold.inputs import limits
from fourfold.inputs.files import limits as file_limits

ROWS = 20_000


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    return pl.DataFrame(
        {"y": random.integers(2, size=ROWS), "guess": random.integers(2, size=ROWS), "p": random.random(ROWS)}
    ).with_row_index("id")


@pytest.fixture
def parquet(frame, tmp_path, monkeypatch):
    monkeypatch.setattr(file_limits, "BATCH_ROWS", 1000)
    frame.write_parquet(tmp_path / "rows.parquet")
    return tmp_path / "rows.parquet"


@pytest.fixture
def added(monkeypatch):
    """The length of each batch that has been kept."""
    lengths, add = [], Store.add
    monkeypatch.setattr(Store, "add", lambda self, batch, *rest: (lengths.append(len(batch)), add(self, batch, *rest)))
    return lengths


def test_scores_that_cannot_fit_are_refused_at_once(parquet, added, monkeypatch):
    monkeypatch.setattr(room, "memory_bytes", lambda: 8 * ROWS)
    with pytest.raises(ff.InputError, match=r"about 20,000 rows need .* Spark"):
        ff.evaluate("y", score="p", data=parquet)
    assert added == []
    assert ff.evaluate("y", "guess", data=parquet).rows == ROWS


def test_a_score_that_nobody_asked_for_is_left_out_if_it_cannot_fit(frame, parquet, monkeypatch):
    frame.rename({"p": "score"}).write_parquet(parquet)
    assert "roc_auc" in ff.evaluate("y", "guess", data=parquet)
    monkeypatch.setattr(room, "memory_bytes", lambda: 8 * ROWS)
    evaluation = ff.evaluate("y", "guess", data=parquet)
    assert "roc_auc" not in evaluation and "score-left-out" in [note.code for note in evaluation.notes]


def test_the_estimate_of_memory_is_near_what_is_used(tmp_path, monkeypatch):
    size, random = 1_000_000, np.random.default_rng(0)
    table = {"y": random.integers(2, size=size), "p": random.random(size), "z": random.normal(size=size)}
    pl.DataFrame(table).write_parquet(tmp_path / "rows.parquet")
    monkeypatch.setattr(file_limits, "BATCH_ROWS", 50_000)
    ff.evaluate("y", score="p", data=tmp_path / "rows.parquet")
    estimates, estimate = [], room.bytes_per_row
    monkeypatch.setattr(room, "bytes_per_row", lambda batch: estimates.append(estimate(batch)) or estimates[-1])
    for given in ({"score": "p"}, {"logits": "z"}, {"score": "p", "weight": "p"}):
        tracemalloc.start()
        ff.evaluate("y", data=tmp_path / "rows.parquet", **given)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert 0.6 < estimates[-1] * size / peak < 1.3, given


def test_this_machine_has_some_memory():
    assert room.memory_bytes() > 1e8


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (
            {"truth": "id", "pred": "guess"},
            r"truth \('id'\) has 3,000 different labels in 3,000 rows.*looks like an ID",
        ),
        ({"truth": "id", "score": "p", "classes": [0, 1]}, "looks like an ID"),
        ({"truth": "y", "pred": "p"}, r"pred \('p'\).*a score"),
        ({"truth": "y", "score": "p", "by": "id"}, r"by \('id'\) has more than 2,500"),
    ],
)
def test_an_id_column_is_refused_before_the_rest_is_read(given, problem, parquet, added, monkeypatch):
    monkeypatch.setattr(limits, "CLASSES", 2500)
    monkeypatch.setattr(limits, "GROUPS", 2500)
    with pytest.raises(ff.InputError, match=problem):
        ff.evaluate(data=parquet, **given)
    assert sum(added) == 3000


def test_a_refusal_says_when_its_count_is_of_part_of_the_file(frame, parquet):
    frame.with_columns(p=pl.when(pl.col("id") % 1500 != 1499).then("p")).write_parquet(parquet)
    with pytest.raises(ff.InputError, match=r"in 1 row, first at row 1,?500 .* stopped after 2,000 rows"):
        ff.evaluate("y", score="p", data=parquet)


def test_a_stray_label_is_counted_over_all_batches(frame, parquet):
    frame.with_columns(y=pl.when(pl.col("id") % 1500 == 1499).then(7).otherwise("y")).write_parquet(parquet)
    with pytest.raises(ff.InputError, match=r"13 rows, first at row 1,?500"):
        ff.evaluate("y", score="p", classes=[0, 1], data=parquet)


def test_shards_with_other_columns_are_refused_by_name(frame, tmp_path):
    frame.write_csv(tmp_path / "a.csv")
    frame.rename({"guess": "answer"}).write_csv(tmp_path / "b.csv")
    with pytest.raises(ff.InputError, match=r"b\.csv.*'answer', 'guess'"):
        ff.evaluate("y", score="p", data=tmp_path / "*.csv")


def write_workbook(frame, path):
    frame.head(500).to_pandas().to_excel(path, index=False)


WRITERS = {
    "rows.csv.gz": lambda frame, path: path.write_bytes(gzip.compress(frame.write_csv().encode(), 1)),
    "rows.jsonl.gz": lambda frame, path: path.write_bytes(gzip.compress(frame.write_ndjson().encode(), 1)),
    "rows.parquet": lambda frame, path: frame.write_parquet(path, row_group_size=1000),
    "rows.arrow": pl.DataFrame.write_ipc,
    "rows.arrows": pl.DataFrame.write_ipc_stream,
    "rows.xlsx": write_workbook,
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_cut_off_file_is_never_a_partial_result(name, frame, tmp_path, monkeypatch):
    monkeypatch.setattr(file_limits, "BLOCK_BYTES", 1 << 16)
    path = tmp_path / name
    WRITERS[name](frame, path)
    whole = path.read_bytes()
    assert ff.evaluate("y", score="p", data=path).rows in (500, ROWS)
    for size in (len(whole) // 10, len(whole) // 2, len(whole) - 8, len(whole) - 1):
        path.write_bytes(whole[:size])
        with pytest.raises(ff.InputError, match=name):
            ff.evaluate("y", score="p", data=path)


@pytest.mark.parametrize("last", ["20000,1", "20000,1,0", "20000"])
def test_a_short_last_row_is_an_error_even_when_rows_may_be_dropped(last, frame, tmp_path, monkeypatch):
    monkeypatch.setattr(file_limits, "BLOCK_BYTES", 1 << 16)
    (tmp_path / "rows.csv").write_text(frame.write_csv() + last)
    with pytest.raises(ff.InputError, match=r"(?i)line 20,?002"):
        ff.evaluate("y", "guess", missing="drop", data=tmp_path / "rows.csv")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only(terminal, parquet, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    ff.evaluate("y", "guess", data=parquet)
    shown = stream.getvalue()
    assert ("50%" in shown and shown.endswith("\x1b[2K")) if terminal else shown == ""


# The command, saying when it is in the middle of the file and waiting there.
_PAUSING = """
import time
from fourfold.cli.app import main
from fourfold.engines.store import Store
Store.add = lambda *batch: print("reading", flush=True) or time.sleep(60)
main()
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_exits_cleanly_and_leaves_nothing(frame, tmp_path):
    frame.write_csv(tmp_path / "rows.csv")
    flags = ["evaluate", "-", "--truth", "y", "--score", "p", "-o", "out.json"]
    with (
        (tmp_path / "rows.csv").open() as rows,
        subprocess.Popen(
            [sys.executable, "-c", _PAUSING, *flags],
            cwd=tmp_path,
            env={**os.environ, "TMPDIR": str(tmp_path)},
            stdin=rows,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A shell's background jobs ignore the signal.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        assert process.stdout.readline() == "reading\n"
        process.send_signal(signal.SIGINT)
        printed, complaints = process.communicate(timeout=50)
    assert (process.returncode, printed) == (130, "")
    assert "Traceback" not in complaints
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv"]
