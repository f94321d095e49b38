/* codegen/expr/strict_float.h: floating-point operations for a program that looks at their exceptions, or changes the
 * rounding mode. Each function takes the place of the builder's of the same name. */
#ifndef CLEF_CODEGEN_EXPR_STRICT_FLOAT_H
#define CLEF_CODEGEN_EXPR_STRICT_FLOAT_H

#include "codegen/state.h"

IrValue *strict_binary(Codegen *gen, IrOpcode opcode, IrValue *left, IrValue *right);
IrValue *strict_compare(Codegen *gen, IrPredicate predicate, IrValue *left, IrValue *right);
IrValue *strict_cast(Codegen *gen, IrOpcode opcode, IrValue *value, IrType *to);
/* The attributes for a call in such code, which keep LLVM from working out sqrt(-1) beforehand. */
const IrAttributes *strict_call_attributes(Codegen *gen, const IrAttributes *attributes);

#endif
