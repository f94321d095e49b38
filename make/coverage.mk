# `make coverage` runs the tests, prints their line coverage, and fails if some row of diagnostics.def is never raised.

.PHONY: coverage

coverage: export RAISED_MESSAGES = $(abspath $(BUILD)/coverage/raised)
coverage:
	rm -f $(RAISED_MESSAGES) $(call sources_in,$(BUILD)/coverage,*.gcda)
	-$(MAKE) BUILD=$(BUILD)/coverage OPTIMIZE='-O1 --coverage' TRACE_MESSAGES=1 test
	python3 tests/coverage/report.py $(BUILD)/coverage

ifdef TRACE_MESSAGES
TRACED := $(BUILD)/clef $(BUILD)/plain/clef $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
TRACER := $(BUILD)/obj/tests/coverage/trace_messages.o
$(TRACED): | $(TRACER)
$(TRACED): private LDFLAGS += -Wl,--wrap=diag_report $(TRACER)
endif
