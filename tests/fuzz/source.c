/* tests/fuzz/source.c: fuzzes the way from a source to IR. The input's last byte picks the language and the target. */
#include "tests/fuzz/fuzz.h"

/* An #include of such a path could read any file, or wait on a device. */
static bool names_other_folder(const uint8_t *bytes, size_t size)
{
    for (size_t i = 1; i < size; i++)
        if (bytes[i] == '/' && strchr("\"<.", bytes[i - 1]))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *name, *options;
        clef_format format;
    } modes[] = {
        {"fuzz.cl", "-nostdinc -cl-std=CL1.2 --target=spir -Wall", CLEF_LLVM_TEXT},
        {"fuzz.cl", "-nostdinc -cl-std=CL2.0", CLEF_SPIRV},
        {"fuzz.cl", "-nostdinc -cl-std=CL3.0 --target=armv7-linux-gnueabihf", CLEF_LLVM_BITCODE},
        {"fuzz.c", "-nostdinc -Wall -Wextra -g", CLEF_LLVM_TEXT},
        {"fuzz.c", "-nostdinc -std=gnu89 --target=armv7-none-eabi", CLEF_LLVM_TEXT},
        {"fuzz.c", "-nostdinc", CLEF_PREPROCESSED},
        {"fuzz.cpp", "-nostdinc -O1", CLEF_LLVM_TEXT},
        {"fuzz.cpp", "-nostdinc --target=armv7-linux-gnueabihf", CLEF_LLVM_TEXT},
        {"fuzz.cl", "-nostdinc -cl-std=CL2.0 -O2 --verify-each", CLEF_SPIRV},
        {"fuzz.c", "-nostdinc -O3 -g -fexceptions --verify-each", CLEF_LLVM_BITCODE},
    };
    if (size < 2 || names_other_folder(bytes, size))
        return -1;
    size_t mode = bytes[size - 1] % (sizeof modes / sizeof modes[0]);
    clef_result *result = compile(modes[mode].name, bytes, size - 1, modes[mode].options, modes[mode].format);
    require_valid_ir(result);
    clef_result_free(result);
    return 0;
}
