PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal

# Some containers set this, and every command would then compile its source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint lint-browser site wheels pictures

run: .venv/.for-playing
	@$(BIN)/cardpit $(ARGS)

test: .venv/.for-developing
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/.for-developing
	$(PYTEST) -m slow $(ARGS)

lint: .venv/.for-developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-browser: .venv/.for-developing node_modules/.installed
	$(BIN)/python scripts/openapi.py node_modules/.cache/openapi.json
	npm run --silent check

site: .venv/.for-playing node_modules/.installed
	$(BIN)/python -m scripts.site site

wheels: .venv/.for-developing
	$(BIN)/python scripts/wheels.py

pictures: .venv/.for-developing
	$(BIN)/python -m scripts.pictures docs/pictures

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cardpit needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.for-playing: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Cardpit into .venv. This happens once, and takes about a minute."
	@$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

.venv/.for-developing: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --constraint constraints.txt --editable ".[dev]"
	@touch $@ .venv/.for-playing
