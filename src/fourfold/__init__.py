"""Evaluate classifiers: exact metrics, the best threshold, and how sure each number is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fourfold.api.accumulator import Accumulator
    from fourfold.api.compare import compare
    from fourfold.api.comparison import Comparison
    from fourfold.api.evaluate import evaluate
    from fourfold.api.evaluation import Evaluation
    from fourfold.api.scoring import scorer
    from fourfold.api.training import train_and_evaluate
    from fourfold.api.typed import from_counts, from_matrix
    from fourfold.messages import InputError
    from fourfold.results.estimate import Estimate
    from fourfold.results.table import Table
    from fourfold.thresholds.goals import Cost, Goal

__version__ = "0.1.0"
__all__ = [
    "Accumulator",
    "Comparison",
    "Cost",
    "Estimate",
    "Evaluation",
    "Goal",
    "InputError",
    "Table",
    "compare",
    "evaluate",
    "from_counts",
    "from_matrix",
    "scorer",
    "train_and_evaluate",
]

# Each name is loaded on first use, so that a program pays only for what it calls.
_HOMES = {
    "Accumulator": "api.accumulator",
    "Comparison": "api.comparison",
    "Cost": "thresholds.goals",
    "Estimate": "results.estimate",
    "Evaluation": "api.evaluation",
    "Goal": "thresholds.goals",
    "InputError": "messages",
    "Table": "results.table",
    "compare": "api.compare",
    "evaluate": "api.evaluate",
    "from_counts": "api.typed",
    "from_matrix": "api.typed",
    "scorer": "api.scoring",
    "train_and_evaluate": "api.training",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'fourfold' has no attribute {name!r}")
        found = globals()[name] = getattr(import_module(f"fourfold.{_HOMES[name]}"), name)
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
