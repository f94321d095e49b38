/* driver/cli/build.h: the command line without a subcommand: compiles each input, and links as cc does. */
#ifndef CLEF_DRIVER_CLI_BUILD_H
#define CLEF_DRIVER_CLI_BUILD_H

#include "driver/cli/task.h"

void build(Task *task);

#endif
