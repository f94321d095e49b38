/* codegen/expr/arithmetic.c: operators on numbers, vectors and pointers (C17 6.5.3 to 6.5.12; OpenCL C,
 * "Operators"). Sema has converted the operands, so what is left is to pick the instruction by their type: `/` is
 * sdiv, udiv or fdiv. */
#include "codegen/expr/expr.h"
#include "codegen/expr/strict_float.h"

/* OpenCL C lets a float division be off by 2.5 ulp (units in the last place), unless
 * -cl-fp32-correctly-rounded-divide-sqrt is given. */
static void allow_inexact_division(Codegen *gen, IrValue *quotient)
{
    if (!gen->division_accuracy) {
        IrValue *ulps = ir_float(gen->module, gen->module->float_type, 2.5);
        gen->division_accuracy = ir_tuple(gen->module, &ulps, 1);
    }
    ir_annotate(&gen->builder, quotient, "fpmath", gen->division_accuracy);
}

static IrValue *real_arithmetic(Codegen *gen, Operator op, const Type *element, IrValue *left, IrValue *right)
{
    static const uint8_t opcodes[] = {[OP_ADD] = IR_FADD,
                                      [OP_SUBTRACT] = IR_FSUB,
                                      [OP_MULTIPLY] = IR_FMUL,
                                      [OP_DIVIDE] = IR_FDIV,
                                      [OP_REMAINDER] = IR_FREM};
    if (UNLIKELY(gen->options->strict_floats))
        return strict_binary(gen, opcodes[op], left, right);
    IrValue *result = ir_binary(&gen->builder, opcodes[op], 0, left, right);
    if (op == OP_DIVIDE && element->kind == TYPE_FLOAT && gen->is_opencl &&
        !gen->options->correctly_rounded_divide_sqrt)
        allow_inexact_division(gen, result);
    return result;
}

/* In OpenCL C a division by zero, or INT_MIN / -1, gives some value. A CPU would trap, so it divides by 1 instead. */
static NOINLINE IrValue *safe_divisor(Codegen *gen, const Type *element, IrValue *dividend, IrValue *divisor)
{
    IrBuilder *builder = &gen->builder;
    IrType *type = divisor->type;
    IrValue *traps = ir_compare(builder, IR_ICMP_EQ, divisor, ir_zero(gen->module, type));
    if (element->is_signed) {
        IrValue *by_minus_one = ir_compare(builder, IR_ICMP_EQ, divisor, ir_integer(gen->module, type, -1));
        if (!ir_is_zero(by_minus_one)) {
            IrValue *lowest = ir_scalar(gen->module, type, (UInt128)1 << (element->size * 8 - 1));
            IrValue *is_lowest = ir_compare(builder, IR_ICMP_EQ, dividend, lowest);
            traps = ir_binary(builder, IR_OR, 0, traps, ir_binary(builder, IR_AND, 0, by_minus_one, is_lowest));
        }
    }
    return ir_is_zero(traps) ? divisor : ir_select(builder, traps, ir_integer(gen->module, type, 1), divisor);
}

static IrValue *integer_arithmetic(Codegen *gen, Operator op, const Type *type, IrValue *left, IrValue *right)
{
    /* For each operator, the opcode for unsigned operands and that for signed ones. */
    static const uint8_t opcodes[][2] = {
        [OP_ADD] = {IR_ADD, IR_ADD},           [OP_SUBTRACT] = {IR_SUB, IR_SUB},    [OP_MULTIPLY] = {IR_MUL, IR_MUL},
        [OP_DIVIDE] = {IR_UDIV, IR_SDIV},      [OP_REMAINDER] = {IR_UREM, IR_SREM}, [OP_SHIFT_LEFT] = {IR_SHL, IR_SHL},
        [OP_SHIFT_RIGHT] = {IR_LSHR, IR_ASHR}, [OP_BIT_AND] = {IR_AND, IR_AND},     [OP_BIT_OR] = {IR_OR, IR_OR},
        [OP_BIT_XOR] = {IR_XOR, IR_XOR},
    };
    const Type *element = type_element(type);
    if (gen->is_opencl && operator_is_shift(op)) {
        /* OpenCL C takes the count modulo the width. In C, and in the IR, a count that is too large has no defined
         * result. */
        IrValue *mask = ir_integer(gen->module, right->type, (int64_t)element->size * 8 - 1);
        right = ir_binary(&gen->builder, IR_AND, 0, right, mask);
    } else if (gen->is_opencl && (op == OP_DIVIDE || op == OP_REMAINDER) && gen->target->is_cpu) {
        right = safe_divisor(gen, element, left, right);
    }
    /* Signed overflow is undefined (C17 6.5p5), and `nsw`, "no signed wrap", lets an optimiser count on that. A
     * vector does not get the flag, nor does a type narrower than int, whose overflow in C is only a conversion. */
    bool cannot_overflow = operator_can_wrap(op) && type->is_signed && !type_ranks_below_int(type) && type == element &&
                           !gen->options->signed_overflow_wraps;
    return ir_binary(&gen->builder, opcodes[op][type->is_signed], cannot_overflow ? IR_NSW : 0, left, right);
}

IrValue *emit_arithmetic(Codegen *gen, Operator op, const Type *type, IrValue *left, IrValue *right)
{
    const Type *element = type_element(type);
    if (type_is_integer(element))
        return integer_arithmetic(gen, op, type, left, right);
    if (type_is_real(element))
        return real_arithmetic(gen, op, element, left, right);
    return emit_complex_arithmetic(gen, op, type, left, right);
}

/* With a NaN, every comparison is false but !=. So that one is "unordered or not equal", and the rest are "ordered". */
IrValue *emit_comparison(Codegen *gen, Operator op, const Type *type, IrValue *left, IrValue *right)
{
    static const struct {
        uint8_t of_unsigned, of_signed, of_real;
    } predicates[] = {
        [OP_EQUAL] = {IR_ICMP_EQ, IR_ICMP_EQ, IR_FCMP_OEQ},
        [OP_NOT_EQUAL] = {IR_ICMP_NE, IR_ICMP_NE, IR_FCMP_UNE},
        [OP_LESS] = {IR_ICMP_ULT, IR_ICMP_SLT, IR_FCMP_OLT},
        [OP_LESS_EQUAL] = {IR_ICMP_ULE, IR_ICMP_SLE, IR_FCMP_OLE},
        [OP_GREATER] = {IR_ICMP_UGT, IR_ICMP_SGT, IR_FCMP_OGT},
        [OP_GREATER_EQUAL] = {IR_ICMP_UGE, IR_ICMP_SGE, IR_FCMP_OGE},
    };
    if (type->kind == TYPE_COMPLEX)
        return emit_complex_comparison(gen, op, type, left, right);
    IrPredicate predicate = type_is_real(type_element(type)) ? predicates[op].of_real
                            : type->is_signed                ? predicates[op].of_signed
                                                             : predicates[op].of_unsigned;
    if (UNLIKELY(gen->options->strict_floats) && type_is_real(type_element(type)))
        return strict_compare(gen, predicate, left, right);
    if (UNLIKELY(gen->options->null_is_valid)) {
        left = disguise_null(gen, left);
        right = disguise_null(gen, right);
    }
    return ir_compare(&gen->builder, predicate, left, right);
}

/* The IR has no `not`: ~x is x ^ -1. */
static IrValue *flip_bits(Codegen *gen, IrValue *value)
{
    return ir_binary(&gen->builder, IR_XOR, 0, value, ir_integer(gen->module, value->type, -1));
}

IrValue *emit_unary(Codegen *gen, Operator op, const Type *type, IrValue *operand)
{
    if (op == OP_PLUS)
        return operand;
    if (type->kind == TYPE_COMPLEX)
        return emit_complex_unary(gen, op, type, operand);
    if (op == OP_COMPLEMENT || (op == OP_NOT && type->kind == TYPE_BOOL))
        return flip_bits(gen, operand);
    if (op == OP_NOT)
        return emit_comparison(gen, OP_EQUAL, type, operand, ir_zero(gen->module, operand->type));
    if (type_is_real(type_element(type)))
        return ir_fneg(&gen->builder, operand);
    return integer_arithmetic(gen, OP_SUBTRACT, type, ir_zero(gen->module, operand->type), operand);
}

IrValue *emit_element_count(Codegen *gen, const Type *array)
{
    IrValue *count = NULL;
    for (; is_variable_array(array); array = array->base) {
        Symbol *variable = array->array_kind == ARRAY_VARIABLE ? array->length_variable : NULL;
        IrValue *length = variable ? emit_load(gen, variable_address(gen, variable), variable->type)
                                   : size_constant(gen, array->length);
        count = count ? ir_binary(&gen->builder, IR_MUL, IR_NUW, count, length) : length;
    }
    return count;
}

/* p + n moves by n elements (C17 6.5.6p8), and getelementptr does that scaling. `inbounds` promises that the result
 * stays in p's object, as C requires. GNU C lets a function pointer move too, by bytes. */
IrValue *emit_pointer_offset(Codegen *gen, const Type *pointee, IrValue *pointer, IrValue *count)
{
    IrBuilder *builder = &gen->builder;
    if (pointee->kind == TYPE_FUNCTION) {
        IrValue *bytes = ir_pointer_cast(builder, pointer, byte_pointer_type(gen, IR_PRIVATE));
        return ir_pointer_cast(builder, ir_gep(builder, 0, bytes, &count, 1), pointer->type);
    }
    if (is_variable_array(pointee))
        count = ir_binary(builder, IR_MUL, 0, count, emit_element_count(gen, pointee));
    if (count->kind == IR_INTEGER && ir_is_zero(count))
        return pointer;
    /* (char *)0 + n is an old way to make a pointer of a number. */
    bool may_wrap = gen->options->signed_overflow_wraps || pointer->kind == IR_ZERO;
    IrValue *start = pointee_address(gen, pointer, pointee).pointer;
    return ir_pointer_cast(builder, ir_gep(builder, may_wrap ? 0 : IR_INBOUNDS, start, &count, 1), pointer->type);
}

/* p - q counts elements (C17 6.5.6p9): the distance in bytes, divided by an element's size, which leaves no
 * remainder. */
IrValue *emit_pointer_distance(Codegen *gen, const Type *pointee, IrValue *left, IrValue *right)
{
    IrBuilder *builder = &gen->builder;
    IrValue *end = ir_cast(builder, IR_PTRTOINT, left, gen->size_type);
    IrValue *bytes = ir_binary(builder, IR_SUB, 0, end, ir_cast(builder, IR_PTRTOINT, right, gen->size_type));
    if (is_variable_array(pointee)) {
        IrValue *element_size = size_constant(gen, ir_size_of(gen->module, memory_type(gen, pointee)));
        IrValue *size = ir_binary(builder, IR_MUL, IR_NUW, emit_element_count(gen, pointee), element_size);
        return ir_binary(builder, IR_SDIV, IR_EXACT, bytes, size);
    }
    return pointee->size > 1 ? ir_binary(builder, IR_SDIV, IR_EXACT, bytes, size_constant(gen, pointee->size)) : bytes;
}
