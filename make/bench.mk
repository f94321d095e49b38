# `make bench` sets clef beside Clang, TinyCC and an empty process. BENCH='--runs 9 small' passes flags to the script.

.PHONY: bench

bench: all $(BUILD)/bench/empty $(BUILD)/bench/throughput
	python3 bench/speed.py --build $(BUILD) $(BENCH)

# With the same C library as clef.
$(BUILD)/bench/empty: bench/empty.c | $(BUILD)/clef
	@mkdir -p $(@D)
	$(call step,CC) $(PROGRAM_CC) $(OPTIMIZE) $(STATIC) -o $@ $<

$(BUILD)/bench/throughput: $(BUILD)/obj/bench/throughput.o $(BUILD)/libclef.a
	@mkdir -p $(@D)
	$(call step,LINK) $(LINK) -o $@ $^ -lm
