/* ir/verify/rules.h: the verifier's rules that need no knowledge of control flow. Each gives NULL, or what is wrong. */
#ifndef CLEF_IR_VERIFY_RULES_H
#define CLEF_IR_VERIFY_RULES_H

#include "ir/module.h"

/* The types of an instruction's operands and result. `function` is NULL for a constant expression. */
const char *ir_operation_fault(IrModule *module, const IrFunction *function, const IrInstruction *instruction);
const char *ir_call_fault(IrModule *module, const IrFunction *caller, const IrInstruction *instruction);
/* Aggregates and expressions, to any depth. */
const char *ir_constant_fault(IrModule *module, IrValue *constant);
const char *ir_notes_fault(const IrInstruction *instruction, const IrNotes *notes);
const char *ir_global_fault(IrModule *module, const IrGlobal *global);

#endif
