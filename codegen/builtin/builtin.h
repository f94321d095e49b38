/* codegen/builtin/builtin.h: what the files that lower EXPR_BUILTIN share. Each takes the call, and gives its value.
 * Start at emit_builtin() in builtin.c, which picks one of four ways by the builtin's row: a call of a declared
 * function, of the OpenCL runtime or of an LLVM intrinsic, or instructions in place. */
#ifndef CLEF_CODEGEN_BUILTIN_BUILTIN_H
#define CLEF_CODEGEN_BUILTIN_BUILTIN_H

#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"
#include "sema/builtin/row.h"

/* codegen/builtin/builtin.c: tells the SPIR-V writer what the declared function is. Only IR for SPIR can reach that
 * writer. */
bool needs_lowering(const Codegen *gen, const IrGlobal *declaration);
void set_lowering(Codegen *gen, const BuiltinCall *builtin, IrGlobal *declaration);
/* codegen/builtin/runtime.c: LOWER_TO_RUNTIME */
IrValue *emit_runtime_builtin(Codegen *gen, const Expr *call);
/* codegen/builtin/operation.c: COMPUTES */
IrValue *emit_operation(Codegen *gen, const Expr *call);
/* codegen/builtin/number.c and codegen/builtin/atomic.c: its parts, given the values of the arguments. */
IrValue *emit_integer_operation(Codegen *gen, const Expr *call, IrValue **values);
IrValue *emit_real_operation(Codegen *gen, const Expr *call, IrValue **values);
IrValue *emit_atomic_operation(Codegen *gen, const Expr *call, IrValue **values);

static inline const Type *argument_type(const Expr *call, uint32_t index)
{
    return call->call.arguments.items[index]->type;
}

/* An intrinsic whose result has the type of its first argument, on which it is overloaded. */
static inline IrValue *call_in_own_type(Codegen *gen, const char *name, IrValue *const *arguments, size_t count)
{
    return ir_call_intrinsic(&gen->builder, name, arguments[0]->type, arguments[0]->type, arguments, count);
}

/* What the builtin returns a reference to; NULL if it returns none. */
static inline const Type *referee_of(const Expr *call)
{
    const Type *result = call->call.builtin->signature->base;
    return result->kind == TYPE_REFERENCE ? result->base : NULL;
}

#endif
