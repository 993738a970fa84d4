"""Write any result in the format that a file's extension names.

An `Evaluation` can be written in every format. Another result offers a format by having its method: ``to_dict(voice)``,
``table()``, ``markdown(voice)``, ``html(voice)`` or ``figure(voice)``. Its ``input_paths`` are never overwritten.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fourfold.api.evaluation import Evaluation
from fourfold.messages import InputError, Voice
from fourfold.messages import writing as say
from fourfold.results.table import Table
from fourfold.views import spreadsheet
from fourfold.views.files import PathLike, replacing, writable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_METHODS = {
    ".html": "html",
    ".json": "to_dict",
    ".csv": "table",
    ".md": "markdown",
    ".png": "figure",
    ".svg": "figure",
    ".pdf": "figure",
}
_DOTS_PER_INCH = 200


def check_target(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a name with no known extension, a place that cannot be written, or one of the `inputs`."""
    if _extension(path) not in _METHODS:
        raise InputError(say.UNKNOWN_FORMAT(path=os.fspath(path), formats=list(_METHODS)))
    writable(path, inputs)


def save(result: Any, path: PathLike, voice: Voice) -> None:
    """Write `result` to `path`, whole or not at all."""
    forms: Any = _Forms(result, voice) if isinstance(result, Evaluation) else result
    check_target(path, getattr(forms, "input_paths", ()))
    extension = _extension(path)
    offered = [known for known, method in _METHODS.items() if hasattr(forms, method)]
    if extension not in offered:
        raise InputError(say.FORMAT_NOT_OFFERED(format=extension, formats=offered))
    with replacing(path) as temporary:
        _write(forms, extension, temporary, voice)


def _write(forms: Any, extension: str, path: Path, voice: Voice) -> None:
    if extension == ".csv":
        spreadsheet.write_csv(forms.table(), path)
        return
    made = getattr(forms, _METHODS[extension])(voice)
    if _METHODS[extension] == "figure":
        made.savefig(path, format=extension[1:], dpi=_DOTS_PER_INCH)
        return
    if extension == ".json":
        made = json.dumps(made, allow_nan=False, ensure_ascii=False, indent=2) + "\n"
    path.write_text(made, encoding="utf-8", errors="backslashreplace", newline="\n")


def _extension(path: PathLike) -> str:
    return Path(path).suffix.lower()


@dataclass(frozen=True, slots=True)
class _Forms:
    """An evaluation with the methods that `save` looks for. Each loads its own libraries."""

    evaluation: Evaluation
    voice: Voice

    @property
    def input_paths(self) -> tuple[Path, ...]:
        return self.evaluation.reading.paths

    def to_dict(self, voice: Voice) -> dict[str, Any]:
        return self.evaluation.to_dict(voice)

    def table(self) -> Table:
        return spreadsheet.evaluation_table(self.evaluation.report(nearby=False), self.voice)

    def markdown(self, voice: Voice) -> str:
        from fourfold.views.document import evaluation_markdown

        return evaluation_markdown(self.evaluation.report(), voice)

    def html(self, voice: Voice) -> str:
        from fourfold.api.page import report_html

        return report_html(self.evaluation, voice)

    def figure(self, voice: Voice) -> Figure:
        from fourfold.views.charts.style import new_figure

        return self.evaluation.plot.overview(figure=new_figure(), lang=voice.lang)
