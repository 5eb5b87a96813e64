PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check wheel

play: .venv/ready-to-play
	@$(BIN)/everdelve

# Tests launch the game many times, and where Python may not write bytecode each would compile it anew.
test: .venv/ready-to-test
	$(BIN)/python -m compileall -q game
	$(BIN)/pytest -n auto

check: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/ready-to-test
	$(BIN)/python -m build --wheel

.venv/ready-to-play: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/ready-to-test: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch $@ .venv/ready-to-play
