# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint docs bench install-check

demo: .venv/has-demo
	$(BIN)/snakemake

test: .venv/has-test
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/snakefmt --check Snakefile workflow

docs: .venv/has-test
	$(BIN)/python -m tools.keywords
	$(BIN)/python -m cw.experiment.reference > config/README.md

# One part: make bench ONLY="graphs corpus". See docs/performance.md.
bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

install-check:
	PYTHON=$(PYTHON) tests/install.sh

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
