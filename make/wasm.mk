# `make wasm` builds clef as WebAssembly, with the JavaScript that runs it; `make npm` packs both as a command for Node.

WASM := $(BUILD)/wasm
WASM_CC ?= emcc
WASM_OPTIMIZE ?= -Os
WASM_LINK_OPTIMIZE ?= $(WASM_OPTIMIZE)
# Node from its own makers has npm inside, and would be removed to make way for Debian's.
NODE_PACKAGES = nodejs $(if $(shell command -v npm),,npm)
WASM_GOALS := wasm npm playground% test-node %-hosts
BUILD_PACKAGES += $(if $(filter $(WASM_GOALS),$(MAKECMDGOALS)),emscripten $(NODE_PACKAGES))

# These take the place of the files that need an operating system.
WASM_ONLY := $(wildcard support/host/wasm/*.c) runtime/interpreted/threadless/threads.c
NATIVE_ONLY := support/host/posix.c $(addprefix runtime/engine/,services.c signals.c threads.c worker.c)

# Bison's own parser is a fraction of the size of the direct one, and a browser has the less to compile.
WASM_OBJECTS = $(patsubst $(BUILD)/obj/%,$(WASM)/obj/%,$(subst /$(C_PARSER).o,/$(PARSER_plain).o, \
    $(filter-out $(NATIVE_ONLY:%.c=$(BUILD)/obj/%.o),$(call program_objects,$(BUILD)/obj)) $(WASM_ONLY:%.c=$(BUILD)/obj/%.o)))

# The module stands alone: node/clef.js gives it all that it imports, and none of Emscripten's JavaScript is used.
WASM_LINK_FLAGS := -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
                   -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=16MB -sINITIAL_MEMORY=32MB -sWASM_BIGINT

WASM_FILES := $(WASM)/clef.wasm $(WASM)/package.json $(patsubst node/%,$(WASM)/%,$(wildcard node/*.js))
NPM_PACKAGE := $(BUILD)/clef-$(VERSION).tgz

.PHONY: wasm npm lint-node

# Emscripten cannot know what clef.js supplies, so a function that nothing defines is found by starting the module.
wasm: $(WASM_FILES)
	$(QUIET)node $(WASM)/command.js --version > /dev/null

npm: $(NPM_PACKAGE)
lint: lint-node

$(eval $(call object_rules,$(WASM)/obj,$$(WASM_CC) $$(WASM_COMPILE_FLAGS),,$(WASM)/flags))
WASM_COMPILE_FLAGS = $(PREPROCESS) $(WARNINGS) $(WASM_OPTIMIZE) -MMD -MP
$(eval $(call flags_rule,$(WASM)/flags,$$(WASM_CC) $$(PREPROCESS) $$(WASM_OPTIMIZE)))

# WASM_MODULE=path names a module that is built already.
ifdef WASM_MODULE
$(WASM)/clef.wasm: $(WASM_MODULE)
	$(call step,COPY) install -D -m 644 $< $@
else
$(WASM)/clef.wasm: $(WASM_OBJECTS)
	$(call step,LINK) emcc $(WASM_LINK_OPTIMIZE) $(WASM_LINK_FLAGS) -o $@ $^
endif

$(WASM)/%.js: node/%.js
	@mkdir -p $(@D)
	$(call step,COPY) cp $< $@

$(WASM)/package.json: node/package.json.in include/clef.h
	@mkdir -p $(@D)
	$(QUIET)sed 's/@VERSION@/$(VERSION)/' $< > $@

$(NPM_PACKAGE): $(WASM_FILES) | wasm
	$(call step,PACK) cd $(WASM) && npm pack --offline --no-update-notifier --loglevel=error --pack-destination .. > /dev/null

$(BUILD)/tidy/support/host/wasm/%.ok: PREPROCESS += -Wno-unknown-attributes

lint-node: | $(filter setup,$(MAKECMDGOALS))
	$(call step,CHECK) tsc --project node
