/* codegen/expr/strict_float.c: -ftrapping-math (C17 F.8; LLVM, "Constrained Floating-Point Intrinsics").
 * LLVM takes it that `fdiv` has no side effect, and so may drop it, or run it before the test that guards it. A
 * constrained intrinsic stays where the source put it:
 *
 *     call double @llvm.experimental.constrained.fdiv.f64(double %a, double %b, metadata !"round.dynamic",
 *                                                         metadata !"fpexcept.strict") strictfp */
#include "codegen/expr/strict_float.h"

const IrAttributes *strict_call_attributes(Codegen *gen, const IrAttributes *attributes)
{
    size_t size = attributes ? sizeof *attributes + attributes->parameter_count * sizeof attributes->parameters[0] : 0;
    IrAttributes *strict = attributes ? arena_copy(gen->arena, attributes, size) : ir_attributes_new(gen->module, 0);
    strict->function = IR_WITH(gen->module, strict->function, STRICTFP);
    return strict;
}

static IrValue *word(Codegen *gen, const char *text)
{
    return ir_metadata_string(gen->module, text, strlen(text));
}

/* `detail` is a rounding mode or a predicate; it and `right` may be NULL. A cast is overloaded on both its types. */
static IrValue *call_constrained(Codegen *gen, const char *operation, IrType *result, IrValue *left, IrValue *right,
                                 const char *detail)
{
    IrValue *arguments[4] = {left, right};
    size_t count = right ? 2 : 1;
    if (detail)
        arguments[count++] = word(gen, detail);
    arguments[count++] = word(gen, "fpexcept.strict");
    IrType *overloads[] = {right ? left->type : result, left->type};
    const char *name = arena_format(&gen->scratch, "llvm.experimental.constrained.%s", operation);
    IrValue *call = ir_call_overloaded(&gen->builder, name, overloads, right ? 1 : 2, result, arguments, count);
    ir_call_of((IrInstruction *)call)->attributes = strict_call_attributes(gen, NULL);
    return call;
}

IrValue *strict_binary(Codegen *gen, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return call_constrained(gen, ir_opcode_spelling(opcode), left->type, left, right, "round.dynamic");
}

/* A NaN makes < and its kin raise "invalid", but not == or != (C17 F.9.3). */
IrValue *strict_compare(Codegen *gen, IrPredicate predicate, IrValue *left, IrValue *right)
{
    static const char spellings[][4] = {[IR_FCMP_OEQ] = "oeq", [IR_FCMP_UNE] = "une", [IR_FCMP_OLT] = "olt",
                                        [IR_FCMP_OLE] = "ole", [IR_FCMP_OGT] = "ogt", [IR_FCMP_OGE] = "oge"};
    bool is_quiet = predicate == IR_FCMP_OEQ || predicate == IR_FCMP_UNE;
    IrType *truth = ir_shaped_like(gen->module, gen->module->i1, left->type);
    return call_constrained(gen, is_quiet ? "fcmp" : "fcmps", truth, left, right, spellings[predicate]);
}

IrValue *strict_cast(Codegen *gen, IrOpcode opcode, IrValue *value, IrType *to)
{
    if (value->type == to)
        return value;
    bool rounds = opcode == IR_FPTRUNC || opcode == IR_SITOFP || opcode == IR_UITOFP;
    return call_constrained(gen, ir_opcode_spelling(opcode), to, value, NULL, rounds ? "round.dynamic" : NULL);
}
