import importlib.util
import os
import shutil
import sys

import pytest
from support import require


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """One local cluster for all tests, with executors in processes of their own."""
    require(shutil.which("java") or os.environ.get("JAVA_HOME"), "Java, to start Spark")
    require(importlib.util.find_spec("pyspark"), "fourfold[spark]")
    from pyspark.sql import SparkSession

    folder = tmp_path_factory.mktemp("spark")
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.maxResultSize": "1m",
        "spark.default.parallelism": "2",
        "spark.locality.wait": "0",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.local.dir": str(folder),
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as session:
            yield session
