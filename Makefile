PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench reference animation

run: .venv/.run
	@$(BIN)/stattutor

test: .venv/.test
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/stattutor check

bench: .venv/.bench
	$(BIN)/python -m benchmarks

reference animation: .venv/.test
	$(BIN)/python -m scripts.$@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q engine tui
	@touch $@

.venv/.test .venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	$(BIN)/python -m compileall -q engine tui
	@touch $@ .venv/.run
