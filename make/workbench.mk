# Turns driver/workbench/page/ into the table that driver/workbench/page.h declares, and checks the types of its scripts.

PAGE_FOLDER := driver/workbench/page
PAGE_FILES := $(sort $(wildcard $(PAGE_FOLDER)/*.html $(PAGE_FOLDER)/*.css $(PAGE_FOLDER)/*.js))
# What another page needs to show the panes. The scripts are in the order in which they must be loaded.
PANES_SCRIPTS := $(patsubst %,$(PAGE_FOLDER)/%.js,dom history model frame find list source stages layout graph \
	passes explanation workbench)
PANES_STYLE := $(PAGE_FOLDER)/panes.css
LIBRARY_OBJECTS += $(BUILD)/obj/driver/workbench/page_files.o

$(GEN)/driver/workbench/page_files.c: $(PAGE_FILES) make/workbench.mk
	$(call embed_files,driver/workbench/page.h,PageFile page_files,$(PAGE_FILES),$(PAGE_FOLDER)/)

TEST_PACKAGES += chromium fonts-dejavu-core
LINT_PACKAGES += node-typescript

.PHONY: lint-page
lint: lint-page

lint-page:
	$(call step,CHECK) tsc --project $(PAGE_FOLDER)
