# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint docs fit fuzz bench install-check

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
	$(BIN)/python -m tools.api
	$(BIN)/python -m cw.experiment.reference > config/README.md

# The default method's weights, from dev files in CW_DATA_DIR. See docs/method.md.
fit: .venv/has-bench
	$(BIN)/python -m tools.fit_weights

# One parser, for longer: make fuzz ONLY="tei --seconds 300".
fuzz: .venv/has-fuzz
	$(BIN)/python -m fuzz $(ONLY)

# One part: make bench ONLY="graphs corpus". See docs/performance.md.
bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

# With RESOLUTION=lowest-direct, on the lowest versions that pyproject.toml allows.
install-check: | $(BIN)/uv
	PYTHON=$(PYTHON) tests/install.sh

.venv/has-%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[$*]'
	touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
