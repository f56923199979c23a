# vfit needs Python 3.11 or later; name another interpreter with PYTHON=python3.12.
PYTHON ?= $(shell tools/choose-python.sh)
BIN := .venv/bin

.PHONY: setup demo dataset models combined check test test-packages test-setup lint lock docs

EXTRAS := cluster,dev,esbmc,learn,llm
PYTHON_PACKAGES := python3 python3-venv ca-certificates patch

setup:
	@tools/install-system.sh $(PYTHON_PACKAGES)
	@$(MAKE) --no-print-directory --silent .venv/installed-$(EXTRAS)
	@$(BIN)/python -m compileall -q vfit
	@PIP_CONSTRAINT=requirements.lock $(BIN)/python tools/install-programs.py

# compileall uses every core, which pip does not. Some files are for other versions of Python.
.venv/installed-%: pyproject.toml requirements.lock
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "vfit needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable '.[$*]'
	$(BIN)/python -m compileall -qq -j0 -x '/tests?/' .venv/lib || true
	touch $@

DEMO_BASES := $(addprefix bases/,arrays/ring_log.yml bitvectors/varint.yml loops/calendar_walk.yml)

# PyTorch can be a download of several GB, and the demo does without it.
demo: EXTRAS := esbmc
demo: setup
	$(BIN)/vfit generate $(DEMO_BASES) --out demo-tasks --max-per-type 1 --time-limit 10
	$(BIN)/vfit validate demo-tasks
	$(BIN)/vfit evaluate demo-tasks --out demo-report

# Another folder and seed give a private set: make dataset DATASET=../private SEED=4711
DATASET := fl-benchmarks
SEED := 0
EDITION := 3
# CBMC alone, and ample time, so that the tasks do not depend on the machine's speed.
DATASET_OPTIONS := --verifier cbmc --faults 2 --faults 3 --survivor-budget 0
SMALL_OPTIONS := --max-per-type 3 --time-limit 60
# No verifier proves the large bases in minutes, so it gets the least time.
LARGE_OPTIONS := --max-per-type 6 --time-limit 1 --evidence tested
# Another type would change which faults the tasks with several have.
FILE_TYPES := MFC MIA MIEB MIFS MLC MLPA MVAE MVAV MVIV WAEP WCON WEXP WOPR WPFV WPOS WREL WRET WSTR WTYP WVAR WVAV
TYPE_OPTIONS := $(addprefix --fault-type ,$(FILE_TYPES))
# Each project, with its number of tasks. A real bug got past the suite, so few tests may catch one.
PROJECTS := sift:130 crimp:150 larder:130 tansy:90 tally:50 almanac:50
# The further tasks in macros and tables.
DEFINITIONS := sift:6 crimp:8 larder:6 tansy:6
GENERATE = $(BIN)/vfit generate --out $(DATASET) --seed $(SEED) --prune
IN_PROJECT = $(GENERATE) bases/projects/$${each%:*} --max-tasks $${each\#*:} --max-failing 2

SMALL := $(filter-out large contest projects,$(notdir $(wildcard bases/*)))

# With an index, each project gets its side as it comes, so their order decides which are for testing.
# A fix counts only if it is proved, so the large bases are not searched for any.
dataset: test-setup
	for each in $(PROJECTS); do $(IN_PROJECT) --real-mix || exit; \
	  test -f $(DATASET)/manifest.json || $(BIN)/vfit index $(DATASET) || exit; done
	for each in $(DEFINITIONS); do $(IN_PROJECT) --definitions || exit; done
	$(GENERATE) $(DATASET_OPTIONS) $(TYPE_OPTIONS) $(SMALL_OPTIONS) $(addprefix bases/,$(SMALL))
	$(GENERATE) $(DATASET_OPTIONS) $(TYPE_OPTIONS) $(LARGE_OPTIONS) bases/large
	cp LICENSE $(DATASET)/LICENSE
	$(BIN)/vfit confirm $(DATASET) --verifier cbmc --verifier esbmc --time-limit 20
	$(BIN)/vfit index $(DATASET) --core --edition $(EDITION)
	$(BIN)/vfit find-fixes $(DATASET) --set $(DATASET)/sets/evidence-proved.set --verifier cbmc --time-limit 20
	$(BIN)/vfit validate $(DATASET)

TRAIN = $(BIN)/vfit train --repeats 0
MODELS := vfit/localize/models

# The shipped models, but for the two of projects, which also need real bugs (docs/learning.md).
models: combined
	$(TRAIN) $(DATASET)/sets/core-train.set --out $(MODELS)/learned.json
	$(TRAIN) $(DATASET)/sets/core-train.set --features extended --out $(MODELS)/learned-extended.json
	$(TRAIN) $(DATASET)/sets/train.set $(addprefix --category ,$(SMALL) large) --features text \
	  --out $(MODELS)/text.json

# The model of combined for single files. Its further tasks are in the style of programming contests.
combined: setup
	$(BIN)/vfit generate bases/contest --out contest-tasks $(TYPE_OPTIONS) --max-per-type 2 \
	  --oracle behaviour --evidence tested --verifier cbmc --time-limit 1 --survivor-budget 0
	$(TRAIN) $(DATASET)/sets/core-train.set contest-tasks --features combined --learner trees \
	  --out $(MODELS)/combined.json

# The tests that start no verifier and build no program.
UNIT_TESTS := $(addprefix tests/,evaluate localize sources spectra blind/test_blinding.py \
  pipeline/test_sharing.py syntax/test_specification.py syntax/test_truth.py verify/test_panel.py \
  tasks/test_base.py tasks/test_diff.py tasks/test_values.py)

check: lint
	$(BIN)/pytest --quiet $(UNIT_TESTS)

# apt works while pip does, and then the linters while CBMC is fetched.
test:
	@tools/install-system.sh $(PYTHON_PACKAGES)
	@$(MAKE) --no-print-directory --jobs 2 test-setup lint
	$(BIN)/pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder

test-setup: test-packages .venv/installed-$(EXTRAS)
	@$(MAKE) --no-print-directory setup

test-packages:
	@tools/install-system.sh chromium chromium-driver clang-tidy lcov cmake g++ libgtest-dev \
	  catch2 doctest-dev meson ninja-build autoconf automake poppler-utils \
	  libcmocka-dev check libcriterion-dev pkg-config \
	  $$(PYTHONPATH=. $(PYTHON) tools/install-programs.py --list)

lint: .venv/installed-$(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The command reference, from the help texts in vfit/cli/.
docs: .venv/installed-$(EXTRAS)
	page=$$($(BIN)/python tools/command_reference.py) && printf '%s\n' "$$page" > docs/commands.md

# Pins the newest versions that pyproject.toml allows. Which GPU libraries PyTorch needs is left to it.
lock:
	folder=$$(mktemp -d) && $(PYTHON) -m venv $$folder && $$folder/bin/pip install --quiet '.[$(EXTRAS),systemd]' \
	  && $$folder/bin/pip freeze --exclude vfit | sed -E '/^(cuda|nvidia|triton)/d; s/\+.*//' > requirements.lock; rm -rf $$folder
