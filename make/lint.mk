# `make format` lays the code out; `make lint` checks the layout, and runs clang-tidy and mypy.

# The test programs that the system's compiler builds are code too. The other C files in tests/ are input for clef.
TEST_PROGRAMS = $(call sources_in,tests/unit tests/fuzz tests/coverage,*.[ch]) tests/codegen/run_opencl.c \
                $(shell grep -rlE --include='*.[ch]' '^.include (<CL/|".*host\.h")' tests)
C_FILES = $(sort $(call sources_in,$(LIBRARY_DIRS) include tools runtime bench examples,*.[ch]) $(TEST_PROGRAMS))
OWN_C_FILES = $(filter-out frontend/headers/% bench/training/%,$(C_FILES))
PYTHON_FILES = $(call sources_in,tools bench,*.py)

.PHONY: format lint lint-layout lint-python

format:
	$(call step,FORMAT) clang-format-14 -i $(OWN_C_FILES)

lint: lint-layout lint-python

# Finding the files takes a moment, which other goals are spared. clang-tidy cannot read code that is only for ARM.
ifneq ($(filter lint,$(MAKECMDGOALS)),)
lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(filter-out examples/firmware/%,$(OWN_C_FILES))))
endif

lint-layout:
	$(call step,CHECK) clang-format-14 --dry-run --Werror $(OWN_C_FILES)

lint-python:
	$(call step,CHECK) mypy --strict --cache-dir=$(BUILD)/mypy $(PYTHON_FILES)

# A file is checked again only when it or one of its headers has changed.
$(BUILD)/tidy/%.ok: %.c .clang-tidy | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(call step,TIDY) clang-tidy-14 --quiet $< -- $(PREPROCESS) $(WARNINGS) -Wp,-dependency-file,$@.d,-MT,$@,-MP \
	    2> $@.log || { cat $@.log; exit 1; }
	@touch $@

-include $(call sources_in,$(BUILD)/tidy,*.d)
