PYTHON ?= python3
DEMO = .venv-demo/bin
DEV = .venv/bin
AXE = .venv/node_modules/axe-core

.PHONY: demo test browser drill bench live format

demo: .venv-demo/installed
	$(DEMO)/python -m tests.demo

test: .venv/installed $(AXE)
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports
	QUIZMARK_LIVE_URL= $(DEV)/pytest --numprocesses 3

browser: .venv/installed $(AXE)
	$(DEV)/pytest tests/browser

drill: .venv/installed
	$(DEV)/python -m tests.drill $(OPTIONS)

bench: .venv/installed
	$(DEV)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(DEV)/python -m benchmarks.speed $(if $(DATA),--data $(DATA)) $(PARTS)

live: .venv/installed $(AXE)
	@test -n "$(QUIZMARK_LIVE_URL)" -a -n "$(QUIZMARK_LIVE_DIR)" || { echo "Set QUIZMARK_LIVE_URL" \
		"and QUIZMARK_LIVE_DIR to the address and folder of a Moodle for tests."; exit 1; }
	$(DEV)/pytest tests/contract tests/browser -k "live or real_site" --capture=no

format: .venv/installed
	$(DEV)/ruff check --fix-only .
	$(DEV)/ruff format .

.venv-demo/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-demo
	$(DEMO)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(DEV)/pip install --quiet --constraint constraints.txt --editable '.[train,dev]'
	touch $@

# Without npm the browser's tests are skipped, and say so.
$(AXE): | .venv/installed
	-npm install --silent --no-save --ignore-scripts --prefix .venv axe-core@4.14.1
