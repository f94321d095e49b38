/* codegen/expr/call.h: calls, and the functions that emitted code calls by name. */
#ifndef CLEF_CODEGEN_EXPR_CALL_H
#define CLEF_CODEGEN_EXPR_CALL_H

#include "codegen/abi/abi.h"

/* The values of the arguments, in order, in the scratch arena. */
IrValue **emit_arguments(Codegen *gen, const ExprList *arguments);
/* `callee` is cast if its type is not the plan's. There is a value for each of the plan's parameters. If the ABI
 * returns the result in memory, that is `result`, unless this is NULL. */
IrValue *emit_planned_call(Codegen *gen, const AbiPlan *plan, IrValue *callee, IrValue *const *arguments,
                           IrValue *result);
/* An EXPR_CALL or an EXPR_BUILTIN, with `result` as above. */
IrValue *emit_call(Codegen *gen, const Expr *call, IrValue *result);

/* Declares and calls a function of the C library, or of the compiler's, by its C type. */
IrValue *emit_library_call(Codegen *gen, const char *name, const Type *function, IrValue *const *arguments);
/* Declares and calls a function of the OpenCL runtime, such as __read_pipe_2, whose parameters have the IR types of the
 * arguments. */
IrValue *emit_runtime_call(Codegen *gen, const char *name, IrType *result, IrValue *const *arguments, size_t count);

/* An ABI may pass a struct in registers as if it were another type, such as two ints as one i64. To "coerce" is to
 * read the value's bytes as that type. spill_coerced() is the way back, to a new object of the slot's C type. */
IrValue *coerce_value(Codegen *gen, const AbiSlot *slot, IrValue *value);
Address spill_coerced(Codegen *gen, const AbiSlot *slot, IrValue *coerced, uint32_t align);

#endif
