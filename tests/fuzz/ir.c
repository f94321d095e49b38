/* tests/fuzz/ir.c: fuzzes the IR's reader and verifier. What they accept is printed, and must be accepted again. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return -1;
    clef_result *first = compile("fuzz.ll", bytes, size, "--target=spir64", CLEF_LLVM_TEXT);
    const void *text = clef_result_output(first, &size);
    if (text && size) {
        clef_result *second = compile("fuzz.ll", text, size, "--target=spir64", CLEF_LLVM_BITCODE);
        require_valid_ir(second);
        clef_result_free(second);
    }
    clef_result_free(first);
    return 0;
}
