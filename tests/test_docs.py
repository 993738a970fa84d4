"""Run every example in the manual, a page at a time, and every example in a docstring."""

import doctest
import importlib
import os
import pkgutil
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import fourfold.api

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (fourfold (?:.*\\\n)*.*)", re.MULTILINE)
# The statuses of a failed and an inconclusive requirement are results, not errors.
VERDICTS = (1, 3)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {"__name__": "example"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        for command in COMMAND.findall(code) if language == "console" else ():
            done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
            allowed = (0, *VERDICTS) if "--require" in command else (0,)
            assert done.returncode in allowed and "Traceback" not in done.stderr, f"{command}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_docstring_examples_run():
    modules = [
        importlib.import_module(found.name) for found in pkgutil.walk_packages(fourfold.api.__path__, "fourfold.api.")
    ]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_reference_is_what_the_catalogue_gives():
    script, page = runpy.run_path(str(ROOT / "scripts" / "reference.py")), ROOT / "docs" / "reference.md"
    assert script["updated"](page.read_text("utf-8")) == page.read_text("utf-8"), "run `make docs`"
