# The sources that the build writes: scanners, parsers, and the indexes of the .def tables.

GRAMMAR_INPUTS := $(call sources_in,$(LIBRARY_DIRS),*.y) tools/direct_parser.awk tools/join_grammar.awk
FROM_RE2C := $(SCANNERS:.re=.c)
FROM_BISON := $(GRAMMARS:.y=.c) $(GRAMMARS:.y=.h) $(PARSER_plain).c

# The source archive has these files ready in generated/, with the checksums of what each tool made them from.
# $(call is_shipped,TOOL) is true while those still hold. After an edit the tool is run, as it is in a clone.
is_shipped = $(and $(wildcard generated/$(1).sha256),$(shell sha256sum --check --status generated/$(1).sha256 && echo yes))

# $(call copy_shipped,FILES,INPUTS) copies again when an input changes, since an edit may have been undone.
define copy_shipped
$(addprefix $(GEN)/,$(1)): $(GEN)/%: generated/% $(2)
	$$(call step,COPY) install -D -m 644 $$< $$@
endef

ifneq ($(call is_shipped,re2c),)
$(eval $(call copy_shipped,$(FROM_RE2C),$(SCANNERS)))
else
$(GEN)/%.c: %.re
	@mkdir -p $(@D)
	$(call step,RE2C) re2c -W --no-generation-date -o $@ $<
endif

ifneq ($(call is_shipped,bison),)
$(eval $(call copy_shipped,$(FROM_BISON),$(GRAMMAR_INPUTS)))
else
$(GEN)/%.c $(GEN)/%.h: %.y
	@mkdir -p $(@D)
	$(call step,BISON) bison -Wall -Werror --header=$(GEN)/$*.h -o $(GEN)/$*.c $<

$(addprefix $(GEN)/frontend/,parser.c plain_parser.c parser.h) &: frontend/parser.y tools/direct_parser.awk
	@mkdir -p $(@D)
	$(call step,BISON) LC_ALL=C bison -Wall -Werror --report=state --report-file=$(@D)/parser.report \
	    --header=$(@D)/parser.h -o $(@D)/plain_parser.c $<
	$(QUIET)awk -v output=$(@D)/parser.c -f tools/direct_parser.awk $(@D)/parser.report $(@D)/plain_parser.c > $(@D)/parser.c

$(GEN)/frontend/cxx/parser.c $(GEN)/frontend/cxx/parser.h &: tools/join_grammar.awk frontend/parser.y frontend/cxx/rules.y
	@mkdir -p $(@D)
	$(QUIET)awk -f $(filter %.awk %.y,$^) > $(@D)/parser.y
	$(call step,BISON) bison -Wall -Wno-precedence -Werror --header=$(@D)/parser.h -o $(@D)/parser.c $(@D)/parser.y
endif

$(GEN)/%.index.h: %.def $(BUILD)/tools/index_words
	@mkdir -p $(@D)
	$(call step,INDEX) $(BUILD)/tools/index_words < $< > $@

# The index of builtins.def also has the rows of the files that it includes.
$(GEN)/builtins.index.h: $(shell sed -n 's/^.include "\(.*\.def\)".*/\1/p' builtins.def)

$(BUILD)/tools/%: tools/%.c support/hash.h support/word_index.h
	@mkdir -p $(@D)
	$(call step,CC) $(CC_FOR_BUILD) $(PREPROCESS) $(WARNINGS) -O1 -o $@ $<
