/* codegen/debug/debug.h: what -g adds: metadata that LLVM's back end turns into DWARF, the tables that a debugger
 * reads. debug.c describes functions, scopes and variables, type.c their types, and macro.c macros. Only set_location()
 * may be called without -g. */
#ifndef CLEF_CODEGEN_DEBUG_DEBUG_H
#define CLEF_CODEGEN_DEBUG_DEBUG_H

#include "codegen/state.h"

void debug_begin_unit(Codegen *gen, const char *source_name);
void debug_finish_unit(Codegen *gen);
void debug_begin_function(Codegen *gen, const Function *function, IrFunction *target);
/* Gives the scope around the new one, for debug_leave_scope(). */
IrValue *debug_enter_scope(Codegen *gen, Loc loc);
void debug_leave_scope(Codegen *gen, IrValue *outer);
/* `position` counts parameters from 1, and is 0 for another variable. */
void debug_declare_local(Codegen *gen, const Symbol *variable, IrValue *address, uint32_t position);
void debug_declare_global(Codegen *gen, const Symbol *variable, IrGlobal *global);
void debug_set_location(Codegen *gen, Loc loc);

/* For the instructions that follow: where the verifier reports them, and where a debugger shows them. */
static inline void set_location(Codegen *gen, Loc loc)
{
    gen->builder.loc = loc;
    if (UNLIKELY(gen->debug))
        debug_set_location(gen, loc);
}

#endif
