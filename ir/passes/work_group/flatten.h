/* ir/passes/work_group/flatten.h: copies a function's body into another, together with the bodies of chosen callees. */
#ifndef CLEF_IR_PASSES_WORK_GROUP_FLATTEN_H
#define CLEF_IR_PASSES_WORK_GROUP_FLATTEN_H

#include "ir/builder.h"

/* Emits the body of `callee` where a call would stand, and gives its result, if any. `chosen` has, as its keys, the
 * functions whose calls are replaced in turn. All must have been through ir_demote_values(). Recursion is fatal.
 * The builder's debug location, if it has one, is that of the call, and must be a distinct node. */
IrValue *ir_inline(IrBuilder *builder, IrFunction *callee, IrValue *const *arguments, const Map *chosen);

/* Emits a copy of an instruction of `from`, with its place and its metadata. The caller then sets the operands. */
IrInstruction *ir_emit_copy(IrBuilder *builder, const IrFunction *from, const IrInstruction *instruction);

#endif
