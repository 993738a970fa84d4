"""The targets that need 100 million rows or Spark. Name `parquet` or `spark` to run only that part."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import harness
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from harness import at_most, binary_rows, duration, report, run_python

MILLION = 1_000_000


def write_parquet(path, millions):
    schema = pa.schema({"label": pa.int64(), "guess": pa.int64(), "p": pa.float64()})
    with pq.ParquetWriter(path, schema, use_dictionary=["label", "guess"]) as writer:
        for seed in range(millions):
            truth, score = binary_rows(MILLION, seed=seed)
            writer.write_table(pa.table([truth, (score >= 0.5).astype(np.int64), score], schema=schema))
    return path


def command(path, *flags):
    """The quicker of two runs of the whole command: its seconds, peak megabytes and result."""
    runs = [run_python("-m", "fourfold", "evaluate", path, "--truth", "label", *flags, "--json") for _ in range(2)]
    seconds, peaks, printed = zip(*runs, strict=True)
    return min(seconds), max(peaks), json.loads(printed[0])


def parquet(folder):
    small, large = (write_parquet(folder / f"{millions}.parquet", millions) for millions in (10, 100))
    flags = ("--score", "p", "--threshold", "f1")
    (small_time, _, _), (seconds, peak, result) = command(small, *flags), command(large, *flags)
    assert result["rows"] == 100 * MILLION and result["metrics"]["roc_auc"]["low"] is not None
    at_most("100M scores in Parquet, best F1: peak memory", peak, 1600, " MB")
    detail = f"{duration(seconds)} against {duration(small_time)}"
    at_most("100M scores in Parquet: time over that of 10M", seconds / small_time, 13, detail=detail)
    seconds, peak, result = command(large, "--pred", "guess")
    assert sum(result["counts"].values()) == 100 * MILLION
    at_most("100M labels in Parquet: peak memory", peak, 500, " MB", duration(seconds))
    large.unlink()


def spark(folder):
    from pyspark.ml.evaluation import BinaryClassificationEvaluator
    from pyspark.sql import SparkSession

    import fourfold as ff

    path = write_parquet(folder / "spark.parquet", 10)
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = {
        "spark.driver.maxResultSize": "16m",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.executor.memory": "2g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.local.dir": str(folder / "spark"),
    }
    with SparkSession.builder.master("local-cluster[2,1,2048]").config(map=settings).getOrCreate() as session:
        frame = session.read.parquet(str(path))

        def ours(rows):
            return ff.evaluate("label", score="p", data=rows, threshold="f1").to_dict()

        def theirs(rows):
            return BinaryClassificationEvaluator(rawPredictionCol="p").evaluate(rows)

        timed = []
        for call in (ours, theirs):
            call(frame.limit(1000))  # Executors start, and load their code.
            start = time.perf_counter()
            timed.append((call(frame), time.perf_counter() - start))
    (result, own_time), (binned, their_time) = timed
    exact = ff.evaluate("label", score="p", data=path, threshold="f1")
    assert (result["counts"], result["threshold"]["value"]) == (exact.counts, exact.threshold.value)
    np.testing.assert_allclose(result["metrics"]["roc_auc"]["value"], exact["auc"].value, rtol=1e-12)
    np.testing.assert_allclose(binned, exact["auc"].value, rtol=1e-3)
    ratio, detail = their_time / own_time, f"{duration(own_time)} against {duration(their_time)} MLlib"
    report("Spark, 10M: whole evaluation against binned AUC", detail, f"{ratio:.1f}x", ">= 2x", ratio >= 2)


if __name__ == "__main__":
    parts = {"parquet": parquet, "spark": spark}
    with tempfile.TemporaryDirectory(prefix="fourfold-bench-") as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
    print(f"\nMissed: {'; '.join(harness.missed)}" if harness.missed else "\nEvery target was met.")
