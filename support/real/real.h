/* support/real/real.h: floating numbers of every format that a target has, computed in software (IEEE 754). A host's
 * long double has 64, 80 or 128 bits, and hosts differ in their NaNs, so neither may decide what clef writes.
 *
 * A Real has the encoding of binary128, which holds every value of the other formats exactly. An operation takes any
 * Reals, and rounds its exact result once, to the format that it is given: to nearest, ties to even. A NaN operand is
 * passed on, made quiet; a new NaN is positive and has no payload. */
#ifndef CLEF_SUPPORT_REAL_REAL_H
#define CLEF_SUPPORT_REAL_REAL_H

#include <string.h>

#include "support/compiler.h"

typedef enum RealFormat { REAL_HALF, REAL_BFLOAT, REAL_SINGLE, REAL_DOUBLE, REAL_X87, REAL_QUAD } RealFormat;

/* `high` has the sign, 15 bits of biased exponent and the first 48 bits of the fraction. */
typedef struct Real {
    uint64_t low, high;
} Real;

enum { REAL_BIAS = 16383, REAL_HIGH_FRACTION_BITS = 48 };

#define REAL_SIGN_BIT ((uint64_t)1 << 63)
#define REAL_ZERO ((Real){0, 0})
#define REAL_ONE real_power_of_two(0)
#define REAL_INFINITY ((Real){0, 0x7fff000000000000})
#define REAL_NAN ((Real){0, 0x7fff800000000000})

/* The exponent is that of a normal number. */
static inline Real real_power_of_two(int exponent)
{
    return (Real){0, (uint64_t)(exponent + REAL_BIAS) << REAL_HIGH_FRACTION_BITS};
}

/* The power of two of the leading bit. It is -REAL_BIAS for 0 and binary128's subnormal numbers, and above REAL_BIAS
 * for what is not finite. */
static inline int real_exponent(Real x)
{
    return (int)((x.high & ~REAL_SIGN_BIT) >> REAL_HIGH_FRACTION_BITS) - REAL_BIAS;
}

/* It is true of -0.0 too, and may be of a NaN. */
static inline bool real_has_sign(Real x)
{
    return x.high & REAL_SIGN_BIT;
}

static inline Real real_with_sign(Real x, bool has_sign)
{
    return (Real){x.low, (x.high & ~REAL_SIGN_BIT) | (has_sign ? REAL_SIGN_BIT : 0)};
}

static inline Real real_negate(Real x)
{
    return (Real){x.low, x.high ^ REAL_SIGN_BIT};
}

static inline Real real_magnitude(Real x)
{
    return real_with_sign(x, false);
}

static inline bool real_is_zero(Real x)
{
    return (x.high << 1 | x.low) == 0;
}

static inline bool real_is_finite(Real x)
{
    return real_exponent(x) <= REAL_BIAS;
}

static inline bool real_is_infinite(Real x)
{
    return real_magnitude(x).high == REAL_INFINITY.high && x.low == 0;
}

static inline bool real_is_nan(Real x)
{
    return !real_is_finite(x) && !real_is_infinite(x);
}

/* Each outcome is a bit, so that a comparison is a set of them. They are the bits of LLVM's fcmp predicates. */
typedef enum RealOrder { REAL_EQUAL = 1, REAL_GREATER = 2, REAL_LESS = 4, REAL_UNORDERED = 8 } RealOrder;

RealOrder real_compare(Real a, Real b);

static inline bool real_equals(Real a, Real b)
{
    return real_compare(a, b) == REAL_EQUAL;
}

static inline bool real_is_less(Real a, Real b)
{
    return real_compare(a, b) == REAL_LESS;
}

Real real_round(RealFormat format, Real x);
/* Whether the format holds it exactly, which is not said of a NaN. */
bool real_fits(RealFormat format, Real x);
Real real_smallest_normal(RealFormat format);
/* The bits of a significand, with the leading one. */
int real_precision(RealFormat format);

/* A format's own encoding, in the low bits. real_to_bits() rounds first. */
Real real_from_bits(RealFormat format, UInt128 bits);
UInt128 real_to_bits(RealFormat format, Real x);
Real real_from_double(double number);
double real_to_double(Real x);

/* `significand` times 2 to the power `exponent`. Of a longer number, give at least two bits more than the format has,
 * and set the last if any of the rest is set: that "sticky" bit tells a tie from what is just above one. */
Real real_compose(RealFormat format, bool has_sign, UInt128 significand, int64_t exponent);

/* A finite number, as real_compose() takes it. Unless it is 0, the significand has exactly 113 bits. */
typedef struct RealParts {
    UInt128 significand;
    int exponent;
} RealParts;

RealParts real_parts(Real x);

Real real_from_integer(RealFormat format, UInt128 bits, bool is_signed);
/* Drops the fraction. False if the rest does not fit: `result` is then the nearest integer that does, or 0 for a NaN.
 */
bool real_to_integer(Real x, unsigned width, bool is_signed, UInt128 *result);
/* Whether it is finite and has no fraction. */
bool real_is_whole(Real x);

/* support/real/arithmetic.c. The remainder is that of fmod(). */
typedef enum RealOperation { REAL_ADD, REAL_SUBTRACT, REAL_MULTIPLY, REAL_DIVIDE, REAL_REMAINDER } RealOperation;

Real real_compute(RealOperation operation, RealFormat format, Real a, Real b);
/* x times 2 to the power `exponent`, in binary128. */
Real real_scale(Real x, int exponent);

/* For the files of this folder, which work out longer formulas in binary128. */
#define QUAD_ADD(a, b) real_compute(REAL_ADD, REAL_QUAD, a, b)
#define QUAD_SUBTRACT(a, b) real_compute(REAL_SUBTRACT, REAL_QUAD, a, b)
#define QUAD_MULTIPLY(a, b) real_compute(REAL_MULTIPLY, REAL_QUAD, a, b)
#define QUAD_DIVIDE(a, b) real_compute(REAL_DIVIDE, REAL_QUAD, a, b)

/* support/real/complex.c. The parts of a result are in binary128, and are not always correctly rounded. */
typedef struct RealPair {
    Real real, imaginary;
} RealPair;

RealPair real_complex_product(RealPair x, RealPair y);
RealPair real_complex_quotient(RealPair x, RealPair y);

/* support/real/elementary.c: the function of <math.h> that has this name for double, if it is one whose result is
 * inexact, such as "sin". The arguments are values of the format, which is no wider than double. The result is a NaN if
 * it is not worked out: for another name, an argument that is not finite, or a domain or range error (C17 7.12.1). */
Real real_elementary(const char *name, RealFormat format, const Real *arguments, size_t count);

/* support/real/text.c. The digits, among which a point is ignored, times 10 to the power `exponent`; or times 2 to
 * that power if `radix` is 16. */
Real real_from_digits(RealFormat format, const char *digits, const char *end, unsigned radix, int64_t exponent);

typedef struct RealReading {
    Real value;
    const char *end;      /* the start of the text, if that is no number */
    bool is_out_of_range; /* rounding has made it infinite or 0 */
} RealReading;

/* Reads what strtod() does in the "C" locale, except for a NaN's payload. */
RealReading real_read(RealFormat format, const char *text);

enum { REAL_MOST_DIGITS = 40 };

typedef struct RealText {
    char text[REAL_MOST_DIGITS + 16];
} RealText;

/* As printf() writes "%.*g", with 1 to REAL_MOST_DIGITS digits. */
RealText real_write(Real x, int digits);

static inline int bit_length(UInt128 bits)
{
    uint64_t high = (uint64_t)(bits >> 64), low = (uint64_t)bits;
    return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}

#endif
