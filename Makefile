PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
xvfb = $(if $(filter Linux,$(shell uname)),xvfb-run --auto-servernum --server-args="-screen 0 $(1)x24 -noreset")
# The app's checks read the whole screen many times a second, so theirs is small.
SMALL_XVFB := $(call xvfb,1366x768)

.PHONY: run test wander lint bench translations screenshots qt-libraries test-tools
.PHONY: app check-app check-package bench-app app-test-tools

run: .venv/installed qt-libraries
	$(BIN)/python main.py $(ARGS)

test: .venv/installed-dev test-tools
	$(BIN)/python -m pytest $(or $(ARGS),--numprocesses=logical --maxprocesses=4 --dist=worksteal)

wander:
	WANDER_STEPS=20000 $(MAKE) test ARGS="tests/window/test_any_order.py --capture=no"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev test-tools
	$(call xvfb,3840x2160) $(BIN)/python benchmarks/run.py $(ARGS)

app: .venv/installed-app qt-libraries
	@sh scripts/debian-packages.sh app
	$(BIN)/python packaging/build.py

check-app: .venv/installed app-test-tools
	$(SMALL_XVFB) $(BIN)/python packaging/smoke_test.py

check-package: .venv/installed app-test-tools
	$(BIN)/python packaging/check_package.py

bench-app: .venv/installed app-test-tools
	$(SMALL_XVFB) $(BIN)/python packaging/first_frame.py

translations: .venv/installed-dev
	$(BIN)/python scripts/translations.py

screenshots: .venv/installed qt-libraries
	$(BIN)/gaussviz render -o docs/images/window.png
	$(BIN)/gaussviz render --example not-a-covariance -o docs/images/invalid.png
	$(BIN)/gaussviz render --topic condition -o docs/images/condition.png
	$(BIN)/gaussviz render --example three-clouds -o docs/images/three-clouds.png
	$(BIN)/gaussviz render --example penguins -o docs/images/penguins.png
	$(BIN)/gaussviz render --example iris --topic mixture -o docs/images/mixture.png
	$(BIN)/gaussviz render --example ellipsoid -o docs/images/ellipsoid.png
	$(BIN)/gaussviz render --example iris-4d -o docs/images/pairs.png
	$(BIN)/gaussviz render --lang zh_CN -o docs/images/window-zh.png
	$(BIN)/gaussviz render --present -o docs/images/presenting.png
	$(BIN)/gaussviz render --lesson axes --step 7 -o docs/images/lesson.png

qt-libraries:
	@sh scripts/debian-packages.sh run

test-tools: qt-libraries
	@sh scripts/debian-packages.sh test

app-test-tools: test-tools
	@sh scripts/debian-packages.sh app-test

.venv/installed: pyproject.toml constraints.txt
	@command -v $(PYTHON) >/dev/null || sh scripts/debian-packages.sh venv
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "GaussViz needs Python 3.14 or later: set PYTHON to one.")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/debian-packages.sh venv
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	@touch $@

.venv/installed-app: .venv/installed
	$(INSTALL) --editable '.[app]'
	@touch $@
