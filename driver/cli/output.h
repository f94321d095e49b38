/* driver/cli/output.h: an output file that appears whole or not at all, and never in place of an input. */
#ifndef CLEF_DRIVER_CLI_OUTPUT_H
#define CLEF_DRIVER_CLI_OUTPUT_H

#include <sys/stat.h>

#include "driver/cli/temporary.h"

/* A zeroed Output has not been started, and can be committed or discarded to no effect. */
typedef struct Output {
    Job *job;
    const char *path; /* "-" is standard output */
    Buffer buffer;
    bool is_open, is_from_program, is_prepared;
    int descriptor;
    Temporary *temporary;    /* NULL for what cannot be replaced: a device, a pipe or standard output */
    const char *destination; /* `path`, with symbolic links followed */
    struct stat replaced;    /* the older file there; zeroed if there is none */
} Output;

/* No file is touched until the buffer is first full, or is committed. Any failure to write is fatal. */
Buffer *output_start(Output *output, Job *job, const char *path);
/* In place of writing: runs `command`, with "-o" and a path added. */
void output_from_program(Output *output, Job *job, const char *path, Strings command);

/* Does all of committing that can be undone, so that of two outputs both appear or neither. */
void output_prepare(Output *output);
void output_commit(Output *output);
/* Leaves any older file as it was. It does nothing to an output that was committed. */
void output_discard(Output *output);

#endif
