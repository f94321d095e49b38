# Turns frontend/headers/ into the table that frontend/headers.h declares.

BUILT_IN_HEADERS := $(call sources_in,frontend/headers,*.h)
LIBRARY_OBJECTS += $(BUILD)/obj/frontend/headers.o

$(GEN)/frontend/headers.c: $(BUILT_IN_HEADERS) make/headers.mk
	$(call embed_files,frontend/headers.h,BuiltInHeader built_in_headers,$(BUILT_IN_HEADERS),frontend/headers/)
