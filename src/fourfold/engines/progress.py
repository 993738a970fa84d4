"""A progress bar for long reads, on a terminal only."""

from __future__ import annotations

import sys
import time
from contextlib import ExitStack
from typing import Any

QUIET_SECONDS = 0.5


class Progress(ExitStack):
    """Call it with the share done. The bar appears once reading has taken a while, and is erased at the end."""

    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self._began = time.monotonic()
        self._on_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._bar: Any = None

    def __call__(self, share: float) -> None:
        self.share = share
        if self._bar is None and self._on_terminal and share < 1 and time.monotonic() - self._began >= QUIET_SECONDS:
            self._bar = self.enter_context(_bar())
            self._bar.add_task("", total=1)
        if self._bar is not None:
            self._bar.update(self._bar.task_ids[0], completed=share, refresh=True)


def _bar() -> Any:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
