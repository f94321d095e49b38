# The program, and what makes the optimised one quick: a static link, musl, and a profile.

IS_OPTIMIZED := $(filter -flto%,$(OPTIMIZE))
IS_CLANG := $(findstring clang,$(shell $(CC) --version 2> /dev/null))
program_objects = $(patsubst $(BUILD)/obj/%,$(1)/%,$(BUILD)/obj/driver/cli/main.o $(LIBRARY_OBJECTS))

# The dynamic loader takes longer than a small kernel does. So does glibc's own start-up, and it doubles the size: musl
# is used where it is installed or about to be, unless a compiler has been named.
HAS_MUSL := $(filter setup,$(MAKECMDGOALS))$(shell command -v musl-gcc)
MUSL := $(and $(STATIC),$(IS_OPTIMIZED),$(filter default,$(origin CC)),$(HAS_MUSL),musl-gcc -fno-asynchronous-unwind-tables)
PROGRAM_CC := $(or $(MUSL),$(CC))

ifneq ($(and $(IS_OPTIMIZED),$(if $(IS_CLANG),,gcc),$(PROFILE)),)
TRAINED := $(PROFILE)/trained
# GCC finds an object's counts by this name. Counts that no longer fit their function are ignored.
PROFILE_NAME = -dumpdir $(PROFILE)/ -dumpbase $(subst /,-,$*)
# A profile turns on the passes that copy code. A run is over before the processor has learnt the copies' branches.
FEW_COPIES := -fno-unroll-loops -fno-peel-loops -fno-split-loops -fno-unswitch-loops -fno-tracer -fno-ipa-cp-clone \
	-fno-tree-loop-vectorize -fno-tree-loop-distribute-patterns -fno-predictive-commoning
# Only the last thousandth of what ran counts as cold, and is optimised for size.
PROFILE_TUNING := $(FEW_COPIES) --param hot-bb-count-ws-permille=999
USE_PROFILE = $(PROFILE_NAME) -fprofile-use -fprofile-correction -Wno-missing-profile -Wno-coverage-mismatch \
	$(PROFILE_TUNING)

# Made once, so that an edit does not start it all again.
$(TRAINED): | $(GENERATED_HEADERS) $(GENERATED_SOURCES)
	$(MAKE) $(PROFILE)/clef
	rm -f $(PROFILE)/*.gcda
	sh bench/training/run.sh $(PROFILE)/clef $(GEN) $(PROFILE)/output
	@touch $@

$(eval $(call object_rules,$(PROFILE),$(PROGRAM_CC) $$(COMPILE_FLAGS) $$(PROFILE_NAME) -fno-lto -fprofile-generate))
$(PROFILE)/clef: $(call program_objects,$(PROFILE))
	$(PROGRAM_CC) $(LINK_FLAGS) $(STATIC) -fprofile-generate -o $@ $^ -lm -pthread
endif

# Each segment of the file costs a mapping, and musl does not protect relocated data in any case.
FEW_SEGMENTS := $(and $(MUSL),-z noseparate-code -z norelro)

# The linker writes piecemeal, so Linux caches its output in small pages. A copy made in one piece starts a tenth sooner.
ifeq ($(MUSL),)
$(BUILD)/clef: $(BUILD)/obj/driver/cli/main.o $(BUILD)/internal.a
else
$(eval $(call object_rules,$(BUILD)/musl,$(MUSL) $$(COMPILE_FLAGS) -fno-pic $$(USE_PROFILE),$(TRAINED)))
$(BUILD)/clef: $(call program_objects,$(BUILD)/musl)
endif
	$(PROGRAM_CC) $(LINK_FLAGS) $(PROFILE_TUNING) $(STATIC) $(FEW_SEGMENTS) -o $@.linked $^ -lm -pthread
	rm -f $@ && dd if=$@.linked of=$@ bs=2M status=none && chmod +x $@
