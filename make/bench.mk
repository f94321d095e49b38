# `make bench` sets clef beside Clang, TinyCC and an empty process. BENCH='--runs 9 small' passes flags to the script.

.PHONY: bench

bench: all $(BUILD)/bench/empty $(BUILD)/bench/throughput
	python3 bench/speed.py --build $(BUILD) $(BENCH)

$(BUILD)/bench/empty: $(BUILD)/obj/bench/empty.o
	@mkdir -p $(@D)
	$(LINK) $(STATIC) -o $@ $^

$(BUILD)/bench/throughput: $(BUILD)/obj/bench/throughput.o $(BUILD)/libclef.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lm
