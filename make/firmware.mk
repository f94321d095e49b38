# `make firmware` builds examples/firmware with this clef, and runs it under qemu-system-arm.

TEST_PACKAGES += gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm gdb-multiarch meson ninja-build

.PHONY: firmware

# A CC or CFLAGS that was given for building clef is not for the example.
firmware: MAKEOVERRIDES =
firmware: $(BUILD)/clef
	$(MAKE) -C examples/firmware run CLEF=$(abspath $<) OUT=$(abspath $(BUILD))/firmware
