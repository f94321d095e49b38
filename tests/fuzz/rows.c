/* tests/fuzz/rows.c: fuzzes the reader of .def files, and calls the builtin `probe` that they may declare. */
#include <unistd.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const sources[] = {
        "int f(void) { return probe(1) ? 1 : 2; }",
        "void f(float4 v) { probe(v, v); probe(v, 1.0f); }",
        "void f(global int *p, image2d_t i) { probe(p); probe(i, p, 0); }",
        "void f(void) { probe(); }",
    };
    char options[] = "-cl-std=CL2.0 --builtins=fuzz-rows-XXXXXX";
    char *path = strchr(options, 'f');
    int file = mkstemp(path);
    if (file < 0 || write(file, bytes, size) != (ssize_t)size || close(file) != 0)
        abort();
    for (size_t i = 0; i < sizeof sources / sizeof sources[0]; i++) {
        clef_result *result = compile("fuzz.cl", sources[i], strlen(sources[i]), options, CLEF_LLVM_TEXT);
        require_valid_ir(result);
        clef_result_free(result);
    }
    unlink(path);
    return 0;
}
