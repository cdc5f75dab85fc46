# uv is installed into .tools if the machine has none.
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --no-sync

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile

run: $(UV) ## Turn the three sample files into a report, in out/
	$(UV) sync --locked --inexact --no-dev
	@mkdir -p out
	$(RUN) surefoot run $(addprefix -a ,$(wildcard examples/materials/*)) --workspace out --choose 1

install: $(UV) ## Install everything into .venv
	$(UV) sync --locked --all-extras

lint: install ## Check style, types and imports
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) basedpyright
	$(RUN) lint-imports --no-logo

test: lint ## Lint, then run every test
	$(RUN) pytest -n 2

format: install ## Fix what ruff can
	$(RUN) ruff check --fix .
	$(RUN) ruff format .

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

.PHONY: help run install lint test format
