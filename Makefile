# Every target sets up what it needs in .venv. Choose another Python with `make PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
KERNEL := $(wildcard kernel/*.cpp kernel/*.hpp)

# Installs the extra named by $(1), as pyproject.toml lists it, without rebuilding the kernel.
extra = $(BIN)/python -c "import tomllib; \
	project = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
	print(*project['optional-dependencies']['$(1)'], sep='\n')" > .venv/$(1).txt \
	&& $(PIP) -r .venv/$(1).txt

.PHONY: all run test lint format sanitize bench

all: .venv/built

run: .venv/built
	@$(BIN)/tilefit solve 10x6
	@$(BIN)/tilefit count 10x6

test: .venv/built .venv/extra-test
	$(BIN)/python -m pytest

lint: .venv/built .venv/extra-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/clang-format --dry-run --Werror $(KERNEL)

format: .venv/extra-lint
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/clang-format -i $(KERNEL)

# -S keeps the ordinary build out of reach. Python itself is not built with the sanitizers, so their
# runtime is preloaded, and what Python leaves at exit is not reported as a leak.
sanitize: .venv/built .venv/extra-test
	$(PIP) . --no-deps --upgrade --target build/sanitized -Ccmake.define.TILEFIT_SANITIZE=ON
	PYTHONPATH=build/sanitized:$$(echo .venv/lib/python*/site-packages) ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	$(BIN)/python -S -m pytest -m kernel --capture=sys

bench: .venv/built .venv/extra-bench
	$(BIN)/python -m bench $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tilefit needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv
	$(PIP) 'pip>=23.1'

.venv/built: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/python
	@echo "Building tilefit; this takes about a minute."
	$(PIP) --editable .
	@touch $@

.venv/extra-%: pyproject.toml | $(BIN)/python
	@$(call extra,$*)
	@touch $@
