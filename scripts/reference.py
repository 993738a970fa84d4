"""Write the table of metrics in docs/reference.md from the catalogue."""

import math
import re
from pathlib import Path

from fourfold.metrics.catalogue import every_metric
from fourfold.metrics.kinds import FAMILIES

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"
NEEDS = ("labels", "scores", "probabilities")
TASKS = {"binary": "2", "multiclass": "many", "multilabel": "multi-label"}


def formula_of(metric):
    builders = {example: build for _, example, build in FAMILIES}
    source = builders.get(metric.name) or getattr(metric, "formula", None) or getattr(metric, "fit", None)
    text = (source.__doc__ if source else None) or str(metric.words.meaning).capitalize()
    return text.rstrip(".").replace("``", "`").replace("|", r"\|")


def table():
    by_name = {}
    for metric in sorted(
        every_metric(), key=lambda metric: (NEEDS.index(metric.needs), not hasattr(metric, "formula"))
    ):
        by_name.setdefault(metric.name, []).append(metric)
    lines = ["| Name | Definition | Classes | Range | Best | Undefined when |", "|---|---|---|---|---|---|"]
    for name, definitions in by_name.items():
        first = min(definitions, key=lambda metric: "binary" not in metric.tasks)
        names = ", ".join(f"`{spelling}`" for spelling in (name, *first.aliases))
        tasks = ", ".join(word for task, word in TASKS.items() if any(task in metric.tasks for metric in definitions))
        limits = " to ".join(
            f"{limit:.3g}" if math.isfinite(limit) else str(limit).replace("inf", "∞") for limit in first.bounds
        )
        undefined = str(first.words.undefined).replace("there are no rows", "")
        lines.append(f"| {names} | {formula_of(first)} | {tasks} | {limits} | {first.best or '1'} | {undefined} |")
    return "\n".join(lines)


def updated(page):
    return re.sub(r"(?<=<!-- metrics -->\n).*?(?=<!-- /metrics -->)", lambda _: table() + "\n", page, flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8")
