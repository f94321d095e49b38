# `make test` runs the cmocka programs of tests/unit, then the cases of tests/ (or those under CASES=path).

UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %_test.c,$(wildcard tests/unit/*.c)))
# Saves each test program from optimising the whole compiler again.
ALREADY_OPTIMIZED := $(if $(findstring -flto,$(OPTIMIZE)),$(BUILD)/linked.o)

.PHONY: test unit-tests cases compare-parsers test-programs sanitized-programs sanitize

test: unit-tests cases

unit-tests: $(UNIT_TESTS)
	@status=0; for program in $^; do $$program || status=1; done; exit $$status

# A case that links with the library needs its sanitizers too.
cases: export SANITIZE = $(filter -fsanitize%,$(OPTIMIZE))
# The stack frames of an unoptimised or sanitized clef are several times as large, which tests of depth allow for.
cases: export LARGE_FRAMES = $(filter -O0 -fsanitize%,$(OPTIMIZE))
# The libraries are built only if a case looks for them, beside the program.
cases: $(if $(CASES),$(if $(shell grep -rls 'dirname %clef' $(CASES)),all,$(BUILD)/clef),all)
	$(QUIET)python3 tests/run_cases.py --clef $(BUILD)/clef $(CASES)

# Sets the rewritten parser beside Bison's own. A second program costs only one link where there is no link-time
# optimisation, so `make dev-test` and `make sanitize` do this, and the tuned `make test` does not.
test: $(if $(findstring -flto,$(OPTIMIZE))$(filter plain,$(PARSER)),,compare-parsers)

compare-parsers: $(BUILD)/clef $(BUILD)/plain/clef
	$(QUIET)python3 tests/frontend/parser/compare_parsers.py $^

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_HELPERS) $(ALREADY_OPTIMIZED) $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(call step,LINK) $(LINK) -o $@ $^ $(TEST_LINK_FLAGS) -lcmocka -lm -pthread

$(BUILD)/tests/library_test: TEST_LINK_FLAGS = -Wl,--wrap=malloc,--wrap=realloc,--wrap=free

THREADED_TESTS = $(BUILD)/thread/tests/library_test $(BUILD)/thread/tests/opencl_test

ADDRESS_MAKE = $(MAKE) BUILD=$(BUILD)/address STATIC= OPTIMIZE='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'
THREAD_MAKE = $(MAKE) BUILD=$(BUILD)/thread STATIC= OPTIMIZE='-O1 -g1 -fsanitize=thread'

test-programs: all $(UNIT_TESTS) $(BUILD)/plain/clef

sanitized-programs:
	+$(ADDRESS_MAKE) test-programs
	+$(THREAD_MAKE) $(THREADED_TESTS)

# The tests again under the address and undefined-behaviour sanitizers, and those with threads under ThreadSanitizer.
# A finding must not end a program with status 1, which a test may expect.
sanitize: export ASAN_OPTIONS = exitcode=99
sanitize: export UBSAN_OPTIONS = exitcode=99
# One test starts the pool again in a child of fork(), which ThreadSanitizer allows only when asked.
sanitize: export TSAN_OPTIONS = die_after_fork=0
sanitize: sanitized-programs
	+$(ADDRESS_MAKE) test
	@for program in $(THREADED_TESTS); do $$program || exit 1; done
