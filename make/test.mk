# `make test` runs the cmocka programs of tests/unit, then the cases of tests/ (or those under CASES=path).

UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %_test.c,$(wildcard tests/unit/*.c)))

.PHONY: test unit-tests cases

test: unit-tests cases

unit-tests: $(UNIT_TESTS)
	@status=0; for program in $^; do $$program || status=1; done; exit $$status

cases: all
	python3 tests/run_cases.py --clef $(BUILD)/clef $(CASES)

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_HELPERS) $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka -lm -pthread
