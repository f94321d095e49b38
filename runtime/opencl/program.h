/* runtime/opencl/program.h: programs and their kernels. */
#ifndef CLEF_RUNTIME_OPENCL_PROGRAM_H
#define CLEF_RUNTIME_OPENCL_PROGRAM_H

#include "clef.h"
#include "runtime/opencl/context.h"

/* What a build, a compilation or a link leaves. It owns all that it points at. */
typedef struct Build {
    cl_build_status status;
    char *options, *log;
    cl_program_binary_type binary_type;
    char *ir;                 /* LLVM text without the device library: what a binary holds */
    void *library;            /* the loaded machine code of an executable */
    char *library_file;       /* a temporary file from which that was loaded, or NULL */
    clef_result *interpreted; /* or else the compilation in which an interpreted one lives */
    ProgramInfo *info;
    bool gives_detailed_errors;
    bool needs_uniform_groups; /* for all its kernels, whatever each says of itself */
} Build;

void build_free(Build *build);
void add_to_log(Build *build, const char *text);

struct _cl_program {
    Object object;
    char *source; /* NULL if it came from a binary or a link */
    bool is_linked;
    Build build;           /* under the lock, but fixed while it has kernels */
    unsigned kernel_count; /* likewise */
};

cl_program program_new(cl_context context);

/* binary.c. A binary is a header and then `ir`. */
size_t binary_size(const Build *build);
void binary_write(const Build *build, unsigned char *binary);
cl_int binary_read(Build *build, const unsigned char *binary, size_t size);
/* Sets `library` and `info` from a shared object. Gives NULL, or why it cannot. */
const char *load_machine_code(Build *build, const void *code, size_t size);
/* The same from a file. If it cannot, they stay NULL. */
void load_library_file(Build *build, const char *path);

/* interpreted.c. The checks that CLEF_CHECK names, or NULL. */
const char *asked_checks(void);
/* If it succeeds, it sets `interpreted` and `info`, and the build owns the result. */
clef_status compile_for_interpreter(Build *build, const clef_request *request, const char *checks,
                                    clef_result **result);

typedef struct Argument {
    bool is_set, is_shared_memory;
    void *object; /* the memory or the queue, if it is one; not retained */
} Argument;

struct _cl_kernel {
    Object object;
    cl_program program;
    const KernelInfo *info;
    atomic_bool follows_pointers; /* into shared memory, as clSetKernelExecInfo has said */
    char *values;                 /* in the engine's layout */
    Argument arguments[];
};

#endif
