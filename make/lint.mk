# `make format` lays the code out; `make lint` checks the layout, and runs clang-tidy and mypy.

C_FILES = $(call sources_in,$(LIBRARY_DIRS) include tools runtime bench examples tests/unit tests/fuzz tests/coverage,*.[ch])
OWN_C_FILES = $(filter-out frontend/headers/% bench/training/%,$(C_FILES))
PYTHON_FILES = $(call sources_in,tools bench,*.py)
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(OWN_C_FILES)))

.PHONY: format lint

format:
	clang-format-14 -i $(OWN_C_FILES)

lint: $(TIDY_STAMPS)
	clang-format-14 --dry-run --Werror $(OWN_C_FILES)
	$(if $(PYTHON_FILES),mypy --strict --cache-dir=$(BUILD)/mypy $(PYTHON_FILES))

$(BUILD)/tidy/%.ok: %.c .clang-tidy | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@clang-tidy-14 --quiet $< -- $(PREPROCESS) $(WARNINGS) 2> $@.log || { cat $@.log; exit 1; }
	@touch $@
