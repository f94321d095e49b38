/* driver/toolchain/stack_usage.h: the report of -fstack-usage. */
#ifndef CLEF_DRIVER_TOOLCHAIN_STACK_USAGE_H
#define CLEF_DRIVER_TOOLCHAIN_STACK_USAGE_H

#include "driver/job.h"
#include "ir/module.h"

/* With this flag, llc writes its machine IR once it has laid out each function's frame. */
#define LLC_STOPS_AT_FRAMES "-stop-after=prologepilog"

/* Adds a line for each function of that text to job->stack_usage. `module` says where they are, and may be NULL. */
void stack_usage_write(Job *job, IrModule *module, const char *machine_ir);

#endif
