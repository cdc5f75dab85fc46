# uv is installed into .tools if the machine has none.
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --no-sync
SUDO := $(shell [ $$(id -u) = 0 ] || echo sudo)
apt = { $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends $(1); } || \
	{ echo 'The tests need $(1). Install it, and run this again.'; exit 1; }
NPM_PROJECTS := $(patsubst %/package.json,%,$(wildcard */package.json))

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-13s %s\n", $$1, $$2}' Makefile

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

programs: install
	@$(RUN) python -c 'import surefoot.games.chromium as c; c.find_chromium()' 2>/dev/null || $(call apt,chromium)
	@$(RUN) python tests/postgres.py || $(call apt,postgresql)
	@command -v bwrap >/dev/null || $(call apt,bubblewrap)
	@command -v go >/dev/null || $(call apt,golang-go)
	@command -v cargo >/dev/null || { echo 'The tests need cargo 1.63 or newer. Install Rust, and run this again.'; exit 1; }
	@command -v soffice >/dev/null || $(call apt,libreoffice-writer libreoffice-impress libreoffice-calc)

# Three at once on two cores, as many tests wait.
test: lint programs ## Lint, then run every test
	$(RUN) pytest -n 3

test-install: programs ## Install the last commit from a git URL and an sdist, and run each job
	INSTALL_FROM="git sdist" $(RUN) pytest tests/test_install.py

test-proxy: install ## Install the LiteLLM proxy, and run jobs through it
	$(UV) venv --quiet --allow-existing .tools/litellm
	$(UV) pip install --quiet --python .tools/litellm 'litellm[proxy]==1.108.22'
	unshare --net --map-root-user sh -c 'ip link set lo up && .venv/bin/pytest tests/models/litellm_proxy.py'

bench: programs ## Compare with the peers, and write docs/performance.md
	$(RUN) python bench/compare/run.py

soak: programs ## Kill and freeze workers under 500 conversations; time takeover and throughput
	$(RUN) python bench/workers.py

surface: install ## Record the public surface, after adding to it
	$(RUN) python tests/surface.py

format: $(UV) ## Fix what ruff can
	$(UV) run ruff check --fix .
	$(UV) run ruff format .

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

%/node_modules: %/package-lock.json
	npm ci --prefix $* --no-audit --no-fund
	@touch $@

.PHONY: help run serve install lint programs test test-install test-proxy bench soak surface format
