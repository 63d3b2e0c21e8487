PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Tests and benchmarks get a screen of their own, large enough for every size that they try.
XVFB := $(if $(filter Linux,$(shell uname)),xvfb-run --auto-servernum --server-args="-screen 0 2560x1440x24")

.PHONY: run test lint bench translations screenshots qt-libraries test-tools

run: .venv/installed qt-libraries
	$(BIN)/python main.py $(ARGS)

test: .venv/installed-dev test-tools
	$(XVFB) $(BIN)/python -m pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev test-tools
	$(XVFB) $(BIN)/python benchmarks/run.py $(ARGS)

translations: .venv/installed-dev
	$(BIN)/python scripts/translations.py

screenshots: .venv/installed qt-libraries
	$(BIN)/gaussviz render -o docs/images/window.png
	$(BIN)/gaussviz render --example not-a-covariance -o docs/images/invalid.png

qt-libraries:
	@sh scripts/debian-packages.sh run

test-tools: qt-libraries
	@sh scripts/debian-packages.sh test

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "GaussViz needs Python 3.11 or later: set PYTHON to one.")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/debian-packages.sh venv
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	@touch $@
