/* sema/constant/number.c: the target's arithmetic on single integers and reals. Each result is rounded to its own type,
 * so a folded value is the one that the code would give. */
#include "sema/constant/fold.h"
#include "sema/scope.h"

bool number_is_zero(const Expr *number)
{
    return number->kind == EXPR_INTEGER ? number->integer == 0 : real_is_zero(number->real);
}

bool number_fits_real(const Expr *number, const Type *type)
{
    if (number->kind == EXPR_REAL)
        return real_fits(real_format_of(type), number->real);
    UInt128 bits = (UInt128)number->integer, back;
    bool is_signed = number->type->is_signed;
    return real_to_integer(real_from_integer(real_format_of(type), bits, is_signed), 128, is_signed, &back) &&
           back == bits;
}

/* Out of range the result is undefined (C17 6.3.1.4); this saturates, as Clang does. */
static Int128 truncate_real(const Type *type, Real value)
{
    UInt128 whole;
    real_to_integer(value, (unsigned)type->size * 8, type->is_signed, &whole);
    return (Int128)whole;
}

Expr *number_convert(Sema *sema, const Type *type, const Expr *number)
{
    if (type->kind == TYPE_BOOL)
        return expr_integer(sema, number->loc, type, !number_is_zero(number));
    if (number->kind == EXPR_REAL)
        return type_is_real(type) ? expr_real(sema, number->loc, type, number->real)
                                  : expr_integer(sema, number->loc, type, truncate_real(type, number->real));
    if (!type_is_real(type))
        return expr_integer(sema, number->loc, type, number->integer);
    return expr_real(sema, number->loc, type,
                     real_from_integer(real_format_of(type), (UInt128)number->integer, number->type->is_signed));
}

Expr *number_unary(Sema *sema, Operator op, const Type *type, const Expr *number)
{
    if (op == OP_NOT)
        return expr_integer(sema, number->loc, type, number_is_zero(number));
    if (number->kind == EXPR_REAL)
        return expr_real(sema, number->loc, type, op == OP_NEGATE ? real_negate(number->real) : number->real);
    UInt128 bits = (UInt128)number->integer;
    return expr_integer(sema, number->loc, type,
                        (Int128)(op == OP_NEGATE       ? -bits
                                 : op == OP_COMPLEMENT ? ~bits
                                                       : bits));
}

static Int128 divide(Operator op, bool is_signed, Int128 a, Int128 b)
{
    if (!is_signed)
        return (Int128)(op == OP_DIVIDE ? (UInt128)a / (UInt128)b : (UInt128)a % (UInt128)b);
    if (b == -1) /* the host would trap on the lowest value */
        return op == OP_DIVIDE ? (Int128)(-(UInt128)a) : 0;
    return op == OP_DIVIDE ? a / b : a % b;
}

/* OpenCL C takes the count modulo the width ("Shift Operators"); C leaves a larger one undefined. */
static Int128 shift(Operator op, const Type *type, Int128 value, Int128 count)
{
    unsigned bits = (unsigned)((UInt128)count & (type->size * 8 - 1));
    if (op == OP_SHIFT_LEFT)
        return (Int128)((UInt128)value << bits);
    return type->is_signed ? value >> bits : (Int128)((UInt128)value >> bits);
}

/* Signed overflow would be undefined in the compiler itself, so the work is done in unsigned numbers. expr_integer()
 * then wraps the result to the type. */
static Int128 integer_arithmetic(Operator op, const Type *type, Int128 a, Int128 b)
{
    switch (op) {
    case OP_ADD: return (Int128)((UInt128)a + (UInt128)b);
    case OP_SUBTRACT: return (Int128)((UInt128)a - (UInt128)b);
    case OP_MULTIPLY: return (Int128)((UInt128)a * (UInt128)b);
    case OP_DIVIDE:
    case OP_REMAINDER: return divide(op, type->is_signed, a, b);
    case OP_BIT_AND: return a & b;
    case OP_BIT_OR: return a | b;
    case OP_BIT_XOR: return a ^ b;
    default: return shift(op, type, a, b);
    }
}

static Real real_arithmetic(Operator op, const Type *type, Real a, Real b)
{
    RealOperation operation = op == OP_ADD        ? REAL_ADD
                              : op == OP_SUBTRACT ? REAL_SUBTRACT
                              : op == OP_MULTIPLY ? REAL_MULTIPLY
                                                  : REAL_DIVIDE;
    return real_compute(operation, real_format_of(type), a, b);
}

static bool is_less(const Expr *a, const Expr *b)
{
    if (a->kind == EXPR_REAL)
        return real_is_less(a->real, b->real);
    return a->type->is_signed ? a->integer < b->integer : (UInt128)a->integer < (UInt128)b->integer;
}

static bool holds(Operator op, const Expr *a, const Expr *b)
{
    bool is_equal = a->kind == EXPR_REAL ? real_equals(a->real, b->real) : a->integer == b->integer;
    switch (op) {
    case OP_EQUAL: return is_equal;
    case OP_NOT_EQUAL: return !is_equal;
    case OP_LESS: return is_less(a, b);
    case OP_LESS_EQUAL: return is_equal || is_less(a, b);
    case OP_GREATER: return is_less(b, a);
    case OP_GREATER_EQUAL: return is_equal || is_less(b, a);
    case OP_AND: return !number_is_zero(a) && !number_is_zero(b);
    default: return !number_is_zero(a) || !number_is_zero(b);
    }
}

/* Where the program may look at exceptions or change the rounding, 1.0 / 3 is worked out as it runs (C17 F.8.4). */
static bool must_wait_until_run(const Sema *sema)
{
    if (!sema->body || sema->wants_constant || sema_is_opencl(sema))
        return false;
    return sema->context->options.code.strict_floats ||
           sema->body->function->symbol->attributes->restraints & (RESTRAIN_TRAPS | RESTRAIN_FOR_FENV);
}

bool conversion_must_wait(const Sema *sema, const Type *type, const Expr *number)
{
    return type_is_real(type) && must_wait_until_run(sema) && !number_fits_real(number, type);
}

Expr *number_binary(Sema *sema, Operator op, const Type *type, const Expr *left, const Expr *right, int truth)
{
    if (operator_gives_truth(op))
        return expr_integer(sema, left->loc, type, holds(op, left, right) ? truth : 0);
    if (left->kind == EXPR_REAL && must_wait_until_run(sema))
        return NULL;
    if (left->kind == EXPR_REAL)
        return expr_real(sema, left->loc, type, real_arithmetic(op, type, left->real, right->real));
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && right->integer == 0)
        return NULL;
    return expr_integer(sema, left->loc, type, integer_arithmetic(op, type, left->integer, right->integer));
}

void number_to_bytes(const Expr *number, uint8_t *bytes)
{
    UInt128 bits = number->kind == EXPR_INTEGER ? (UInt128)number->integer
                                                : real_to_bits(real_format_of(number->type), number->real);
    memcpy(bytes, &bits, number->type->size);
}

Expr *number_from_bytes(Sema *sema, Loc loc, const Type *type, const uint8_t *bytes)
{
    UInt128 bits = 0;
    memcpy(&bits, bytes, type->size);
    if (type_is_integer(type))
        return expr_integer(sema, loc, type, (Int128)bits);
    /* A constant cannot keep every pattern of bits: a signalling NaN becomes quiet. */
    Expr *real = expr_real(sema, loc, type, real_from_bits(real_format_of(type), bits));
    return real_to_bits(real_format_of(type), real->real) == bits ? real : NULL;
}

bool arithmetic_overflows(const Expr *expr)
{
    const Expr *left = expr->left, *right = expr->right;
    if (left->kind != EXPR_INTEGER || right->kind != EXPR_INTEGER || !operator_can_wrap(expr->op) ||
        !expr->type->is_signed || expr->type->size > 8)
        return false;
    Int128 exact = expr->op == OP_ADD        ? left->integer + right->integer
                   : expr->op == OP_SUBTRACT ? left->integer - right->integer
                                             : left->integer * right->integer;
    return wrap_integer(expr->type, exact) != exact;
}
