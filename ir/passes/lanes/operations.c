/* ir/passes/lanes/operations.c: arithmetic and calls on values that vary. Most become the same operation on each part.
 * What moves a vector's components, such as v.yx, only picks other parts, and costs nothing. */
#include "ir/passes/lanes/widener.h"

/* A scalar operand of an operation on vectors, such as a select's condition, serves every part. */
static IrValue *operand_part(Widener *widener, IrValue *operand, unsigned part)
{
    return part_of(widener, operand, ir_is_vector(operand->type) ? part : 0);
}

static IrValue *ones(Widener *widener, IrType *type)
{
    IrType *lanes = lanes_type(widener, type);
    return ir_is_floating(lanes->element) ? ir_float(widener->module, lanes, 1) : ir_integer(widener->module, lanes, 1);
}

/* These may stay scalars: the pointer and indices of an address, and the condition of a select. */
static bool can_stay_scalar(const Widener *widener, const IrInstruction *instruction, uint32_t i)
{
    const IrValue *operand = instruction->operands[i];
    IrOpcode opcode = instruction->value.opcode;
    return shape_here(widener, operand).kind == UNIFORM && !ir_is_vector(operand->type) &&
           (opcode == IR_GETELEMENTPTR || (opcode == IR_SELECT && i == 0));
}

/* Processors have no division for vectors of integers. LLVM multiplies if the divisor is a constant. */
bool divides_as_doubles(const IrInstruction *instruction)
{
    return ir_is_integer_division(instruction->value.opcode) && !ir_is_constant(instruction->operands[1]) &&
           ir_scalar_type(instruction->value.type)->bits <= 32;
}

/* With 32 bits, a quotient that is not whole is too far from a whole number to be rounded to it in 53. */
static IrValue *divide_as_doubles(Widener *widener, IrOpcode opcode, IrValue *dividend, IrValue *divisor)
{
    IrBuilder *builder = &widener->builder;
    bool is_signed = opcode == IR_SDIV || opcode == IR_SREM;
    IrType *doubles = lanes_type(widener, widener->module->double_type);
    IrValue *left = ir_cast(builder, is_signed ? IR_SITOFP : IR_UITOFP, dividend, doubles);
    IrValue *right = ir_cast(builder, is_signed ? IR_SITOFP : IR_UITOFP, divisor, doubles);
    IrValue *quotient = ir_cast(builder, is_signed ? IR_FPTOSI : IR_FPTOUI, ir_binary(builder, IR_FDIV, 0, left, right),
                                dividend->type);
    if (opcode == IR_SDIV || opcode == IR_UDIV)
        return quotient;
    return ir_binary(builder, IR_SUB, 0, dividend, ir_binary(builder, IR_MUL, 0, quotient, divisor));
}

static IrValue *widen_part(Widener *widener, const IrInstruction *instruction, unsigned part)
{
    IrValue **operands = ARENA_ARRAY(widener->plan->arena, IrValue *, instruction->operand_count);
    bool has_vector = false;
    for (uint32_t i = instruction->operand_count; i-- > 0;) {
        bool is_scalar = can_stay_scalar(widener, instruction, i) && (i > 0 || has_vector);
        operands[i] = is_scalar ? base_of(widener, instruction->operands[i])
                                : operand_part(widener, instruction->operands[i], part);
        has_vector |= !is_scalar;
    }
    if (divides_as_doubles(instruction))
        return divide_as_doubles(widener, instruction->value.opcode, operands[0], operands[1]);
    if (ir_effects(widener->plan->editor, instruction) & IR_MAY_TRAP) /* an inactive lane must not divide by 0 */
        operands[1] = blend(widener, operands[1], ones(widener, instruction->value.type));
    return emit_like(widener, instruction, lanes_type(widener, instruction->value.type), operands);
}

static IrValue *is_index(Widener *widener, IrValue *index, unsigned number)
{
    IrValue *indices = part_of(widener, index, 0);
    return ir_compare(&widener->builder, IR_ICMP_EQ, indices, ir_integer(widener->module, indices->type, number));
}

static IrValue *extract_part(Widener *widener, IrValue *vector, IrValue *index)
{
    if (index->kind == IR_INTEGER)
        return part_of(widener, vector, (unsigned)(ir_unsigned_value(index) % vector->type->count));
    IrValue *chosen = part_of(widener, vector, 0);
    for (unsigned i = 1; i < vector->type->count; i++) {
        IrValue *is_this = is_index(widener, index, i);
        chosen = ir_select(&widener->builder, is_this, part_of(widener, vector, i), chosen);
    }
    return chosen;
}

static IrValue *insert_part(Widener *widener, IrValue *const *operands, unsigned part)
{
    IrValue *old = part_of(widener, operands[0], part), *index = operands[2];
    if (index->kind == IR_INTEGER)
        return ir_unsigned_value(index) == part ? part_of(widener, operands[1], 0) : old;
    IrValue *is_this = is_index(widener, index, part);
    return ir_select(&widener->builder, is_this, part_of(widener, operands[1], 0), old);
}

static IrValue *shuffle_part(Widener *widener, IrValue *const *operands, unsigned part)
{
    const IrValue *picked = ir_element(widener->module, operands[2], part);
    if (picked->kind != IR_INTEGER)
        return ir_undef(widener->module, lanes_type(widener, operands[0]->type));
    uint64_t count = operands[0]->type->count, number = ir_unsigned_value(picked);
    return part_of(widener, operands[number >= count], (unsigned)(number % count));
}

/* One part of a bitcast that changes the number of components, as from uchar4 to uint. The lowest bits come first. */
static IrValue *regroup_part(Widener *widener, IrValue *source, IrType *type, unsigned part)
{
    IrModule *module = widener->module;
    IrBuilder *builder = &widener->builder;
    unsigned from_bits = ir_scalar_type(source->type)->bits, to_bits = ir_scalar_type(type)->bits;
    IrType *from = lanes_type(widener, ir_integer_type(module, from_bits));
    IrType *to = lanes_type(widener, ir_integer_type(module, to_bits));
    IrValue *result = ir_zero(module, to);
    unsigned start = part * to_bits;
    for (unsigned i = start / from_bits; i * from_bits < start + to_bits; i++) {
        IrValue *piece = ir_cast(builder, IR_BITCAST, part_of(widener, source, i), from);
        piece = ir_binary(builder, IR_LSHR, 0, piece, ir_integer(module, from, start - MIN(start, i * from_bits)));
        piece = ir_integer_cast(builder, piece, to, false);
        piece = ir_binary(builder, IR_SHL, 0, piece, ir_integer(module, to, MAX(start, i * from_bits) - start));
        result = ir_binary(builder, IR_OR, 0, result, piece);
    }
    return ir_cast(builder, IR_BITCAST, result, lanes_type(widener, type));
}

/* Those that have one type throughout, but for flags such as the second argument of llvm.abs. */
bool is_elementwise_intrinsic(const IrFunction *function)
{
    const IrType *type = function->global.value_type;
    bool is_elementwise = ir_intrinsic_is_arithmetic(function->intrinsic);
    for (size_t i = 0; i < type->count; i++)
        is_elementwise =
            is_elementwise && (type->members[i] == type->element || ir_intrinsic_needs_literal(function->intrinsic, i));
    return is_elementwise;
}

static IrValue *call_intrinsic_on_part(Widener *widener, const IrInstruction *call, unsigned part)
{
    IrIntrinsic intrinsic = ir_called_intrinsic(call);
    uint32_t count = ir_call_of(call)->argument_count;
    IrValue **arguments = ARENA_ARRAY(widener->plan->arena, IrValue *, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = ir_intrinsic_needs_literal(intrinsic, i) ? call->operands[1 + i]
                                                                : part_of(widener, call->operands[1 + i], part);
    IrType *type = lanes_type(widener, call->value.type);
    const char *name = arena_format(widener->plan->arena, "llvm.%s", ir_intrinsic_name(intrinsic));
    IrValue *result = ir_call_intrinsic(&widener->builder, name, type, type, arguments, count);
    result->flags |= call->value.flags & IR_FAST;
    return result;
}

/* A function of libm's, on scalars. Inactive lanes get the argument 1, since what they hold may be slow to work on. */
static IrValue *call_maths(Widener *widener, const IrInstruction *call)
{
    IrBuilder *builder = &widener->builder;
    IrFunction *callee = ir_direct_callee(call);
    uint32_t count = ir_call_of(call)->argument_count;
    IrValue **vectors = ARENA_ARRAY(widener->plan->arena, IrValue *, 2 * (size_t)count), **scalars = vectors + count;
    for (uint32_t i = 0; i < count; i++) {
        IrValue *argument = call->operands[1 + i];
        vectors[i] = blend(widener, part_of(widener, argument, 0), ones(widener, argument->type));
    }
    if (has_vector_version(callee))
        return call_vector_version(builder, widener->plan->options, callee, vectors);
    IrValue *results = ir_poison(widener->module, lanes_type(widener, call->value.type));
    for (unsigned lane = 0; lane < widener->width; lane++) {
        for (uint32_t i = 0; i < count; i++)
            scalars[i] = ir_extract_element(builder, vectors[i], index_constant(widener, lane));
        results = ir_insert_element(builder, results, ir_build_call(builder, callee, scalars, count),
                                    index_constant(widener, lane));
    }
    return results;
}

void widen_operation(Widener *widener, const IrInstruction *instruction, IrValue **parts)
{
    IrValue *const *operands = instruction->operands;
    IrType *type = instruction->value.type;
    for (unsigned i = 0; i < part_count(type); i++) {
        switch (instruction->value.opcode) {
        case IR_EXTRACTELEMENT: parts[i] = extract_part(widener, operands[0], operands[1]); break;
        case IR_INSERTELEMENT: parts[i] = insert_part(widener, operands, i); break;
        case IR_SHUFFLEVECTOR: parts[i] = shuffle_part(widener, operands, i); break;
        case IR_BITCAST:
            parts[i] = part_count(operands[0]->type) == part_count(type) ? widen_part(widener, instruction, i)
                                                                         : regroup_part(widener, operands[0], type, i);
            break;
        case IR_CALL:
            parts[i] = is_elementwise_intrinsic(ir_direct_callee(instruction))
                           ? call_intrinsic_on_part(widener, instruction, i)
                           : call_maths(widener, instruction);
            break;
        default: parts[i] = widen_part(widener, instruction, i);
        }
    }
}
