# `make playground` writes the static site to build/playground. `make playground-test` uses it in headless Chromium,
# and `make playground-bench` measures it. The editor and the tools come from npm, as playground/package-lock.json says.

SITE := $(BUILD)/playground
NPM_TOOLS := playground/node_modules/.bin
NPM_DONE := playground/node_modules/.package-lock.json
PLAYGROUND_SCRIPTS = $(wildcard playground/*.js playground/src/*.js playground/src/*/*.js tests/playground/*.mjs) \
                     bench/playground.mjs
PLAYGROUND_TEXTS = $(PLAYGROUND_SCRIPTS) $(wildcard playground/*.html playground/*.css playground/src/*.ts)
PRETTIER = $(NPM_TOOLS)/prettier --config playground/.prettierrc.json --log-level warn

LINT_PACKAGES += $(NODE_PACKAGES)

.PHONY: playground playground-test playground-bench lint-playground format-playground

playground: $(addprefix $(SITE)/,index.html playground.css icon.svg panes.js panes.css main.js clef.wasm)

$(NPM_DONE): playground/package-lock.json | $(filter setup,$(MAKECMDGOALS))
	$(call step,NPM) cd playground && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

$(addprefix $(SITE)/,index.html playground.css icon.svg): $(SITE)/%: playground/%
	$(call step,COPY) install -D -m 644 $< $@

$(SITE)/clef.wasm: $(BUILD)/wasm/clef.wasm
	$(call step,COPY) install -D -m 644 $< $@

# make/workbench.mk, which lists the panes' files, is read after this file.
$(SITE)/panes.js: $(wildcard driver/workbench/page/*.js) make/workbench.mk
	@mkdir -p $(@D)
	$(call step,JOIN) cat $(PANES_SCRIPTS) > $@

$(SITE)/panes.css: $(wildcard driver/workbench/page/*.css)
	$(call step,COPY) install -D -m 644 $(PANES_STYLE) $@

# It writes worker.js and licenses.txt too.
$(SITE)/main.js: $(NPM_DONE) playground/build.js docs/sharp.png \
                 $(wildcard playground/src/*.js playground/src/*/*.js playground/examples/* node/*.js runtime/libc/include/*)
	$(call step,BUNDLE) node playground/build.js $(SITE)

# The downloads are compared with what the native program writes.
playground-test: playground $(BUILD)/clef
	$(QUIET)SITE=$(SITE) CLEF=$(BUILD)/clef node tests/playground/all.mjs

playground-bench: playground
	$(QUIET)SITE=$(SITE) node bench/playground.mjs

lint: lint-playground
format: format-playground

lint-playground: $(NPM_DONE)
	$(call step,CHECK) $(PRETTIER) --check $(PLAYGROUND_TEXTS)
	$(QUIET)$(NPM_TOOLS)/eslint --config playground/eslint.config.js $(PLAYGROUND_SCRIPTS)
	$(QUIET)$(NPM_TOOLS)/tsc --project playground && $(NPM_TOOLS)/tsc --project playground/tsconfig.node.json

format-playground: $(NPM_DONE)
	$(call step,FORMAT) $(PRETTIER) --write $(PLAYGROUND_TEXTS)
