PYTHON ?= python3
BIN = .venv/bin
# Without cached bytecode, each process that a test starts would compile the package again.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --numprocesses auto --dist loadgroup

.PHONY: test quick pages installs packages windows lint bench picture

test: .venv/ready
	$(PYTEST)

quick: .venv/ready
	$(PYTEST) tests/unit pickorder

pages: .venv/ready node_modules/ready
	$(PYTEST) tests/pages

installs: .venv/ready
	$(PYTEST) tests/install

packages: .venv/ready
	$(BIN)/python -m pip install --quiet 'problemtools>=1.20260907'
	$(PYTEST) tests/install/verify_packages.py

windows: .venv/ready
	tests/install/windows/under_wine.sh $(BIN)/python

lint: .venv/ready node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --exclude samplers
	node_modules/.bin/eslint --max-warnings 0

bench:
	$(PYTHON) benchmarks/run.py

picture: .venv/ready
	PYTHONPATH=tests $(BIN)/python tests/pages/picture.py

.venv/ready: pyproject.toml setup.py pickorder/reading/_digits.c requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable . --requirement requirements-dev.txt
	touch $@

node_modules/ready: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
	touch $@
