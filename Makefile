# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench bench-large simulate docs

demo: .venv/.installed
	$(BIN)/fourfold demo

test: .venv/.installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-bench
	$(BIN)/python benchmarks/run.py $(ONLY)

bench-large: .venv/.installed-bench
	$(BIN)/python benchmarks/large.py

# The simulations fill the cores with processes, which BLAS threads would only slow.
simulate: .venv/.installed-dev
	for script in benchmarks/simulate_*.py; do OPENBLAS_NUM_THREADS=1 $(BIN)/python $$script || exit 1; done

docs: .venv/.installed-dev
	$(BIN)/python scripts/reference.py
	$(BIN)/python scripts/pictures.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
