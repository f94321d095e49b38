/* codegen/builtin/number.c: the GNU builtins that count bits, check for overflow, and classify reals. */
#include "codegen/builtin/builtin.h"

#include "sema/builtin/real_class.h"

static IrValue *count_zeros(Codegen *gen, const char *intrinsic, IrValue *value)
{
    /* C leaves the count for 0 undefined. It is the width here, as it is when sema folds it. */
    return call_in_own_type(gen, intrinsic, (IrValue *[]){value, ir_bool(gen->module, false)}, 2);
}

static IrValue *emit_bits(Codegen *gen, Operation operation, IrValue **values)
{
    IrBuilder *builder = &gen->builder;
    IrValue *value = values[0];
    IrValue *zero = ir_zero(gen->module, value->type), *one = ir_integer(gen->module, value->type, 1);
    switch (operation) {
    case OPERATION_leading_zeros: return count_zeros(gen, "llvm.ctlz", value);
    case OPERATION_trailing_zeros: return count_zeros(gen, "llvm.cttz", value);
    case OPERATION_redundant_sign_bits: {
        IrValue *sign =
            ir_binary(builder, IR_ASHR, 0, value, ir_integer(gen->module, value->type, value->type->bits - 1));
        return ir_binary(builder, IR_SUB, 0, count_zeros(gen, "llvm.ctlz", ir_binary(builder, IR_XOR, 0, value, sign)),
                         one);
    }
    case OPERATION_first_set_bit: {
        IrValue *position = ir_binary(builder, IR_ADD, 0, count_zeros(gen, "llvm.cttz", value), one);
        return ir_select(builder, emit_truth(gen, value), position, zero);
    }
    case OPERATION_set_bits: return call_in_own_type(gen, "llvm.ctpop", values, 1);
    case OPERATION_parity: return ir_binary(builder, IR_AND, 0, call_in_own_type(gen, "llvm.ctpop", values, 1), one);
    case OPERATION_swapped_bytes: return call_in_own_type(gen, "llvm.bswap", values, 1);
    case OPERATION_reversed_bits: return call_in_own_type(gen, "llvm.bitreverse", values, 1);
    case OPERATION_left_rotation: return call_in_own_type(gen, "llvm.fshl", (IrValue *[]){value, value, values[1]}, 3);
    case OPERATION_right_rotation: return call_in_own_type(gen, "llvm.fshr", (IrValue *[]){value, value, values[1]}, 3);
    default: {
        IrValue *negated = ir_binary(builder, IR_SUB, 0, zero, value);
        return ir_select(builder, ir_compare(builder, IR_ICMP_SLT, value, zero), negated, value);
    }
    }
}

/* Which of __builtin_add_overflow and its kin an operation is. */
typedef enum CheckedKind { NOT_CHECKED, SUM, DIFFERENCE, PRODUCT } CheckedKind;

static CheckedKind checked_kind(Operation operation)
{
    switch (operation) {
    case OPERATION_checked_sum: return SUM;
    case OPERATION_checked_difference: return DIFFERENCE;
    case OPERATION_checked_product: return PRODUCT;
    default: return NOT_CHECKED;
    }
}

/* The wrapped result, and whether it differs from the true one. */
typedef struct Checked {
    IrValue *result, *has_overflowed;
} Checked;

static Checked check_in_one_type(Codegen *gen, Operation operation, const Type *type, IrValue **values)
{
    static const char *const intrinsics[][2] = {
        [SUM] = {"llvm.uadd.with.overflow", "llvm.sadd.with.overflow"},
        [DIFFERENCE] = {"llvm.usub.with.overflow", "llvm.ssub.with.overflow"},
        [PRODUCT] = {"llvm.umul.with.overflow", "llvm.smul.with.overflow"},
    };
    IrType *pair = ir_struct_type(gen->module, (IrType *[]){values[0]->type, gen->module->i1}, 2, false);
    IrValue *both = ir_call_intrinsic(&gen->builder, intrinsics[checked_kind(operation)][type->is_signed],
                                      values[0]->type, pair, values, 2);
    IrValue *result = ir_extract_value(&gen->builder, both, 0);
    return (Checked){result, ir_extract_value(&gen->builder, both, 1)};
}

/* How many bits a signed integer needs to hold every value of the type. */
static uint64_t signed_bits(const Type *type)
{
    return type->size * 8 + !type->is_signed;
}

static uint64_t exact_bits(const Expr *call)
{
    uint64_t left = signed_bits(argument_type(call, 0)), right = signed_bits(argument_type(call, 1));
    if (operation_of(call) != OPERATION_checked_product)
        return MAX(left, right) + 1;
    bool are_both_signed = argument_type(call, 0)->is_signed && argument_type(call, 1)->is_signed;
    return left + right - !are_both_signed; /* only the product of two least values needs the last bit */
}

/* Computes the true result in an integer that is sure to hold it, and sees whether it survives narrowing. */
static Checked check_by_widening(Codegen *gen, const Expr *call, const Type *type, IrValue **values)
{
    static const IrOpcode opcodes[] = {[SUM] = IR_ADD, [DIFFERENCE] = IR_SUB, [PRODUCT] = IR_MUL};
    IrBuilder *builder = &gen->builder;
    unsigned bits = 32;
    while (bits < MAX(exact_bits(call), signed_bits(type)))
        bits *= 2;
    IrType *wide = ir_integer_type(gen->module, bits);
    IrValue *left = ir_integer_cast(builder, values[0], wide, argument_type(call, 0)->is_signed);
    IrValue *right = ir_integer_cast(builder, values[1], wide, argument_type(call, 1)->is_signed);
    IrValue *exact = ir_binary(builder, opcodes[checked_kind(operation_of(call))], 0, left, right);
    IrValue *result = ir_integer_cast(builder, exact, value_type(gen, type), false);
    return (Checked){result,
                     ir_compare(builder, IR_ICMP_NE, ir_integer_cast(builder, result, wide, type->is_signed), exact)};
}

static bool is_same_integer(const Type *a, const Type *b)
{
    return a->size == b->size && a->is_signed == b->is_signed && a->kind != TYPE_BOOL;
}

IrValue *emit_integer_operation(Codegen *gen, const Expr *call, IrValue **values)
{
    if (checked_kind(operation_of(call)) == NOT_CHECKED)
        return ir_integer_cast(&gen->builder, emit_bits(gen, operation_of(call), values), value_type(gen, call->type),
                               false);
    const Type *type = argument_type(call, 2)->base;
    bool has_one_type = is_same_integer(argument_type(call, 0), type) && is_same_integer(argument_type(call, 1), type);
    Checked checked = has_one_type ? check_in_one_type(gen, operation_of(call), type, values)
                                   : check_by_widening(gen, call, type, values);
    emit_store(gen, checked.result, pointee_address(gen, values[2], type), type);
    return checked.has_overflowed;
}

static IrValue *compare_magnitude(Codegen *gen, IrPredicate predicate, IrValue *value, Real bound)
{
    IrValue *magnitude = call_in_own_type(gen, "llvm.fabs", &value, 1);
    return ir_compare(&gen->builder, predicate, magnitude, ir_float_from_real(gen->module, value->type, bound));
}

/* It looks at the bits, since no comparison of reals tells -0.0 from 0.0, or gives the sign of a NaN. */
static IrValue *has_sign_bit(Codegen *gen, IrValue *value)
{
    IrType *integer = ir_integer_type(gen->module, (unsigned)ir_bits_of(gen->module, value->type));
    IrValue *bits = ir_cast(&gen->builder, IR_BITCAST, value, integer);
    return ir_compare(&gen->builder, IR_ICMP_SLT, bits, ir_zero(gen->module, integer));
}

static IrValue *emit_real_class(Codegen *gen, const Type *type, IrValue *const *answers, IrValue *value)
{
    IrBuilder *builder = &gen->builder;
    IrValue *answer = answers[CLASS_ZERO];
    answer = ir_select(builder, emit_truth(gen, value), answers[CLASS_SUBNORMAL], answer);
    answer = ir_select(builder, compare_magnitude(gen, IR_FCMP_OGE, value, smallest_normal(type)),
                       answers[CLASS_NORMAL], answer);
    answer =
        ir_select(builder, compare_magnitude(gen, IR_FCMP_OEQ, value, REAL_INFINITY), answers[CLASS_INFINITE], answer);
    return ir_select(builder, ir_compare(builder, IR_FCMP_UNO, value, value), answers[CLASS_NAN], answer);
}

static IrValue *emit_real_test(Codegen *gen, const Expr *call, IrValue **values)
{
    IrValue *value = values[0];
    switch (operation_of(call)) {
    case OPERATION_is_nan: return ir_compare(&gen->builder, IR_FCMP_UNO, value, value);
    case OPERATION_is_infinite: return compare_magnitude(gen, IR_FCMP_OEQ, value, REAL_INFINITY);
    case OPERATION_is_finite: return compare_magnitude(gen, IR_FCMP_OLT, value, REAL_INFINITY);
    case OPERATION_is_normal: {
        IrValue *is_large_enough = compare_magnitude(gen, IR_FCMP_OGE, value, smallest_normal(argument_type(call, 0)));
        return ir_binary(&gen->builder, IR_AND, 0, is_large_enough,
                         compare_magnitude(gen, IR_FCMP_OLT, value, REAL_INFINITY));
    }
    case OPERATION_sign_bit: return has_sign_bit(gen, value);
    case OPERATION_is_greater: return ir_compare(&gen->builder, IR_FCMP_OGT, value, values[1]);
    case OPERATION_is_greater_or_equal: return ir_compare(&gen->builder, IR_FCMP_OGE, value, values[1]);
    case OPERATION_is_less: return ir_compare(&gen->builder, IR_FCMP_OLT, value, values[1]);
    case OPERATION_is_less_or_equal: return ir_compare(&gen->builder, IR_FCMP_OLE, value, values[1]);
    case OPERATION_is_less_or_greater: return ir_compare(&gen->builder, IR_FCMP_ONE, value, values[1]);
    default: return ir_compare(&gen->builder, IR_FCMP_UNO, value, values[1]);
    }
}

static IrValue *emit_integer_power(Codegen *gen, IrValue **values)
{
    IrType *types[] = {values[0]->type, values[1]->type};
    return ir_call_overloaded(&gen->builder, "llvm.powi", types, 2, types[0], values, 2);
}

IrValue *emit_real_operation(Codegen *gen, const Expr *call, IrValue **values)
{
    IrBuilder *builder = &gen->builder;
    IrModule *module = gen->module;
    switch (operation_of(call)) {
    case OPERATION_infinity_sign: {
        IrValue *sign = ir_select(builder, has_sign_bit(gen, values[0]), ir_i32(module, -1), ir_i32(module, 1));
        return ir_select(builder, compare_magnitude(gen, IR_FCMP_OEQ, values[0], REAL_INFINITY), sign,
                         ir_i32(module, 0));
    }
    case OPERATION_real_class: { /* __builtin_fpclassify takes an answer for each class, and then the number */
        uint32_t last = call->call.arguments.count - 1;
        return emit_real_class(gen, argument_type(call, last), values, values[last]);
    }
    case OPERATION_integer_power: return emit_integer_power(gen, values);
    default: return ir_integer_cast(builder, emit_real_test(gen, call, values), module->i32, false);
    }
}
