/* ir/fold.c: casts, arithmetic, comparisons and addresses of constants (LLVM, "Constant Expressions").
 * ir/scalar.h gives the results. The rarer floating types, such as x86's of 80 bits, go to support/real/, and so
 * does a cast that may be of a NaN. */
#include "ir/fold.h"

#include "ir/module.h"
#include "ir/scalar.h"

static IrValue *expression_of(IrModule *module, IrValue head, IrType *source, IrValue *first, IrValue *const *rest,
                              size_t rest_count)
{
    ArenaMark mark = arena_mark(&module->scratch);
    IrInstruction *shape = arena_zeroed(&module->scratch, ir_instruction_size(head.opcode, 0, rest_count + 1));
    shape->value = head;
    shape->operand_count = rest_count + 1;
    shape->operands[0] = first;
    for (size_t i = 0; i < rest_count; i++)
        shape->operands[i + 1] = rest[i];
    if (head.opcode == IR_GETELEMENTPTR)
        ir_set_named_type(shape, source);
    IrValue *expression = ir_expression(module, shape);
    arena_rewind(&module->scratch, mark);
    return expression;
}

static bool is_plain_integer(const IrValue *value)
{
    return value->kind == IR_INTEGER && value->type->bits <= 128;
}

static bool is_float(const IrValue *value)
{
    return value->kind == IR_FLOAT;
}

static IrInteger integer_of(const IrValue *integer)
{
    return ir_read_integer(ir_scalar_bits(integer), integer->type->bits);
}

/* `operation` is an opcode or a predicate; a cast has no `right`. */
typedef IrValue *LaneRule(IrModule *module, unsigned operation, IrValue *left, IrValue *right, IrType *result);

static IrValue *fold_lanes(IrModule *module, LaneRule *rule, unsigned operation, IrValue *left, IrValue *right,
                           IrType *result)
{
    if (!ir_is_vector(result))
        return rule(module, operation, left, right, result);
    if (!ir_is_vector(left->type) || left->type->count != result->count)
        return NULL;
    ArenaMark mark = arena_mark(&module->scratch);
    IrValue **lanes = ARENA_ARRAY(&module->scratch, IrValue *, result->count);
    bool is_known = true;
    for (size_t i = 0; is_known && i < result->count; i++) {
        IrValue *left_lane = ir_element(module, left, i);
        IrValue *right_lane = right ? ir_element(module, right, i) : NULL;
        if (left_lane && (right_lane || !right))
            lanes[i] = rule(module, operation, left_lane, right_lane, result->element);
        is_known = lanes[i] != NULL;
    }
    IrValue *vector = is_known ? ir_aggregate(module, result, lanes) : NULL;
    arena_rewind(&module->scratch, mark);
    return vector;
}

static IrValue *cast_in_software(IrModule *module, IrOpcode opcode, IrValue *value, IrType *to)
{
    if (opcode == IR_UITOFP || opcode == IR_SITOFP) {
        UInt128 bits = opcode == IR_SITOFP ? (UInt128)integer_of(value).as_signed : ir_scalar_bits(value);
        return ir_float_from_real(module, to, real_from_integer(ir_real_format(to), bits, opcode == IR_SITOFP));
    }
    if (ir_is_floating(to))
        return ir_float_from_real(module, to, ir_float_as_real(value));
    UInt128 whole;
    return real_to_integer(ir_float_as_real(value), to->bits, opcode == IR_FPTOSI, &whole)
               ? ir_scalar(module, to, whole)
               : NULL;
}

static bool is_conversion(IrOpcode opcode, const IrValue *value, const IrType *to)
{
    switch (opcode) {
    case IR_TRUNC:
    case IR_ZEXT: return is_plain_integer(value) && ir_is_integer(to);
    case IR_SEXT: return is_plain_integer(value) && ir_is_integer(to) && to->bits <= 128;
    case IR_UITOFP:
    case IR_SITOFP: return is_plain_integer(value) && ir_is_floating(to);
    case IR_FPTRUNC:
    case IR_FPEXT: return is_float(value) && ir_is_floating(to);
    case IR_FPTOUI:
    case IR_FPTOSI: return is_float(value) && ir_is_integer(to) && to->bits <= 128;
    default: return false;
    }
}

static bool is_rare_float(const IrType *type)
{
    return ir_is_floating(type) && !ir_is_real(type);
}

static IrValue *cast_lane(IrModule *module, unsigned opcode, IrValue *value, IrValue *unused, IrType *to)
{
    (void)unused;
    if (opcode == IR_BITCAST && (value->kind == IR_INTEGER || value->kind == IR_FLOAT))
        return to->bits == value->type->bits ? ir_scalar(module, to, ir_scalar_bits(value)) : NULL;
    if (opcode == IR_INTTOPTR)
        return is_plain_integer(value) && ir_is_zero(value) ? ir_zero(module, to) : NULL;
    if (!is_conversion(opcode, value, to))
        return NULL;
    if (is_float(value) || is_rare_float(to))
        return cast_in_software(module, opcode, value, to);
    UInt128 bits;
    return ir_convert(opcode, value->type, to, ir_scalar_bits(value), &bits) ? ir_scalar(module, to, bits) : NULL;
}

IrValue *ir_fold_cast(IrModule *module, IrOpcode opcode, IrValue *constant, IrType *to)
{
    if (opcode == IR_BITCAST || opcode == IR_ADDRSPACECAST)
        while (constant->type != to && ir_match(constant, IR_BITCAST))
            constant = ((IrInstruction *)constant)->operands[0];
    if (constant->type == to)
        return constant;
    if (opcode == IR_BITCAST && constant->kind == IR_UNDEF)
        return ir_undef(module, to);
    if ((opcode == IR_BITCAST || opcode == IR_PTRTOINT) && ir_is_zero(constant))
        return ir_zero(module, to);
    IrValue *plain = fold_lanes(module, cast_lane, opcode, constant, NULL, to);
    if (plain || (opcode != IR_TRUNC && !ir_is_address_cast(opcode)))
        return plain;
    return expression_of(module, (IrValue){.type = to, .opcode = opcode}, NULL, constant, NULL, 0);
}

IrValue *ir_fold_pointer_cast(IrModule *module, IrValue *constant, IrType *to)
{
    return ir_fold_cast(module, ir_pointer_cast_opcode(constant->type, to), constant, to);
}

static IrValue *integer_arithmetic(IrModule *module, IrOpcode opcode, IrValue *left, IrValue *right)
{
    IrInteger a = integer_of(left), b = integer_of(right);
    return ir_has_integer_result(opcode, left->type->bits, a, b)
               ? ir_scalar(module, left->type, ir_integer_result(opcode, a, b))
               : NULL;
}

/* Targets differ in the NaN that they give. */
static IrValue *float_arithmetic(IrModule *module, IrOpcode opcode, IrValue *left, IrValue *right)
{
    IrType *type = left->type;
    if (ir_is_real(type)) {
        uint64_t bits = ir_real_result(opcode, type->kind, ir_unsigned_value(left), ir_unsigned_value(right));
        return isnan(ir_real_value(type->kind, bits)) ? NULL : ir_scalar(module, type, bits);
    }
    RealOperation operation = opcode == IR_FADD   ? REAL_ADD
                              : opcode == IR_FSUB ? REAL_SUBTRACT
                              : opcode == IR_FMUL ? REAL_MULTIPLY
                              : opcode == IR_FDIV ? REAL_DIVIDE
                                                  : REAL_REMAINDER;
    Real result = real_compute(operation, ir_real_format(type), ir_float_as_real(left), ir_float_as_real(right));
    return real_is_nan(result) ? NULL : ir_float_from_real(module, type, result);
}

static IrValue *binary_lane(IrModule *module, unsigned opcode, IrValue *left, IrValue *right, IrType *result)
{
    (void)result;
    if (is_plain_integer(left) && is_plain_integer(right) && ir_opcode_class(opcode) == IR_CLASS_INTEGER_BINARY)
        return integer_arithmetic(module, opcode, left, right);
    if (is_float(left) && is_float(right) && ir_opcode_class(opcode) == IR_CLASS_FLOAT_BINARY)
        return float_arithmetic(module, opcode, left, right);
    return NULL;
}

IrValue *ir_fold_binary(IrModule *module, IrOpcode opcode, IrValue *left, IrValue *right)
{
    IrValue *plain =
        left->type == right->type ? fold_lanes(module, binary_lane, opcode, left, right, left->type) : NULL;
    if (plain || (opcode != IR_ADD && opcode != IR_SUB))
        return plain;
    return expression_of(module, (IrValue){.type = left->type, .opcode = opcode}, NULL, left, &right, 1);
}

static IrValue *negate_lane(IrModule *module, unsigned opcode, IrValue *value, IrValue *unused, IrType *type)
{
    (void)opcode, (void)unused;
    if (value->kind != IR_FLOAT)
        return NULL;
    return ir_scalar(module, type, ir_negated_real(ir_scalar_bits(value), type->bits));
}

IrValue *ir_fold_fneg(IrModule *module, IrValue *constant)
{
    return fold_lanes(module, negate_lane, IR_FNEG, constant, NULL, constant->type);
}

static IrValue *compare_lane(IrModule *module, unsigned predicate, IrValue *left, IrValue *right, IrType *result)
{
    (void)result;
    if (ir_is_integer_predicate(predicate) && is_plain_integer(left) && is_plain_integer(right))
        return ir_bool(module, ir_integers_compare(predicate, integer_of(left), integer_of(right)));
    if (ir_is_integer_predicate(predicate) || !is_float(left) || !is_float(right))
        return NULL;
    return ir_bool(module, predicate & real_compare(ir_float_as_real(left), ir_float_as_real(right)));
}

IrValue *ir_fold_compare(IrModule *module, IrPredicate predicate, IrValue *left, IrValue *right)
{
    if (left->type != right->type)
        return NULL;
    return fold_lanes(module, compare_lane, predicate, left, right, ir_shaped_like(module, module->i1, left->type));
}

IrValue *ir_fold_gep(IrModule *module, unsigned flags, IrValue *pointer, IrValue *const *indices, size_t count)
{
    return ir_fold_gep_over(module, flags, pointer->type->element, pointer, indices, count);
}

IrValue *ir_fold_gep_over(IrModule *module, unsigned flags, IrType *source, IrValue *pointer, IrValue *const *indices,
                          size_t count)
{
    if (count == 0 || (count == 1 && ir_is_zero(indices[0])))
        return pointer;
    IrType *type = ir_gep_type(module, source, pointer, indices, count);
    IrValue head = {.type = type ? type : pointer->type, .opcode = IR_GETELEMENTPTR, .flags = (uint16_t)flags};
    return expression_of(module, head, source, pointer, indices, count);
}

IrValue *ir_fold_insert(IrModule *module, IrValue *constant, IrValue *member, uint64_t index)
{
    if (constant->kind == IR_EXPRESSION)
        return NULL;
    ArenaMark mark = arena_mark(&module->scratch);
    IrValue **members = ARENA_ARRAY(&module->scratch, IrValue *, constant->type->count);
    for (size_t i = 0; i < constant->type->count; i++)
        members[i] = i == index ? member : ir_element(module, constant, i);
    IrValue *result = ir_aggregate(module, constant->type, members);
    arena_rewind(&module->scratch, mark);
    return result;
}

static IrValue *shuffled_lane(IrModule *module, const IrValue *first, const IrValue *second, const IrValue *selector)
{
    if (selector->kind != IR_INTEGER)
        return ir_undef(module, first->type->element);
    uint64_t lane = ir_unsigned_value(selector);
    uint64_t width = first->type->count;
    return lane < 2 * width ? ir_element(module, lane < width ? first : second, lane % width) : NULL;
}

IrValue *ir_fold_shuffle(IrModule *module, IrValue *first, IrValue *second, IrValue *mask)
{
    ArenaMark mark = arena_mark(&module->scratch);
    size_t count = mask->type->count;
    IrValue **lanes = ARENA_ARRAY(&module->scratch, IrValue *, count);
    bool is_known = first->type == second->type;
    for (size_t i = 0; is_known && i < count; i++) {
        lanes[i] = shuffled_lane(module, first, second, ir_element(module, mask, i));
        is_known = lanes[i] != NULL;
    }
    IrValue *result =
        is_known ? ir_aggregate(module, ir_vector_type(module, first->type->element, count), lanes) : NULL;
    arena_rewind(&module->scratch, mark);
    return result;
}
