PYTHON ?= python3
DEMO = .venv-demo/bin
DEV = .venv/bin

.PHONY: demo test live format

demo: .venv-demo/installed
	$(DEMO)/python -m tests.demo

test: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports
	$(DEV)/pytest

live: .venv/installed
	@test -n "$(QUIZMARK_LIVE_URL)" -a -n "$(QUIZMARK_LIVE_DIR)" || { echo "Set QUIZMARK_LIVE_URL" \
		"and QUIZMARK_LIVE_DIR to the address and folder of a Moodle for tests."; exit 1; }
	$(DEV)/pytest tests/contract -k "live or real_site" --capture=no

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
