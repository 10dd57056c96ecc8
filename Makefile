PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint bench fuzz

demo: .venv/installed
	$(BIN)/grader demo

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python benchmarks/run.py

fuzz: .venv/installed-dev
	$(BIN)/python -m tests.fuzz 600

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet -e '.[$*]'
	touch $@
