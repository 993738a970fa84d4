from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

from fourfold.cli.app import build


@pytest.fixture
def two():
    """The truth and two correlated models' probabilities, of which the new is better."""
    random = np.random.default_rng(0)
    truth, shared = (random.random(240) < 0.35).astype(int), random.normal(size=240)
    old, new = (1 / (1 + np.exp(1.5 - skill * truth - shared - 0.6 * random.normal(size=240))) for skill in (1.3, 2.4))
    return SimpleNamespace(truth=truth, old=old, new=new, score={"old": old, "new": new}, random=random)


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command in an empty folder, after writing the files that are given by name."""
    monkeypatch.chdir(tmp_path)

    def run(*words, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text, "utf-8")
        return CliRunner().invoke(build(words[0]), list(words), catch_exceptions=False)

    return run
