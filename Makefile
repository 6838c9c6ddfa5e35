PYTHON ?= python3
BIN = .venv/bin

.PHONY: test lint bench picture

test: .venv/ready
	$(BIN)/python -m pytest

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench:
	$(PYTHON) benchmarks/run.py

picture: .venv/ready
	$(BIN)/python tests/picture.py

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable . --requirement requirements-dev.txt
	touch $@
