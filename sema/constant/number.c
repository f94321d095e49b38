/* sema/constant/number.c: the target's arithmetic on single integers and reals. A long double holds every half, float
 * and double exactly, and each result is rounded to its own type, so a folded value is the one that the code would
 * give. */
#include <math.h>

#include "sema/constant/fold.h"
#include "sema/scope.h"
#include "support/literal/half.h"

enum { HALF_INFINITY = 0x7c00, HALF_SIGN = 0x8000 };

long double round_real(const Type *type, long double value)
{
    switch (type->size) {
    case 2: return round_to_half(value);
    case 4: return (float)value;
    case 8: return (double)value;
    default: return value;
    }
}

bool number_is_zero(const Expr *number)
{
    return number->kind == EXPR_INTEGER ? number->integer == 0 : number->real == 0;
}

/* Out of range the result is undefined (C17 6.3.1.4); this saturates, as Clang does. */
static Int128 truncate_real(const Type *type, long double value)
{
    unsigned bits = (unsigned)type->size * 8 - type->is_signed;
    Int128 highest = (Int128)(~(UInt128)0 >> (128 - bits));
    long double limit = ldexpl(1, (int)bits);
    if (isnan(value) || (!type->is_signed && value < 0))
        return 0;
    if (value >= limit)
        return highest;
    if (value < -limit)
        return -highest - 1;
    return value < 0 ? (Int128)value : (Int128)(UInt128)value;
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
                     number->type->is_signed ? (long double)number->integer : (long double)(UInt128)number->integer);
}

Expr *number_unary(Sema *sema, Operator op, const Type *type, const Expr *number)
{
    if (op == OP_NOT)
        return expr_integer(sema, number->loc, type, number_is_zero(number));
    if (number->kind == EXPR_REAL)
        return expr_real(sema, number->loc, type, op == OP_NEGATE ? -number->real : number->real);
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

#define REAL_ARITHMETIC(op, a, b)                                                                                      \
    ((op) == OP_ADD ? (a) + (b) : (op) == OP_SUBTRACT ? (a) - (b) : (op) == OP_MULTIPLY ? (a) * (b) : (a) / (b))

/* Rounding twice can differ from rounding once. Computing a float or a half as a double is safe, since a double has
 * more than twice their digits, but computing a double as a long double is not. */
static long double real_arithmetic(Operator op, const Type *type, long double a, long double b)
{
    long double result = type->size > 8 ? REAL_ARITHMETIC(op, a, b) : REAL_ARITHMETIC(op, (double)a, (double)b);
    return isnan(result) && !isnan(a) && !isnan(b) ? NAN : result; /* whatever sign the host gives a new NaN */
}

static bool is_less(const Expr *a, const Expr *b)
{
    if (a->kind == EXPR_REAL)
        return a->real < b->real;
    return a->type->is_signed ? a->integer < b->integer : (UInt128)a->integer < (UInt128)b->integer;
}

static bool holds(Operator op, const Expr *a, const Expr *b)
{
    bool is_equal = a->kind == EXPR_REAL ? a->real == b->real : a->integer == b->integer;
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

Expr *number_binary(Sema *sema, Operator op, const Type *type, const Expr *left, const Expr *right, int truth)
{
    if (operator_gives_truth(op))
        return expr_integer(sema, left->loc, type, holds(op, left, right) ? truth : 0);
    if (type->kind == TYPE_FLOAT128) /* a long double would lose digits */
        return NULL;
    if (left->kind == EXPR_REAL && must_wait_until_run(sema))
        return NULL;
    if (left->kind == EXPR_REAL)
        return expr_real(sema, left->loc, type, real_arithmetic(op, type, left->real, right->real));
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && right->integer == 0)
        return NULL;
    return expr_integer(sema, left->loc, type, integer_arithmetic(op, type, left->integer, right->integer));
}

/* The IEEE 754 encoding of a half: a sign, 5 bits of exponent and 10 of significand. The host may have no such type. */
static uint16_t half_bits(long double value)
{
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value))
        return (uint16_t)(sign | HALF_INFINITY | (isnan(value) ? 1U << (HALF_DIGITS - 2) : 0));
    int exponent;
    frexpl(value, &exponent);
    exponent = value == 0 ? HALF_MIN_EXPONENT : MAX(exponent, HALF_MIN_EXPONENT);
    unsigned significand = (unsigned)ldexpl(fabsl(value), HALF_DIGITS - exponent); /* its top bit adds 1 to the field */
    return (uint16_t)(sign | (((unsigned)(exponent - HALF_MIN_EXPONENT) << (HALF_DIGITS - 1)) + significand));
}

void number_to_bytes(const Expr *number, uint8_t *bytes)
{
    Int128 integer = number->integer;
    if (number->kind == EXPR_INTEGER)
        memcpy(bytes, &integer, number->type->size);
    else if (number->type->size == 2)
        memcpy(bytes, &(uint16_t){half_bits(number->real)}, 2);
    else if (number->type->size == 4)
        memcpy(bytes, &(float){(float)number->real}, 4);
    else
        memcpy(bytes, &(double){(double)number->real}, 8);
}

Expr *number_from_bytes(Sema *sema, Loc loc, const Type *type, const uint8_t *bytes)
{
    union {
        Int128 integer;
        float single;
        double twice;
    } bits = {0};
    memcpy(&bits, bytes, type->size);
    if (type_is_integer(type))
        return expr_integer(sema, loc, type, bits.integer);
    if (type->size != 4 && type->size != 8)
        return NULL;
    Expr *real = expr_real(sema, loc, type, type->size == 4 ? bits.single : bits.twice);
    uint8_t again[8];
    number_to_bytes(real, again);
    return memcmp(again, bytes, type->size) == 0 ? real : NULL; /* the host quiets a signalling NaN */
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
