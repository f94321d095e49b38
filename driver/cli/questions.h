/* driver/cli/questions.h: the flags that ask about clef rather than compile. */
#ifndef CLEF_DRIVER_CLI_QUESTIONS_H
#define CLEF_DRIVER_CLI_QUESTIONS_H

#include "driver/cli/subcommands.h"

/* Answers the request's question. `subcommand` is NULL if the command line names none. */
void answer_question(Task *task, const Subcommand *subcommand);

void write_version(Buffer *out);

#endif
