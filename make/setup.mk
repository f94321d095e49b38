# `make setup` installs the Debian packages that building and testing need; beside `lint` or `bench`, theirs too.
# Other files in this folder add to the lists. A|B means A where Debian has it, and otherwise B.
# NAME-newest means the NAME-N with the highest number that Debian has.

BUILD_PACKAGES += gcc libc6-dev binutils re2c bison musl-tools
CC_PACKAGES += llvm-newest qemu-user gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-arm-linux-gnueabi \
               libc6-dev-armel-cross
TEST_PACKAGES += libcmocka-dev python3 llvm-14 llvm-14-tools clang-14 spirv-tools gdb ccache distcc cmake pkg-config
LINT_PACKAGES += clang-format-14 clang-tidy-14 mypy
FUZZ_PACKAGES += clang-14 libclang-rt-14-dev
BENCH_PACKAGES += clang-14 clang-22 tcc time

SETUP_PACKAGES = $(BUILD_PACKAGES) $(CC_PACKAGES) $(TEST_PACKAGES) \
                 $(if $(filter lint format,$(MAKECMDGOALS)),$(LINT_PACKAGES)) \
                 $(if $(filter bench,$(MAKECMDGOALS)),$(BENCH_PACKAGES)) \
                 $(if $(filter fuzz%,$(MAKECMDGOALS)),$(FUZZ_PACKAGES))

.PHONY: setup

setup:
	@sh tools/install_packages.sh $(foreach package,$(sort $(SETUP_PACKAGES)),'$(package)')

# Everything that is built or checked waits for these, so `make -j setup test` works too.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
$(BUILD)/tools/index_words $(GENERATED_SOURCES) $(GENERATED_HEADERS) lint-page lint-layout lint-python format dev dev-test: | setup
endif
