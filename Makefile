PYTHON ?= python3
BIN := .venv/bin

.PHONY: book test refresh figures pdf lab bench setup

book: setup
	$(BIN)/python -m book._tools.build

# Each file stays in one worker, so that a notebook's cells share a kernel.
test: book
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	BOOK_SITE=_build/html $(BIN)/pytest --numprocesses 2 --dist loadfile

# CHAPTER=04 picks the notebooks whose file name starts with 04.
refresh: setup
	$(BIN)/python -m book._tools.refresh $(CHAPTER)

figures: setup
	$(BIN)/python -m book._tools.export $(CHAPTER)

pdf: setup
	$(BIN)/python -m book._tools.pdf

lab: setup
	$(BIN)/jupyter lab notebooks

bench: setup
	$(BIN)/python tests/benchmark.py

# .venv/pins.txt is a copy of the pins that were last installed in full.
setup:
	@test -x $(BIN)/pip || { \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The book needs Python 3.11 or later: try make PYTHON=python3.11")' \
	  && $(PYTHON) -m venv .venv; }
	@cmp -s requirements.txt .venv/pins.txt || { \
	  echo "Installing requirements.txt in .venv" \
	  && $(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt \
	  && { test -f .venv/pins.txt \
	       || $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps -e .; } \
	  && cp requirements.txt .venv/pins.txt; }
