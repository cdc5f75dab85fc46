# uv is installed into .tools if the machine has none.
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --no-sync
SUDO := $(shell [ $$(id -u) = 0 ] || echo sudo)
NPM_PROJECTS := $(patsubst %/package.json,%,$(wildcard */package.json))

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile

run: $(UV) ## Turn the three sample files into a report, in out/
	$(UV) sync --locked --inexact --no-dev
	@mkdir -p out
	$(RUN) surefoot run $(addprefix -a ,$(wildcard examples/materials/*)) --workspace out --choose 1

serve: install ## Open the web app
	$(RUN) surefoot serve

install: $(UV) $(NPM_PROJECTS:%=%/node_modules) ## Install everything, and build the web app
	$(UV) sync --locked --all-extras
	for project in $(NPM_PROJECTS); do npm run --silent --prefix $$project build || exit; done

lint: install ## Check style, types and imports
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) basedpyright
	$(RUN) lint-imports --no-logo
	for project in $(NPM_PROJECTS); do npm run --silent --prefix $$project --if-present lint || exit; done

chromium: install
	@$(RUN) python -c 'import surefoot.games.chromium as c; c.find_chromium()' 2>/dev/null || \
		{ $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends chromium; } || \
		{ echo 'The tests need Chromium or Chrome. Install one, or set SUREFOOT_CHROMIUM.'; exit 1; }

test: lint chromium ## Lint, then run every test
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

.PHONY: help run serve install lint chromium test format
