/* codegen/expr/complex.c: complex numbers (C17 Annex G). A value is an IR struct of its two parts. */
#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"

typedef struct Parts {
    IrValue *real, *imaginary; /* a real operand has no imaginary part, which is not the same as a zero (C17 G.5) */
} Parts;

static Parts parts_of(Codegen *gen, IrValue *value)
{
    if (value->type->kind != IR_TYPE_STRUCT)
        return (Parts){value, NULL};
    IrValue *real = ir_extract_value(&gen->builder, value, 0);
    return (Parts){real, ir_extract_value(&gen->builder, value, 1)};
}

IrValue *complex_of(Codegen *gen, const Type *type, IrValue *real, IrValue *imaginary)
{
    IrValue *value = ir_insert_value(&gen->builder, ir_undef(gen->module, memory_type(gen, type)), real, 0);
    return ir_insert_value(&gen->builder, value, imaginary, 1);
}

/* a * b `op` c * d */
static IrValue *combine_products(Codegen *gen, const Type *part, IrValue *a, IrValue *b, Operator op, IrValue *c,
                                 IrValue *d)
{
    IrValue *first = emit_arithmetic(gen, OP_MULTIPLY, part, a, b);
    return emit_arithmetic(gen, op, part, first, emit_arithmetic(gen, OP_MULTIPLY, part, c, d));
}

/* (a + bi)(c + di) = (ac - bd) + (ad + bc)i */
static IrValue *multiply(Codegen *gen, const Type *type, Parts x, Parts y)
{
    IrValue *real = combine_products(gen, type->base, x.real, y.real, OP_SUBTRACT, x.imaginary, y.imaginary);
    IrValue *imaginary = combine_products(gen, type->base, x.real, y.imaginary, OP_ADD, x.imaginary, y.real);
    return complex_of(gen, type, real, imaginary);
}

/* (a + bi) / (c + di) = ((ac + bd) + (bc - ad)i) / (cc + dd) */
static IrValue *divide(Codegen *gen, const Type *type, Parts x, Parts y)
{
    const Type *part = type->base;
    IrValue *norm = combine_products(gen, part, y.real, y.real, OP_ADD, y.imaginary, y.imaginary);
    IrValue *real = combine_products(gen, part, x.real, y.real, OP_ADD, x.imaginary, y.imaginary);
    IrValue *imaginary = combine_products(gen, part, x.imaginary, y.real, OP_SUBTRACT, x.real, y.imaginary);
    real = emit_arithmetic(gen, OP_DIVIDE, part, real, norm);
    return complex_of(gen, type, real, emit_arithmetic(gen, OP_DIVIDE, part, imaginary, norm));
}

/* libgcc has no functions to multiply or divide complex integers, and its functions for half are not used. */
static bool has_library_functions(const Type *type)
{
    return type_is_real(type->base) && type->base->kind != TYPE_HALF;
}

/* __mulsc3 and its kin, in libgcc, get infinities right (C17 G.5.1). */
static IrValue *call_library(Codegen *gen, Operator op, const Type *type, Parts x, Parts y)
{
    static const char modes[] = {
        [IR_TYPE_FLOAT] = 's', [IR_TYPE_DOUBLE] = 'd', [IR_TYPE_X86_FP80] = 'x', [IR_TYPE_FP128] = 't'};
    const char *name =
        arena_format(&gen->scratch, "__%s%cc3", op == OP_MULTIPLY ? "mul" : "div", modes[x.real->type->kind]);
    const Type *parameters[] = {type->base, type->base, type->base, type->base};
    IrValue *arguments[] = {x.real, x.imaginary, y.real, y.imaginary};
    return emit_library_call(gen, name, type_function(gen->types, type, parameters, 4, false), arguments);
}

static IrValue *add_or_subtract(Codegen *gen, Operator op, const Type *type, Parts x, Parts y)
{
    IrValue *real = emit_arithmetic(gen, op, type->base, x.real, y.real);
    if (!y.imaginary)
        return complex_of(gen, type, real, x.imaginary);
    if (!x.imaginary)
        return complex_of(gen, type, real,
                          emit_unary(gen, op == OP_ADD ? OP_PLUS : OP_NEGATE, type->base, y.imaginary));
    return complex_of(gen, type, real, emit_arithmetic(gen, op, type->base, x.imaginary, y.imaginary));
}

/* Multiplies or divides each part by a real. */
static IrValue *scale(Codegen *gen, Operator op, const Type *type, Parts x, IrValue *by)
{
    IrValue *real = emit_arithmetic(gen, op, type->base, x.real, by);
    return complex_of(gen, type, real, emit_arithmetic(gen, op, type->base, x.imaginary, by));
}

IrValue *emit_complex_arithmetic(Codegen *gen, Operator op, const Type *type, IrValue *left, IrValue *right)
{
    Parts x = parts_of(gen, left), y = parts_of(gen, right);
    if (operator_is_additive(op))
        return add_or_subtract(gen, op, type, x, y);
    if (!y.imaginary)
        return scale(gen, op, type, x, y.real);
    if (!x.imaginary && op == OP_MULTIPLY)
        return scale(gen, op, type, y, x.real);
    if (!x.imaginary)
        x.imaginary = ir_zero(gen->module, x.real->type);
    if (has_library_functions(type) && !gen->options->fast_math)
        return call_library(gen, op, type, x, y);
    return op == OP_MULTIPLY ? multiply(gen, type, x, y) : divide(gen, type, x, y);
}

IrValue *emit_complex_comparison(Codegen *gen, Operator op, const Type *type, IrValue *left, IrValue *right)
{
    Parts x = parts_of(gen, left), y = parts_of(gen, right);
    IrValue *real = emit_comparison(gen, op, type->base, x.real, y.real);
    IrValue *imaginary = emit_comparison(gen, op, type->base, x.imaginary, y.imaginary);
    return ir_binary(&gen->builder, op == OP_EQUAL ? IR_AND : IR_OR, 0, real, imaginary);
}

/* `-` negates both parts. GNU C's `~` gives the conjugate, which negates only the imaginary one. */
IrValue *emit_complex_unary(Codegen *gen, Operator op, const Type *type, IrValue *operand)
{
    Parts x = parts_of(gen, operand);
    IrValue *real = op == OP_NEGATE ? emit_unary(gen, OP_NEGATE, type->base, x.real) : x.real;
    return complex_of(gen, type, real, emit_unary(gen, OP_NEGATE, type->base, x.imaginary));
}

IrValue *convert_complex(Codegen *gen, IrValue *value, const Type *from, const Type *to)
{
    Parts x = parts_of(gen, value);
    IrValue *real = convert_number(gen, x.real, from->base, to->base);
    return complex_of(gen, to, real, convert_number(gen, x.imaginary, from->base, to->base));
}
