/* tests/fuzz/fuzz.h: what the fuzzers share. Any input must get a message, or give output. */
#ifndef CLEF_TESTS_FUZZ_FUZZ_H
#define CLEF_TESTS_FUZZ_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clef.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void fail(const char *why, const clef_result *result)
{
    fprintf(stderr, "%s\n%s", why, clef_result_log(result));
    abort();
}

/* The caller frees the result. `size` must not be 0. */
static inline clef_result *compile(const char *name, const void *text, size_t size, const char *options,
                                   clef_format format)
{
    clef_request request = {
        .struct_size = sizeof request, .source = {name, text, size}, .options = options, .format = format};
    clef_result *result;
    clef_status status = clef_compile(&request, &result);
    if (status == CLEF_INVALID_REQUEST || status == CLEF_INVALID_OPTIONS)
        fail("the request was refused", result);
    if (status == CLEF_COMPILE_ERROR && clef_result_message_count(result) == 0)
        fail("it failed without a message", result);
    return result;
}

/* The verifier's messages are for IR that was read: from a source, they mean a fault in clef. */
static inline void require_valid_ir(const clef_result *result)
{
    for (size_t i = 0; i < clef_result_message_count(result); i++) {
        const char *id = clef_result_message(result, i)->id;
        if (strncmp(id, "ir_invalid", strlen("ir_invalid")) == 0 || strcmp(id, "ir_refused") == 0)
            fail("the IR does not verify", result);
    }
}

#endif
