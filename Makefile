# `make` builds build/clef and the libraries. The other targets are in make/: setup, demo, test, sanitize, lint,
# format, bench, install, uninstall, dist and deb.
# While editing, `make OPTIMIZE='-O1 -g'` is quicker; BUILD=dir keeps such a build apart.

BUILD ?= build
OPTIMIZE ?= -O2 -flto=auto
STATIC ?= -static
PROFILE ?= $(BUILD)/profile
GEN := $(BUILD)/gen

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(WERROR)
PREPROCESS := -std=c17 -D_DEFAULT_SOURCE -iquote . -iquote $(GEN) -I include $(CPPFLAGS)
COMPILE_FLAGS = $(PREPROCESS) $(WARNINGS) $(OPTIMIZE) -fPIC -fvisibility=hidden $(CFLAGS) -MMD -MP
LINK_FLAGS = $(OPTIMIZE) $(CFLAGS) $(LDFLAGS)
LINK = $(CC) $(LINK_FLAGS)

LIBRARY_DIRS := support frontend sema codegen ir driver
sources_in = $(sort $(shell find $(wildcard $(1)) /dev/null -name '$(2)'))
LIBRARY_SOURCES := $(filter-out driver/cli/main.c,$(call sources_in,$(LIBRARY_DIRS),*.c))
SCANNERS := $(call sources_in,$(LIBRARY_DIRS),*.re)
GRAMMARS := $(subst cxx/rules.y,cxx/parser.y,$(call sources_in,$(LIBRARY_DIRS),*.y))
TABLES := $(wildcard builtins.def frontend/*.def sema/decl/*.def ir/*.def ir/*/*.def)
GENERATED_SOURCES := $(SCANNERS:%.re=$(GEN)/%.c) $(GRAMMARS:%.y=$(GEN)/%.c)
GENERATED_HEADERS := $(GRAMMARS:%.y=$(GEN)/%.h) $(TABLES:%.def=$(GEN)/%.index.h)
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o) $(GENERATED_SOURCES:$(GEN)/%.c=$(BUILD)/obj/%.o)

# $(call embed_files,HEADER,DECLARATION,FILES,PREFIX) writes a C table of {name, text}; the names lose their PREFIX.
# The texts get a section to themselves, since Linux maps the neighbours of each page that a run reads.
define embed_files
@mkdir -p $(@D)
@{ echo '#include "$(1)"'; count=0; rows=; \
   for file in $(3); do \
       count=$$((count + 1)); rows="$$rows{\"$${file#$(4)}\", text_$$count}, "; \
       echo "__attribute__((section(\".embedded\"))) static const char text_$$count[] ="; \
       sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; echo ';'; \
   done; \
   echo "const $(2)[] = {$$rows{0}};"; } > $@
endef

# $(call object_rules,FOLDER,COMMAND,FIRST) says how to fill a folder of objects, once FIRST has been made.
define object_rules
$(1)/%.o: %.c | $(GENERATED_HEADERS) $(3)
	@mkdir -p $$(@D)
	$(2) -c -o $$@ $$<

$(1)/%.o: $(GEN)/%.c | $(GENERATED_HEADERS) $(3)
	@mkdir -p $$(@D)
	$(2) -c -o $$@ $$<

-include $(call sources_in,$(1),*.d)
endef

.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
.PHONY: all clean

all: $(BUILD)/clef

# The program's rules come last, since the other files add to its objects.
include $(filter-out make/program.mk,$(sort $(wildcard make/*.mk))) make/program.mk

$(BUILD)/internal.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(eval $(call object_rules,$(BUILD)/obj,$$(CC) $$(COMPILE_FLAGS) $$(USE_PROFILE),$(TRAINED)))

$(GEN)/%.c: %.re
	@mkdir -p $(@D)
	re2c -W --no-generation-date -o $@ $<

$(GEN)/%.c $(GEN)/%.h: %.y
	@mkdir -p $(@D)
	bison -Wall -Werror --header=$(GEN)/$*.h -o $(GEN)/$*.c $<

ifeq ($(wildcard generated),)
$(GEN)/frontend/parser.c $(GEN)/frontend/parser.h &: frontend/parser.y tools/direct_parser.awk
	@mkdir -p $(@D)
	LC_ALL=C bison -Wall -Werror --report=state --report-file=$(@D)/parser.report --header=$(@D)/parser.h -o $(@D)/tables.c $<
	awk -v output=$(@D)/parser.c -f tools/direct_parser.awk $(@D)/parser.report $(@D)/tables.c > $(@D)/parser.c

$(GEN)/frontend/cxx/parser.c $(GEN)/frontend/cxx/parser.h &: tools/join_grammar.awk frontend/parser.y frontend/cxx/rules.y
	@mkdir -p $(@D)
	awk -f $^ > $(@D)/parser.y
	bison -Wall -Wno-precedence -Werror --header=$(@D)/parser.h -o $(@D)/parser.c $(@D)/parser.y
endif

$(GEN)/%.index.h: %.def $(BUILD)/tools/index_words
	@mkdir -p $(@D)
	$(BUILD)/tools/index_words < $< > $@

$(BUILD)/tools/%: tools/%.c support/hash.h support/word_index.h
	@mkdir -p $(@D)
	$(CC) $(PREPROCESS) $(WARNINGS) -O1 -o $@ $<

clean:
	rm -rf $(BUILD)
