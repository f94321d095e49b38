/* ir/passes/demote.h: moves the values that pass between blocks into memory, so that a pass can copy or split blocks
 * freely.
 */
#ifndef CLEF_IR_PASSES_DEMOTE_H
#define CLEF_IR_PASSES_DEMOTE_H

#include "ir/module.h"

/* An alloca of a fixed size. */
static inline bool ir_is_variable(const IrValue *value)
{
    const IrInstruction *alloca = ir_match(value, IR_ALLOCA);
    return alloca && alloca->operand_count == 0;
}

/* Afterwards the function has no phi, and but for variables no result is used outside its own block. An optimiser
 * undoes this at little cost. */
void ir_demote_values(IrModule *module, IrFunction *function);

#endif
