# `make run` builds the firmware and runs it in qemu. For another core:
#     make run CORE=-mcpu=cortex-m0 MACHINE=microbit OUT=m0

CLEF ?= clef
CORE ?= -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard
MACHINE ?= mps2-an386
OUT ?= out

CC = $(CLEF) --target=arm-none-eabi $(CORE)
CFLAGS = -Os -g -Wall -ffunction-sections -fdata-sections
LDFLAGS = -T board.ld -nostartfiles -specs=nano.specs -Wl,--gc-sections

$(OUT)/firmware.elf: $(OUT)/board.o $(OUT)/main.o $(OUT)/filter.o board.ld
	$(CC) $(LDFLAGS) $(filter %.o,$^) -o $@

$(OUT)/%.o: %.c board.h $(wildcard $(CLEF)) | $(OUT)
	$(CC) $(CFLAGS) -c $< -o $@

# -fdevice-library defines the builtins that are called, such as clamp().
$(OUT)/%.o: %.cl $(wildcard $(CLEF)) | $(OUT)
	$(CC) $(CFLAGS) -fdevice-library -c $< -o $@

$(OUT):
	mkdir -p $@

.PHONY: run
run: $(OUT)/firmware.elf
	qemu-system-arm -M $(MACHINE) -display none -serial none -monitor none -semihosting -kernel $<
