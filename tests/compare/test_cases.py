import subprocess
import sys


def test_acceptance_cases(shared):
    done = subprocess.run(
        [sys.executable, shared / "check.py", shared / "cases/compare.json"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
