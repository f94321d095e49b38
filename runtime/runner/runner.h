/* runtime/runner/runner.h: carries out a plan of `clef run` (plan.h) on the engine. For the interpreter that is done in
 * clef's own process, and for native code in a program of its own, which starts in main.c. */
#ifndef CLEF_RUNTIME_RUNNER_RUNNER_H
#define CLEF_RUNTIME_RUNNER_RUNNER_H

#include <stdio.h>

#include "runtime/engine/program.h"

void runner_carry_out(const ProgramInfo *program, FILE *plan, FILE *outcome);

#endif
