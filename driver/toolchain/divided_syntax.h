/* driver/toolchain/divided_syntax.h: inline assembly for a core without Thumb-2, as GCC reads it. */
#ifndef CLEF_DRIVER_TOOLCHAIN_DIVIDED_SYNTAX_H
#define CLEF_DRIVER_TOOLCHAIN_DIVIDED_SYNTAX_H

#include "driver/job.h"
#include "ir/module.h"

/* Tells whether the module has any assembly in the divided syntax, and so needs GNU's assembler. */
bool mark_divided_syntax(const Job *job, IrModule *module);

#endif
