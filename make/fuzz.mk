# `make fuzz` runs each fuzzer of tests/fuzz for FUZZ_SECONDS, under the address and undefined-behaviour sanitizers;
# `make fuzz-source` runs one. Inputs and findings stay in build/fuzz.

FUZZ_SECONDS ?= 1200
FUZZERS := source ir rows interpreter
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
# With so many edges, libFuzzer's entropic schedule takes three quarters of the time. Few changes at once keep a text valid.
FUZZ_OPTIONS := -dict=words -timeout=25 -rss_limit_mb=4096 -entropic=0 -mutate_depth=2

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)

fuzz: $(FUZZERS:%=fuzz-%)

fuzzers: $(BUILD)/clef
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang-14 OPTIMIZE='$(FUZZ_FLAGS)' $(FUZZERS:%=$(BUILD)/fuzz/fuzzer-%)
	python3 tests/fuzz/seeds.py $(BUILD)/fuzz $(BUILD)/clef

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	cd $(BUILD)/fuzz && ./fuzzer-$* $(FUZZ_OPTIONS) -max_total_time=$(FUZZ_SECONDS) $*-inputs

$(BUILD)/fuzzer-%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/obj/tests/fuzz/mutate.o $(BUILD)/internal.a
	$(call step,LINK) $(LINK) -fsanitize=fuzzer -o $@ $^ -lm -pthread
