import subprocess
import sys

import pytest


@pytest.mark.parametrize("name", ["core", "uncertainty", "outputs", "files"])
def test_acceptance_cases(shared, name):
    done = subprocess.run(
        [sys.executable, shared / "check.py", shared / f"cases/{name}.json"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
