PYTHON ?= python3
BIN := .venv/bin
# uv compiles nothing, so with this set, each of the tests' many processes would compile every library anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-bounds lint format bench system-packages browser

run: .venv/installed
	$(BIN)/sinir

# Browser tests spend much of their time waiting, hence three workers. In the files' own order, no long one comes last.
test:
	$(MAKE) --jobs 4 --output-sync lint browser test-bounds
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(PYTEST_FLAGS)

test-bounds: .venv/dev-installed
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -n 2 -q tests/network tests/project/test_examples.py -k "not goal" $(PYTEST_FLAGS)

lint: .venv/dev-installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

format: .venv/dev-installed node_modules/installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	node_modules/.bin/biome check --write

bench: .venv/peers-installed
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python -m tests.bench $(BENCH)

# A peer that cannot be installed is reported as absent.
# somoclu's build imports numpy without declaring it, and silently leaves out its core if it finds nvcc.
.venv/peers-installed: .venv/dev-installed | browser
	-$(BIN)/pip install --quiet --editable ".[bench]"
	-CUDAHOME=none $(BIN)/pip install --quiet --no-build-isolation somoclu
	command -v R >/dev/null || apt-get install -qqy --no-install-recommends r-cran-kohonen r-cran-class r-cran-nnet || true
	touch $@

has-browser = command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome
unless = $(shell { $(1); } >/dev/null 2>&1 || echo $(2))
MISSING = $(strip \
	$(call unless,command -v chromium-headless-shell,chromium-headless-shell fonts-inter fonts-dejavu fonts-liberation) \
	$(call unless,/sbin/ldconfig -p | grep libfloatfann,libfann-dev) \
	$(call unless,command -v initdb || ls /usr/lib/postgresql/*/bin/initdb,postgresql) \
	$(call unless,command -v redis-server,redis-server) \
	$(call unless,command -v nginx || ls /usr/sbin/nginx,nginx-light))

# Installs only where that needs no password: as root, on Debian or one of its kin. Tests skip what is still missing.
system-packages:
	@if [ -n "$(MISSING)" ] && [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends $(MISSING); fi

browser: system-packages .venv/dev-installed
	@{ $(has-browser); } >/dev/null || $(BIN)/playwright install chromium

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml package.json setup.py static/controls/icons.js | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

# uv takes a third of pip's time, but does not read pip's settings, such as a mirror.
.venv/dev-installed: pyproject.toml package.json setup.py static/controls/icons.js | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python .venv --editable ".[dev]" || $(BIN)/pip install --quiet --editable ".[dev]"
	touch .venv/installed $@

node_modules/installed: package.json
	npm install --ignore-scripts --no-audit --no-fund
	touch $@
