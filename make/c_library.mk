# Turns runtime/libc/, the C library of interpreted programs, into the tables of driver/device/c_library.h.

C_LIBRARY_HEADERS := $(sort $(wildcard runtime/libc/include/*.h))
C_LIBRARY_SOURCES := $(sort $(wildcard runtime/libc/*.[ch]))
LIBRARY_OBJECTS += $(BUILD)/obj/runtime/libc/headers.o $(BUILD)/obj/runtime/libc/sources.o

$(GEN)/runtime/libc/headers.c: $(C_LIBRARY_HEADERS) runtime/libc/include make/c_library.mk
	$(call embed_files,driver/device/c_library.h,LibraryFile c_library_headers,$(C_LIBRARY_HEADERS),runtime/libc/include/)

$(GEN)/runtime/libc/sources.c: $(C_LIBRARY_SOURCES) runtime/libc make/c_library.mk
	$(call embed_files,driver/device/c_library.h,LibraryFile c_library_sources,$(C_LIBRARY_SOURCES),)

$(BUILD)/tidy/runtime/libc/%.ok: PREPROCESS += -D_GNU_SOURCE -ffreestanding -nostdlibinc -isystem runtime/libc/include
