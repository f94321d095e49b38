# libclef, static and shared. Both are made of one object, in which only the clef_ names are global.

VERSION := $(shell sed -n 's/^.define CLEF_VERSION "\(.*\)"/\1/p' include/clef.h)
SONAME := libclef.so.$(firstword $(subst ., ,$(VERSION)))
ENTRY_OBJECTS := $(filter $(BUILD)/obj/driver/api.o,$(LIBRARY_OBJECTS))
OBJCOPY ?= $(if $(IS_CROSS),$(shell $(CC) -print-prog-name=objcopy),objcopy)

# Has GCC finish link-time optimisation in a partial link, which Clang does unasked.
FINISH_LTO = $(if $(IS_OPTIMIZED),$(if $(IS_CLANG),,-flinker-output=nolto-rel))

all: $(BUILD)/libclef.a $(BUILD)/libclef.so

# GCC makes some static functions global, under names with a dot that it would give again in a later link.
$(BUILD)/linked.o: $(ENTRY_OBJECTS) $(BUILD)/internal.a
	$(call step,LINK) $(CC) $(filter-out -fsanitize%,$(OPTIMIZE)) $(CFLAGS) $(FINISH_LTO) -fPIC -nostdlib -r -o $@ $^
	$(QUIET)$(OBJCOPY) --wildcard --localize-symbol='*.*' $@

$(BUILD)/libclef.o: $(BUILD)/linked.o
	$(call step,OBJCOPY) $(OBJCOPY) --wildcard --keep-global-symbol='clef_*' $< $@

$(BUILD)/libclef.a: $(BUILD)/libclef.o
	@rm -f $@
	$(call step,AR) $(AR) rcs $@ $<

$(BUILD)/$(SONAME): $(BUILD)/libclef.o
	$(call step,LINK) $(LINK) -shared -Wl,-soname,$(SONAME) -o $@ $< -lm

$(BUILD)/libclef.so: $(BUILD)/$(SONAME)
	$(QUIET)ln -sf $(SONAME) $@
