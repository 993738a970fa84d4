"""Run every `bench_NAME.py` beside this file, or those named. Use a quiet machine."""

import compileall
import importlib
import os
import platform
import sys
from pathlib import Path

import harness
import numpy as np

import fourfold

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {os.cpu_count()} cores, {platform.machine()}")
    # An installed package is compiled, and the peers are. A checkout may not be.
    compileall.compile_dir(Path(fourfold.__file__).parent, quiet=1)
    every = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    for name in sys.argv[1:] or every:
        module = importlib.import_module(f"bench_{name}")
        print(f"\n{module.__doc__.splitlines()[0]}")
        module.main()
    print(f"\nMissed: {'; '.join(harness.missed)}" if harness.missed else "\nEvery target was met.")
