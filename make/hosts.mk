# `make test-hosts` builds clef for AArch64 and as WebAssembly, and tests both beside this machine's own.
# `make compare-hosts` compares what the three make of many more sources, darktable's kernels among them.

AARCH64 := $(BUILD)/aarch64
AARCH64_CC := aarch64-linux-gnu-gcc
TEST_PACKAGES += $(if $(filter %aarch64 %-hosts,$(MAKECMDGOALS)),gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

# The paths are whole, since cases change their folder and empty their PATH.
QEMU_AARCH64 = $(shell command -v qemu-aarch64) -L /usr/aarch64-linux-gnu
CLEF_ON_AARCH64 = $(QEMU_AARCH64) $(abspath $(AARCH64))/clef
CLEF_ON_NODE = $(shell command -v node) $(abspath $(BUILD))/wasm/command.js
SAME_BYTES = python3 tests/hosts/same_bytes.py $(abspath $(BUILD))/clef '$(CLEF_ON_AARCH64)' '$(CLEF_ON_NODE)'

# The cases in which the interpreter meets the engine or the host, and the one that needs the most stack.
HOST_CASES := $(addprefix tests/runtime/,enqueue.cl ids.cl pipes.cl printf.cl spaces.cl sub-groups.cl images/kernels.cl) \
              $(addprefix tests/driver/run/,arguments.cl c-files.c c-library.c) tests/ir/interpreter/races.cl \
              tests/frontend/parser/nesting-limits.test
cases_on = NATIVE_CLEF=$(abspath $(BUILD))/clef OTHER_HOST='$(1)' LARGE_FRAMES=1 \
           python3 tests/run_cases.py --clef tests/hosts/stand-in.sh $(HOST_CASES)

.PHONY: aarch64 test-hosts test-aarch64 test-node compare-hosts

# AARCH64_OPTIMIZE=-O0 makes it quicker to build.
aarch64: | $(filter setup,$(MAKECMDGOALS))
	+$(QUIET)$(MAKE) CC=$(AARCH64_CC) BUILD=$(AARCH64) $(if $(AARCH64_OPTIMIZE),OPTIMIZE='$(AARCH64_OPTIMIZE)')

test-hosts: test-aarch64 test-node
	$(QUIET)$(SAME_BYTES)

test-aarch64: aarch64 $(BUILD)/clef
	$(QUIET)$(AARCH64_CC) -o $(AARCH64)/driver-test tests/hosts/driver.c
	$(QUIET)$(QEMU_AARCH64) $(AARCH64)/driver-test $(AARCH64)/libclef-opencl.so
	$(QUIET)$(call cases_on,$(CLEF_ON_AARCH64))

test-node: npm $(BUILD)/clef
	$(QUIET)node tests/hosts/in_memory.mjs $(BUILD)/wasm
	$(QUIET)bash tests/hosts/package.sh $(NPM_PACKAGE)
	$(QUIET)$(call cases_on,$(CLEF_ON_NODE))

compare-hosts: aarch64 wasm $(BUILD)/clef
	$(QUIET)$(SAME_BYTES) --darktable
