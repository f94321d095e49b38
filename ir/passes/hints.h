/* ir/passes/hints.h: what -g says of variables, and how passes keep it true (LLVM, "Source Level Debugging").
 *
 *     call void @llvm.dbg.declare(metadata i32* %x, ...)      the variable is at this address, always
 *     call void @llvm.dbg.value(metadata i32 %v, ...)         from here on, it has this value
 *
 * Such a hint is no use of a value, and passes do not count it, so -g does not change the code. */
#ifndef CLEF_IR_PASSES_HINTS_H
#define CLEF_IR_PASSES_HINTS_H

#include "ir/passes/edit.h"

/* A hint's operands, after the callee. */
enum { IR_HINT_VALUE = 1, IR_HINT_VARIABLE, IR_HINT_EXPRESSION };

static inline bool ir_is_debug_hint(const IrInstruction *instruction)
{
    IrIntrinsic intrinsic = ir_called_intrinsic(instruction);
    return intrinsic == IR_INTRINSIC_DBG_DECLARE || intrinsic == IR_INTRINSIC_DBG_VALUE ||
           intrinsic == IR_INTRINSIC_DBG_LABEL;
}

/* The value inside an operand such as `metadata i32 %v`; NULL for any other operand. */
static inline IrValue *ir_wrapped_value(const IrValue *operand)
{
    return operand->kind == IR_METADATA_VALUE ? ((const IrMetadata *)operand)->fields[0].value : NULL;
}

/* NULL unless the instruction is a call of llvm.dbg.declare. */
static inline IrValue *ir_declared_address(const IrInstruction *instruction)
{
    bool declares = ir_called_intrinsic(instruction) == IR_INTRINSIC_DBG_DECLARE;
    return declares ? ir_wrapped_value(instruction->operands[IR_HINT_VALUE]) : NULL;
}

/* These build a hint where the walk is, about the variable that `declare` describes. */
void ir_describe_value(IrEditor *editor, const IrInstruction *declare, IrValue *value);
/* Its bytes from `offset` on are at `address`, which is an alloca. */
void ir_describe_part(IrEditor *editor, const IrInstruction *declare, IrValue *address, uint64_t offset);

#endif
