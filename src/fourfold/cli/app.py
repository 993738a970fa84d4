"""The `fourfold` command."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from fourfold import __version__
from fourfold.cli import commands


def _print_version(asked: bool) -> None:
    if asked:
        print(f"fourfold {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Evaluate a classifier: how good it is, where its threshold should be, and how sure those numbers are.

    Start with `fourfold demo`. Exit status: 0 done or passed, 1 a requirement failed, 2 bad input, 3 inconclusive.
    """


def build(only: str | None = None) -> typer.Typer:
    """The application. Naming the subcommand that will run spares importing the others."""
    app = typer.Typer(
        no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown"
    )
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [only] if only in names else names:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe's default encoding may have no Hangul.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    build(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="fourfold")
