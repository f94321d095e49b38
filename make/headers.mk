# Turns frontend/headers/ into the table that frontend/headers.h declares.

BUILT_IN_HEADERS := $(call sources_in,frontend/headers,*.h)
LIBRARY_OBJECTS += $(BUILD)/obj/frontend/headers.o

$(GEN)/frontend/headers.c: $(BUILT_IN_HEADERS) make/headers.mk
	@mkdir -p $(@D)
	@{ echo '#include "frontend/headers.h"'; \
	   echo 'const BuiltInHeader built_in_headers[] = {'; \
	   for header in $(BUILT_IN_HEADERS); do \
	       echo "{\"$${header#frontend/headers/}\","; sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$header; echo '},'; \
	   done; \
	   echo '{0}};'; } > $@
