/* driver/cli/listing.h: learns which files an assembler or a linker has read, so that no output replaces one. */
#ifndef CLEF_DRIVER_CLI_LISTING_H
#define CLEF_DRIVER_CLI_LISTING_H

#include "driver/cli/output.h"

/* Notes as read the prerequisites of the rule for make that is in the file, and returns the file's text. */
const char *listing_note_rule(Job *job, const char *path);

/* These are output_from_program(), for a command of GCC's that assembles or links. */
void output_from_assembler(Output *output, Job *job, const char *path, Strings command);
void output_from_linker(Output *output, Job *job, const char *path, Strings command);

#endif
