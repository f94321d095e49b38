/* codegen/expr/convert.c: conversions of values (C17 6.3; OpenCL C, "Conversions and Type Casting"). */
#include "codegen/builtin/builtin.h"
#include "codegen/builtin/lowering.h"
#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"
#include "codegen/expr/strict_float.h"

/* Even where null is valid, LLVM believes that no symbol is there. With no operating system a symbol can be, so the
 * null pointer comes out of an empty piece of assembly, which LLVM cannot see through. It is volatile, or one
 * comparison would tell LLVM what the next one gets. */
IrValue *disguise_null(Codegen *gen, IrValue *operand)
{
    IrModule *module = gen->module;
    if (!ir_is_pointer(operand->type) || operand->kind != IR_ZERO || !target_is_bare_metal(gen->target))
        return operand;
    IrType *type = ir_pointer_type(module, ir_type_of_call(module, operand->type, &operand, 1), IR_PRIVATE);
    IrAttributes *attributes = ir_attributes_new(module, 1);
    attributes->function = IR_WITH(module, IR_WITH(module, NULL, NOUNWIND), INACCESSIBLEMEMONLY);
    IrValue *copy = ir_inline_asm(module, type, ir_name(module, ""), ir_name(module, "=r,0"), IR_ASM_SIDE_EFFECT);
    return ir_call(&gen->builder, copy, IR_CONVENTION_C, attributes, &operand, 1);
}

IrValue *emit_truth(Codegen *gen, IrValue *value)
{
    IrBuilder *builder = &gen->builder;
    IrType *type = value->type;
    if (type == gen->module->i1)
        return value;
    /* A complex number is true if either part is. */
    if (type->kind == IR_TYPE_STRUCT) {
        IrValue *real = emit_truth(gen, ir_extract_value(builder, value, 0));
        return ir_binary(builder, IR_OR, 0, real, emit_truth(gen, ir_extract_value(builder, value, 1)));
    }
    /* `une` is "unordered or not equal", so a NaN is true, as NaN != 0 is. */
    IrPredicate differs = ir_is_floating(ir_scalar_type(type)) ? IR_FCMP_UNE : IR_ICMP_NE;
    IrValue *zero = ir_zero(gen->module, type);
    return ir_compare(builder, differs, value, UNLIKELY(gen->options->null_is_valid) ? disguise_null(gen, zero) : zero);
}

static IrValue *real_cast(Codegen *gen, IrOpcode opcode, IrValue *value, IrType *to)
{
    if (UNLIKELY(gen->options->strict_floats))
        return strict_cast(gen, opcode, value, to);
    return ir_cast(&gen->builder, opcode, value, to);
}

/* The IR's integers have no sign, so the C types pick the instruction. Widening goes by the sign of the source: an
 * int becomes an unsigned long by sext. */
IrValue *convert_number(Codegen *gen, IrValue *value, const Type *from, const Type *to)
{
    IrBuilder *builder = &gen->builder;
    if (to->kind == TYPE_BOOL)
        return emit_truth(gen, value);
    IrType *type = memory_type(gen, to);
    bool is_from_real = type_is_real(type_element(from)), is_to_real = type_is_real(type_element(to));
    if (!is_from_real && !is_to_real)
        return ir_integer_cast(builder, value, type, from->is_signed);
    if (!is_from_real)
        return real_cast(gen, from->is_signed ? IR_SITOFP : IR_UITOFP, value, type);
    if (!is_to_real)
        return real_cast(gen, to->is_signed ? IR_FPTOSI : IR_FPTOUI, value, type);
    bool widens = ir_scalar_type(type)->bits > ir_scalar_type(value->type)->bits;
    return real_cast(gen, widens ? IR_FPEXT : IR_FPTRUNC, value, type);
}

IrValue *convert_pointer(Codegen *gen, IrValue *pointer, IrType *to)
{
    /* LLVM does not promise that null stays null in another address space. */
    return pointer->kind == IR_ZERO ? ir_zero(gen->module, to) : ir_pointer_cast(&gen->builder, pointer, to);
}

static bool has_three_lanes(const IrType *type)
{
    return ir_is_vector(type) && type->count == 3;
}

/* bitcast needs two types of one size, and cannot go between a pointer and a number. So a pointer goes by way of an
 * integer, and a 3-vector by way of the 4-vector whose room it takes. */
IrValue *reinterpret_value(Codegen *gen, IrValue *value, IrType *to)
{
    IrBuilder *builder = &gen->builder;
    if (ir_is_pointer(value->type) && ir_is_pointer(to))
        return convert_pointer(gen, value, to);
    if (ir_is_pointer(value->type))
        return reinterpret_value(gen, ir_cast(builder, IR_PTRTOINT, value, gen->size_type), to);
    if (ir_is_pointer(to))
        return ir_cast(builder, IR_INTTOPTR, reinterpret_value(gen, value, gen->size_type), to);
    if (has_three_lanes(value->type) == has_three_lanes(to))
        return ir_cast(builder, IR_BITCAST, value, to);
    if (has_three_lanes(value->type))
        return ir_cast(builder, IR_BITCAST, resize_vector(gen, value, 4), to);
    return resize_vector(gen, ir_cast(builder, IR_BITCAST, value, ir_vector_type(gen->module, to->element, 4)), 3);
}

static IrValue *integer_to_pointer(Codegen *gen, IrValue *value, const Type *from, IrType *to)
{
    value = ir_integer_cast(&gen->builder, value, gen->size_type, from->is_signed);
    return ir_cast(&gen->builder, IR_INTTOPTR, value, to);
}

/* A sampler is written as an integer of flags, but its value is a handle that only the runtime can make. */
static NOINLINE IrValue *integer_to_sampler(Codegen *gen, IrValue *value, IrType *sampler)
{
    value = ir_integer_cast(&gen->builder, value, gen->module->i32, false);
    const Name *name = ir_name(gen->module, SAMPLER_FUNCTION);
    IrValue *result = emit_runtime_call(gen, name->text, sampler, &value, 1);
    IrGlobal *declaration = ir_find_global(gen->module, name);
    if (needs_lowering(gen, declaration))
        ir_set_lowering(gen->module, (IrFunction *)declaration, SAMPLER_LOWERING);
    return result;
}

IrValue *apply_conversion(Codegen *gen, const Expr *conversion, IrValue *value)
{
    const Type *from = conversion->operand->type, *to = conversion->type;
    switch (conversion->conversion) {
    case CONVERT_TO_BOOL: return emit_truth(gen, value);
    case CONVERT_NUMBER: return convert_number(gen, value, from, to);
    case CONVERT_POINTER: return convert_pointer(gen, value, memory_type(gen, to));
    case CONVERT_TO_POINTER: return integer_to_pointer(gen, value, from, memory_type(gen, to));
    case CONVERT_FROM_POINTER: return ir_cast(&gen->builder, IR_PTRTOINT, value, memory_type(gen, to));
    case CONVERT_SPLAT: return ir_splat(&gen->builder, value, to->width);
    case CONVERT_REINTERPRET: return reinterpret_value(gen, value, memory_type(gen, to));
    case CONVERT_COMPLEX: return convert_complex(gen, value, from, to);
    case CONVERT_TO_SAMPLER: return integer_to_sampler(gen, value, memory_type(gen, to));
    default: /* Compatible pointers, such as int (*)[] and int (*)[3], can still differ in IR. */
        return to->kind == TYPE_POINTER ? convert_pointer(gen, value, memory_type(gen, to)) : value;
    }
}
