import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import reference

import fourfold as ff
from fourfold import parallel


def result(seed, size=3000):
    truth, score = reference.rows(seed, size)
    return ff.evaluate(truth, score=score, threshold="f1", by=np.arange(size) % 3).to_dict()


def test_calls_from_many_threads_agree_with_serial_ones(monkeypatch):
    monkeypatch.setattr(parallel, "BLOCK", 512)
    monkeypatch.setattr(parallel, "THREADS_FROM", 1)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(result, range(16))) == [result(seed) for seed in range(16)]


def test_threads_may_share_one_evaluation():
    truth, score = reference.rows(0, 5000)
    shared, wanted = (ff.evaluate(truth, score=score, threshold="f1") for _ in range(2))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: shared.to_dict(), range(8))) == [wanted.to_dict()] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="fork is safe only on Linux")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning", "ignore:.*fork:RuntimeWarning")
def test_a_forked_worker_evaluates_arrays_after_its_parent_used_threads_and_files(tmp_path):
    (tmp_path / "p.csv").write_text("label,score\n0,0.1\n1,0.9\n")
    assert ff.evaluate(data=tmp_path / "p.csv")["auc"] == 1
    size = 2 * parallel.THREADS_FROM
    wanted = size, ff.evaluate(*(np.arange(size) % k for k in (2, 3)))["accuracy"].value

    def work(queue):
        truth, score = reference.rows(0, size)
        queue.put(
            (
                ff.evaluate(truth, score=score).rows,
                ff.evaluate(*(np.arange(size) % k for k in (2, 3)))["accuracy"].value,
            )
        )

    context = multiprocessing.get_context("fork")
    queue = context.Queue()
    worker = context.Process(target=work, args=(queue,), daemon=True)
    worker.start()
    assert queue.get(timeout=60) == wanted
    worker.join()
