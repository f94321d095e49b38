/* support/real/arithmetic.c: sums, products, quotients and remainders (IEEE 754, 5.4.1, 6 and 7.2). Each is worked out
 * on the integer significands, exactly or with a sticky bit, and real_compose() rounds it. */
#include "support/real/real.h"

/* How far a significand of 113 bits can move left, with room for a carry. */
enum { SPARE_BITS = 14 };

static UInt128 shift_right_sticky(UInt128 bits, int count)
{
    return count >= 128 ? bits != 0 : bits >> count | (bits >> count << count != bits);
}

static Real add(RealFormat format, Real a, Real b)
{
    if (real_is_less(real_magnitude(a), real_magnitude(b)))
        return add(format, b, a);
    bool signs_differ = real_has_sign(a) != real_has_sign(b);
    if (signs_differ && real_equals(a, real_negate(b)))
        return real_is_infinite(a) ? REAL_NAN : REAL_ZERO;
    if (real_is_infinite(a) || real_is_zero(b))
        return real_round(format, a);
    RealParts x = real_parts(a), y = real_parts(b);
    UInt128 larger = x.significand << SPARE_BITS;
    UInt128 smaller = shift_right_sticky(y.significand << SPARE_BITS, x.exponent - y.exponent);
    return real_compose(format, real_has_sign(a), signs_differ ? larger - smaller : larger + smaller,
                        x.exponent - SPARE_BITS);
}

static Real multiply(RealFormat format, Real a, Real b)
{
    bool has_sign = real_has_sign(a) != real_has_sign(b);
    if (real_is_infinite(a) || real_is_infinite(b))
        return real_is_zero(a) || real_is_zero(b) ? REAL_NAN : real_with_sign(REAL_INFINITY, has_sign);
    /* This is long multiplication with two digits of 64 bits. Only the upper half of the product is kept. */
    RealParts x = real_parts(a), y = real_parts(b);
    UInt128 p = x.significand << SPARE_BITS, q = y.significand << SPARE_BITS;
    UInt128 lowest = (UInt128)(uint64_t)p * (uint64_t)q;
    UInt128 middle = (p >> 64) * (uint64_t)q + (q >> 64) * (uint64_t)p + (lowest >> 64);
    UInt128 upper = (p >> 64) * (q >> 64) + (middle >> 64);
    return real_compose(format, has_sign, upper | ((uint64_t)middle || (uint64_t)lowest),
                        x.exponent + y.exponent - 2 * SPARE_BITS + 128);
}

/* Divides `*rest`, with `count` zero bits after it, by long division. Gives the quotient's low bits. */
static UInt128 divide_shifted(UInt128 *rest, int count, UInt128 divisor)
{
    UInt128 quotient = 0;
    do {
        int step = MIN(count, SPARE_BITS + 1);
        UInt128 digit = (*rest << step) / divisor;
        *rest = (*rest << step) - digit * divisor;
        quotient = (quotient << step) + digit;
        count -= step;
    } while (count > 0);
    return quotient;
}

static Real divide(RealFormat format, Real a, Real b)
{
    bool has_sign = real_has_sign(a) != real_has_sign(b);
    if ((real_is_infinite(a) && real_is_infinite(b)) || (real_is_zero(a) && real_is_zero(b)))
        return REAL_NAN;
    if (real_is_infinite(a) || real_is_zero(b))
        return real_with_sign(REAL_INFINITY, has_sign);
    if (real_is_infinite(b))
        return real_with_sign(REAL_ZERO, has_sign);
    RealParts x = real_parts(a), y = real_parts(b);
    int count = real_precision(format) + 2;
    UInt128 quotient = divide_shifted(&x.significand, count, y.significand);
    return real_compose(format, has_sign, quotient | (x.significand != 0), x.exponent - y.exponent - count);
}

static Real remainder_of(RealFormat format, Real a, Real b)
{
    if (real_is_infinite(a) || real_is_zero(b))
        return REAL_NAN;
    if (real_is_less(real_magnitude(a), real_magnitude(b)))
        return real_round(format, a);
    RealParts x = real_parts(a), y = real_parts(b);
    divide_shifted(&x.significand, x.exponent - y.exponent, y.significand);
    return real_compose(format, real_has_sign(a), x.significand, y.exponent);
}

/* Every host's double is IEEE 754's, apart from its NaNs. It serves for floats too: it has over twice their digits, so
 * rounding first to it changes no result (Figueroa, "When is double rounding innocuous?"). */
static bool compute_on_host(RealOperation operation, RealFormat format, Real a, Real b, Real *result)
{
    if ((format != REAL_SINGLE && format != REAL_DOUBLE) || !real_fits(format, a) || !real_fits(format, b))
        return false;
    double x = real_to_double(a), y = real_to_double(b);
    double z = operation == REAL_ADD        ? x + y
               : operation == REAL_SUBTRACT ? x - y
               : operation == REAL_MULTIPLY ? x * y
                                            : x / y;
    *result = real_round(format, real_from_double(z));
    return !real_is_nan(*result);
}

Real real_compute(RealOperation operation, RealFormat format, Real a, Real b)
{
    Real result;
    if (operation != REAL_REMAINDER && compute_on_host(operation, format, a, b, &result))
        return result;
    if (real_is_nan(a) || real_is_nan(b))
        return real_round(format, real_is_nan(a) ? a : b);
    switch (operation) {
    case REAL_ADD: return add(format, a, b);
    case REAL_SUBTRACT: return add(format, a, real_negate(b));
    case REAL_MULTIPLY: return multiply(format, a, b);
    case REAL_DIVIDE: return divide(format, a, b);
    default: return remainder_of(format, a, b);
    }
}

Real real_scale(Real x, int exponent)
{
    if (!real_is_finite(x))
        return x;
    RealParts parts = real_parts(x);
    return real_compose(REAL_QUAD, real_has_sign(x), parts.significand, (int64_t)parts.exponent + exponent);
}
