# `make demo` and `make test` set up what they need: system packages, then a virtual environment in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install

demo: install
	$(BIN)/corpus-forge build --recipe sample --out demo

test: .venv/nmt-installed
	@sh tools/system_packages.sh test
	$(BIN)/pytest -n auto

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed
	@sh tools/system_packages.sh

$(BIN)/uv:
	@sh tools/system_packages.sh
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -e .
	touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -e '.[dev]'
	touch $@

# pip first, since it honours a site's own source of torch wheels. Of torch, only what OpenNMT imports is compiled.
.venv/nmt-installed: .venv/dev-installed
	$(BIN)/pip install --quiet --no-compile $$(grep -o 'torch==[0-9.]*' pyproject.toml)
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e '.[nmt]'
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps OpenNMT-py==3.5.1
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -c 'import corpus_forge.nmt.launcher, onmt.bin.train, torch._dynamo'
	touch $@
