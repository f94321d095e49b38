/* driver/cli/run/c_program.h: `clef run` for a C program with main(), which is interpreted with runtime/libc/. */
#ifndef CLEF_DRIVER_CLI_RUN_C_PROGRAM_H
#define CLEF_DRIVER_CLI_RUN_C_PROGRAM_H

#include "driver/cli/task.h"
#include "driver/device/library.h"
#include "ir/interpreter/interpreter.h"

/* The interpreter's host. */
typedef struct CProgram {
    Job *job;
    Buffer *out, *last_stream;
    Buffer scratch;
    bool is_on_terminal, has_exited;
    VmCell status;
} CProgram;

/* Whether it has main() and no kernel. This may read the input's text into it. */
bool is_c_program(Job *job, Input *input);
/* The first input is the source, and the others are the program's arguments. */
void run_c_program(Task *task);

/* c_services.c */
VmService find_c_service(void *host, const char *name);

/* Each ends with a zeroed file; make/c_library.mk embeds them. */
extern const LibraryFile c_library_headers[], c_library_sources[];

#endif
