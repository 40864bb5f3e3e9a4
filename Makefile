PYTHON ?= python3
VENV ?= .venv
SUBMISSIONS ?= $(or $(wildcard $(dir $(RUBRIC))sample_class),fixtures/sample_class)
OUT ?= out

# Values reach the shell as variables, so spaces and quotes in a path stay part of it.
export SUBMISSIONS OUT DATA RUBRIC JOBS GRADEBOOK REPOS ADD FROM PORT AGAINST
# Recompiling the grader at every start would cost a quarter of a second.
unexport PYTHONDONTWRITEBYTECODE

RUN = "$(VENV)/bin/python"
INPUTS = $${DATA:+--data "$$DATA"} $${RUBRIC:+--rubric "$$RUBRIC"}

.PHONY: grade mark merge rescale handback test test-all gradescope student verify handout bench lint lock windows pythons

grade: $(VENV)/ready
	@$(RUN) -m autograder grade "$${ADD:-$$SUBMISSIONS}" $${ADD:+--add} --out "$$OUT" $(INPUTS) \
		$${JOBS:+--jobs "$$JOBS"} $${GRADEBOOK:+--gradebook "$$GRADEBOOK"} $${REPOS:+--repos "$$REPOS"}

mark: $(VENV)/ready
	@$(RUN) -m autograder mark --out "$$OUT" $${PORT:+--port "$$PORT"}

merge: $(VENV)/ready
	@$(RUN) -m autograder merge "$${FROM:?Name their manual.csv or folder with FROM=}" --out "$$OUT"

rescale: $(VENV)/ready
	@$(RUN) -m autograder rescale --out "$$OUT"

handback: $(VENV)/ready
	@$(RUN) -m autograder handback --out "$$OUT"

test: $(VENV)/tests-ready
	$(RUN) -m pytest -n auto --dist loadgroup -m "not slow"

test-all: $(VENV)/tests-ready $(VENV)/browser-ready
	$(RUN) -m pytest -n auto --dist loadgroup $(ONLY)

windows: $(VENV)/tests-ready
	.ci/windows $(RUN) -m pytest tests/kit/on_windows.py $(ONLY)

pythons: $(VENV)/tests-ready
	$(RUN) -m pytest tests/kit/on_each_python.py $(ONLY)

gradescope student verify handout: $(VENV)/ready
	@$(RUN) -m autograder $@ $(INPUTS)

bench: $(VENV)/ready
	@$(RUN) -m autograder bench $(INPUTS) $${AGAINST:+--against "$$AGAINST"}

lint: $(VENV)/linters-ready
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy
	"$(VENV)/bin/lint-imports" --no-cache

LOCK = uv pip compile --quiet --universal --python-version 3.10 --no-header --no-annotate
# Only staff's own computers use these, so Gradescope's image goes without them.
NOT_ON_GRADESCOPE = certifi requests msgpack flask waitress
lock:
	$(LOCK) pyproject.toml -o requirements.lock
	printf '%s\n' $(NOT_ON_GRADESCOPE) | $(LOCK) pyproject.toml --excludes - \
		-c requirements.lock --generate-hashes -o autograder/gradescope/requirements.lock
	$(subst --universal,--python-platform windows,$(LOCK)) --group kit -c requirements.lock \
		--generate-hashes -o autograder/kit/packing/requirements.lock
	$(LOCK) --group lint -c requirements.lock -o .ci/linters.lock
	$(LOCK) --group test -c requirements.lock -o .ci/tests.lock
	$(LOCK) --group browser -c requirements.lock -o .ci/browser.lock

# The marker is written last, so an interrupted set-up is simply done again.
$(VENV)/ready: requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and \
		"Python 3.10 or later is needed. Name one, as in: make grade PYTHON=python3.12")'
	@echo "Installing the grader's packages into $(VENV) (once)" >&2
	@$(PYTHON) -m venv "$(VENV)"
	@$(RUN) -m pip install --quiet --disable-pip-version-check --no-user -r requirements.lock
	@touch "$@"

$(VENV)/%-ready: $(VENV)/ready .ci/%.lock
	@$(RUN) -m pip install --quiet --disable-pip-version-check --no-user -r .ci/$*.lock
	@touch "$@"
