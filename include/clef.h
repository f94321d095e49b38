/* clef.h: the OpenCL C and C compiler as a library. See docs/library.md.
 *
 * The library has no global state, and never prints or exits. Any number of threads may compile at once; each needs
 * 1 MiB of stack. Structs only ever grow at their end. Those that the caller fills in start with their own size, so a
 * program keeps working with later versions of the library; a field that is left zero has its default. */
#ifndef CLEF_H
#define CLEF_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CLEF_VERSION "1.0.0"

#if defined(__GNUC__)
#define CLEF_API __attribute__((visibility("default")))
#else
#define CLEF_API
#endif

typedef enum clef_status {
    CLEF_OK,
    CLEF_COMPILE_ERROR,   /* the messages say why */
    CLEF_INVALID_OPTIONS, /* likewise */
    CLEF_INVALID_REQUEST, /* a null pointer, a wrong struct_size or an unknown format; there is no result */
    CLEF_OUT_OF_MEMORY    /* there is no result */
} clef_status;

typedef enum clef_format {
    CLEF_LLVM_TEXT,
    CLEF_LLVM_BITCODE,
    CLEF_SPIRV,
    CLEF_SPIRV_TEXT,
    CLEF_PREPROCESSED,
    CLEF_NO_OUTPUT, /* only the messages */
    CLEF_ASSEMBLY,  /* these three are for CPU targets, and run opt, llc and ld as separate programs */
    CLEF_OBJECT,
    CLEF_SHARED_OBJECT
} clef_format;

/* A file in memory. Its text need not end with a NUL, unless `size` is 0. */
typedef struct clef_file {
    const char *name;
    const char *text;
    size_t size;
} clef_file;

/* Nothing that a request points at need outlive the call. */
typedef struct clef_request {
    size_t struct_size; /* sizeof(clef_request) */
    /* The extension of the name picks the language; without one that clef knows, it is OpenCL C. With no text, the
     * named file is read. */
    clef_file source;
    const char *options; /* as for clBuildProgram, and any other of the command line's compile flags */
    clef_format format;
    const clef_file *headers; /* #include looks at these before it looks at the disk */
    size_t header_count;
    const clef_file *modules; /* LLVM text, which is linked with what the source gives */
    size_t module_count;
} clef_request;

typedef enum clef_severity { CLEF_NOTE, CLEF_WARNING, CLEF_ERROR } clef_severity;

typedef struct clef_message {
    clef_severity severity;
    const char *id; /* stays the same when the wording changes */
    const char *text;
    const char *file; /* NULL if the message has no place */
    unsigned line, column;
    const char *warning_name;       /* as in -Wname, or NULL */
    const char *document, *section; /* where the rule stands */
} clef_message;

typedef struct clef_result clef_result;

/* Sets `*result` to something for clef_result_free(), or to NULL. */
CLEF_API clef_status clef_compile(const clef_request *request, clef_result **result);

/* What these return lasts until the result is freed. A null result has no output and no messages. */

/* NULL after an error. The bytes are aligned for SPIR-V's words, and followed by a NUL that `*size` does not count. */
CLEF_API const void *clef_result_output(const clef_result *result, size_t *size);
/* The messages as the command line prints them: a build log. */
CLEF_API const char *clef_result_log(const clef_result *result);
CLEF_API size_t clef_result_message_count(const clef_result *result);
/* NULL past the last one. */
CLEF_API const clef_message *clef_result_message(const clef_result *result, size_t index);

CLEF_API void clef_result_free(clef_result *result);

/* The CLEF_VERSION of the library that is running. */
CLEF_API const char *clef_version(void);

#ifdef __cplusplus
}
#endif

#endif
