# `make dev` builds a clef for editing and debugging, in build/dev. `make dev-test` runs every test with it, and
# `make dev-test CASES=path` only those cases.

DEV_MAKE = $(MAKE) BUILD=$(BUILD)/dev OPTIMIZE='-O0 -g' STATIC=

.PHONY: dev dev-test

dev:
	+$(QUIET)$(DEV_MAKE) $(BUILD)/dev/clef

# In `make dev dev-test`, two makes must not fill the folder at once.
dev-test: | $(filter dev,$(MAKECMDGOALS))
	+$(QUIET)$(DEV_MAKE) $(if $(CASES),cases,test)
