/* driver/cli/probe/rival.h: runs a compiler that the user has named, which may be missing, crash or hang. */
#ifndef CLEF_DRIVER_CLI_PROBE_RIVAL_H
#define CLEF_DRIVER_CLI_PROBE_RIVAL_H

#include "driver/job.h"

typedef struct RivalAnswer {
    Buffer output, messages;
    int exit_status;
} RivalAnswer;

/* Starts the command itself, with no shell, and gives it `input`. It is fatal if it cannot start, is ended by a signal,
 * or takes too long. */
RivalAnswer rival_run(Job *job, Strings command, const Buffer *input, unsigned most_seconds);
/* The start of its messages, to follow a sentence of clef's; "" if there are none. */
const char *rival_quote(Job *job, const char *messages);

#endif
