# uv is installed into .tools if the machine has none.
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --no-sync
NPM_PROJECTS := $(patsubst %/package.json,%,$(wildcard */package.json))

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile

run: $(UV) ## Turn the three sample files into a report, in out/
	$(UV) sync --locked --inexact --no-dev
	@mkdir -p out
	$(RUN) surefoot run $(addprefix -a ,$(wildcard examples/materials/*)) --workspace out --choose 1

install: $(UV) $(NPM_PROJECTS:%=%/node_modules) ## Install everything, and build the web app
	$(UV) sync --locked --all-extras
	for project in $(NPM_PROJECTS); do npm run --silent --prefix $$project build || exit; done

lint: install ## Check style, types and imports
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) basedpyright
	$(RUN) lint-imports --no-logo
	for project in $(NPM_PROJECTS); do npm run --silent --prefix $$project --if-present lint || exit; done

test: lint ## Lint, then run every test
	$(RUN) pytest -n 2

format: $(UV) ## Fix what ruff can
	$(UV) run ruff check --fix .
	$(UV) run ruff format .

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

%/node_modules: %/package-lock.json
	npm ci --prefix $* --no-audit --no-fund
	@touch $@

.PHONY: help run install lint test format
