"""The HTML report: its size, and the time that writing it adds to printing the result."""

import tempfile
import time
from pathlib import Path

from harness import at_most, binary_rows, class_probabilities, class_rows

import fourfold as ff

IMAGENET = Path(__file__).resolve().parents[2] / "shared" / "data" / "imagenet_resnet34.csv"


def measure(work, ev):
    # The command always prints first, which computes the metrics and their intervals.
    str(ev)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.html"
        start = time.perf_counter()
        ev.save(path)
        seconds = time.perf_counter() - start
        at_most(f"Report, {work}: size", path.stat().st_size / 1e6, 1, " MB")
    at_most(f"Report, {work}: time added", seconds, 2, " s")


def main():
    truth, score = binary_rows(10_000_000)
    measure("10M scores", ff.evaluate(truth, score=score, threshold="f1"))

    truth, pred = class_rows(50_000, 1000)
    measure("1,000 classes", ff.evaluate(truth, pred))
    truth = truth[:20_000]
    measure("1,000 classes with scores", ff.evaluate(truth, score=class_probabilities(truth, 1000)))

    if IMAGENET.exists():
        measure("ImageNet", ff.evaluate("true_label", "pred_label", data=IMAGENET))
    else:
        print(f"Report, ImageNet: skipped, since ../shared/data/{IMAGENET.name} is absent")
