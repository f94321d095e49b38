/* driver/optimize.h: runs the optimiser as the flags ask: -O, -Rpass=, --print-after= and --verify-each. */
#ifndef CLEF_DRIVER_OPTIMIZE_H
#define CLEF_DRIVER_OPTIMIZE_H

#include "driver/job.h"
#include "ir/passes/lanes/lanes.h"

/* Whether the flags ask for -O1 or more, and do not switch the passes off. */
bool optimize_is_wanted(const Job *job);
/* With no observer. */
IrPassOptions optimize_options(const Job *job);
/* IR_PASS_COUNT, after a message, if there is none of this name. */
IrPass optimize_find_pass(Job *job, const char *name);

/* These give false after an error. The first does nothing unless optimize_is_wanted(). */
bool optimize_module(Job *job, IrModule *module);
bool optimize_with_passes(Job *job, IrModule *module, const IrPass *passes, size_t count);
/* Runs work-items side by side, if the flags and the target allow that. */
void optimize_item_loops(Job *job, IrModule *module, IrItemLoops loops);

#endif
