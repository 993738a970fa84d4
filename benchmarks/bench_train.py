"""`fourfold train` on public data, from start to report."""

import json
from pathlib import Path

from harness import at_most, report, run_python

SHARED = Path(__file__).resolve().parents[2] / "shared"


def main():
    if not SHARED.is_dir():
        print("Skipped: needs the folder ../shared.")
        return
    for case in json.loads((SHARED / "cases" / "train.json").read_text("utf-8")):
        words = [word.replace("{data}", str(SHARED / "data")) for word in case["run"]]
        seconds, peak, printed = run_python("-m", "fourfold", *words, "--json")
        found, work = json.loads(printed), f"train {case['id']}"
        at_most(work, seconds, 30, " s", f"{found['training']['rows_read']:,} rows, {peak:.0f} MB")
        for name in ("roc_auc", "f1"):
            value, floor = found["metrics"][name]["value"], case["expect"][f"metrics/{name}/value"]["min"]
            report(f"{work}: {name}", f"{found['rows']:,} test rows", f"{value:.3f}", f">= {floor:g}", value >= floor)
