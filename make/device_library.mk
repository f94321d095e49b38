# Turns the OpenCL C of runtime/library/ into the table that runtime/library/link/link.h declares.

DEVICE_LIBRARY_FILES := $(sort $(wildcard runtime/library/*.cl runtime/library/*.h))
LIBRARY_OBJECTS += $(BUILD)/obj/runtime/library/files.o

# The folder is named too, for when a file is removed.
$(GEN)/runtime/library/files.c: $(DEVICE_LIBRARY_FILES) runtime/library make/device_library.mk
	@mkdir -p $(@D)
	@{ echo '#include "runtime/library/link/link.h"'; \
	   echo 'const LibraryFile device_library_files[] = {'; \
	   for file in $(DEVICE_LIBRARY_FILES); do \
	       echo "{\"$$file\","; sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; echo '},'; \
	   done; \
	   echo '{0}};'; } > $@
