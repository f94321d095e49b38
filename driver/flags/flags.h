/* driver/flags/flags.h: from the words of a command line, or of a clBuildProgram string, to a job's options and
 * request. */
#ifndef CLEF_DRIVER_FLAGS_FLAGS_H
#define CLEF_DRIVER_FLAGS_FLAGS_H

#include "driver/job.h"

/* A flag that only one subcommand has. One with a `value` is written `--name VALUE` or `--name=VALUE`. */
typedef struct OwnFlag {
    const char *spelling;
    const char *value; /* what --help calls it, or NULL if it takes none */
    const char *help;
} OwnFlag;

/* Reports each faulty flag. The words must outlive the job. `own_flags` is NULL, or ends with a zeroed row. */
void flags_parse(Job *job, const char *const *words, size_t count, const OwnFlag *own_flags);

/* Splits as a shell does, but expands nothing. `origin` names the text in a message. */
Strings flags_split(Job *job, const char *text, const char *origin);

/* The value of the last use of a subcommand's flag; "" if it takes none; NULL if it was not used. */
const char *own_flag_value(const Job *job, const char *spelling);

/* The lists that --help shows. */
void flags_write_help(Buffer *out, Arena *arena);
void flags_write_help_line(Buffer *out, const char *usage, const char *help);

#endif
