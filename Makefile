PYTHON ?= python3
# "make test EXTRAS=dev,train,video" also runs the tests that need torch.
EXTRAS ?= dev
BIN := .venv/bin
comma := ,
TOOLS := .venv/.with-$(subst $(comma),-,$(EXTRAS))

.PHONY: demo test lint

demo: .venv/.installed
	$(BIN)/python examples/sample_paper.py demo/sample.pdf
	$(BIN)/psg summarize demo/sample.pdf -o demo -f pdf -f png -f json

test: $(TOOLS)
	$(BIN)/pytest -q

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

$(TOOLS): .venv/.installed
	$(BIN)/pip install -q -e ".[$(EXTRAS)]"
	touch $@
