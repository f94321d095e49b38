# Turns the OpenCL C of runtime/library/ into the table that runtime/library/link/link.h declares.

DEVICE_LIBRARY_FILES := $(sort $(wildcard runtime/library/*.cl runtime/library/*.h))
LIBRARY_OBJECTS += $(BUILD)/obj/runtime/library/files.o

# Prints C for the LibraryFile table $(2), which the header $(1) declares, with the files $(3) in it.
embed_files = { echo '\#include "$(1)"'; \
                echo 'const LibraryFile $(2)[] = {'; \
                for file in $(3); do \
                    echo "{\"$$file\","; sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; echo '},'; \
                done; \
                echo '{0}};'; }

# The folder is named too, for when a file is removed.
$(GEN)/runtime/library/files.c: $(DEVICE_LIBRARY_FILES) runtime/library make/device_library.mk
	@mkdir -p $(@D)
	@$(call embed_files,runtime/library/link/link.h,device_library_files,$(DEVICE_LIBRARY_FILES)) > $@
