PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow lint models clean

run: .venv/.installed  ## Start the bot; without a token, open the chat in the terminal
	@$(BIN)/caicai run --or-chat

test: .venv/.installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "not slow"

test-slow: .venv/.installed-dev  ## The end-to-end checks that start and kill whole processes
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: .venv/.installed-dev  ## make models CORPORA=path
	$(BIN)/pip install --quiet -e ".[train-encoder]"
	$(BIN)/python -m training "$(CORPORA)"

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Caicai needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e ".[dev]"
	@touch $@ .venv/.installed

clean:
	rm -rf .venv
