/* ir/passes/work_group/demote.h: moves the values that pass between blocks into memory, so that a pass can copy or
 * split blocks freely.
 */
#ifndef CLEF_IR_PASSES_WORK_GROUP_DEMOTE_H
#define CLEF_IR_PASSES_WORK_GROUP_DEMOTE_H

#include "ir/passes/edit.h"

/* Afterwards the function has no phi, and but for variables no result is used outside its own block. An optimiser
 * undoes this at little cost. */
void ir_demote_values(IrModule *module, IrFunction *function);

#endif
