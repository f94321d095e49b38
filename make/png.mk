# `clef run` reads and writes PNG files through stb's headers, which driver/cli/run/png.c compiles.

BUILD_PACKAGES += libstb-dev

# musl's and Emscripten's compilers search only their own headers. This folder comes after those, so it adds nothing but stb.
%/driver/cli/run/png.o: private COMPILE_FLAGS += -idirafter /usr/include
%/driver/cli/run/png.o: private WASM_COMPILE_FLAGS += -idirafter /usr/include
