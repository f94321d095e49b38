/* driver/cli/output.h: an output file that appears whole or not at all. */
#ifndef CLEF_DRIVER_CLI_OUTPUT_H
#define CLEF_DRIVER_CLI_OUTPUT_H

#include "driver/cli/temporary.h"

/* A zeroed Output has not been started, and can be committed or discarded to no effect. */
typedef struct Output {
    Job *job;
    const char *path; /* "-" is standard output */
    Buffer buffer;
    bool is_open, is_from_program;
    int descriptor;
    Temporary *temporary;    /* NULL for what cannot be replaced: a device, a pipe or standard output */
    const char *destination; /* `path`, with symbolic links followed */
} Output;

/* No file is touched until the buffer is first full, or is committed. Any failure to write is fatal. */
Buffer *output_start(Output *output, Job *job, const char *path);
/* In place of writing: runs `command`, with "-o" and a path added. */
void output_from_program(Output *output, Job *job, const char *path, Strings command);

void output_commit(Output *output);
/* Leaves any older file as it was. It does nothing to an output that was committed. */
void output_discard(Output *output);

#endif
