/* support/real/elementary.c: sin, exp, pow and their kin, for floats and doubles. C libraries differ in the last bit of
 * these, so the host's is not asked. An argument is brought near 0, where a power series converges quickly, and that is
 * summed in binary128. Its 60 further bits make the result the correctly rounded one in all but the rarest cases. */
#include "support/real/real.h"

#define LOG_OF_TWO ((Real){0xf35793c7673007e6, 0x3ffe62e42fefa39e})
#define HALF_PI ((Real){0x8469898cc51701b8, 0x3fff921fb54442d1})

static Real whole(int64_t number)
{
    return real_from_integer(REAL_QUAD, (UInt128)number, true);
}

/* `x` is below 2 to the power 52. */
static int64_t nearest_integer(Real x)
{
    return (int64_t)real_to_double(QUAD_ADD(x, real_with_sign(real_power_of_two(-1), real_has_sign(x))));
}

static bool is_negligible(Real term, Real sum)
{
    return real_is_zero(term) || real_exponent(term) < real_exponent(sum) - real_precision(REAL_QUAD);
}

/* Sums a series such as x - x^3/3! + x^5/5! - ..., given its first term, that term's power of x, the step between the
 * powers (1 or 2), and what the numerator is multiplied by at each step. */
static Real factorial_series(Real term, int64_t power, int step, Real ratio)
{
    Real sum = term;
    while (!is_negligible(term, sum)) {
        power += step;
        term = QUAD_DIVIDE(QUAD_MULTIPLY(term, ratio), whole(step == 1 ? power : power * (power - 1)));
        sum = QUAD_ADD(sum, term);
    }
    return sum;
}

/* x + x * ratio / 3 + x * ratio^2 / 5 + ..., which is atanh(x) if the ratio is x^2, and atan(x) if it is -x^2. */
static Real odd_series(Real x, Real ratio)
{
    Real sum = x;
    for (int64_t power = 3; !is_negligible(x, sum); power += 2) {
        x = QUAD_MULTIPLY(x, ratio);
        sum = QUAD_ADD(sum, QUAD_DIVIDE(x, whole(power)));
    }
    return sum;
}

static Real square(Real x)
{
    return QUAD_MULTIPLY(x, x);
}

/* e^x is 2^n * e^(x - n log 2). */
static Real exponential(Real x)
{
    enum { BEYOND_DOUBLE = 11 }; /* e to the power 2^11 is far out of a double's range */
    if (real_exponent(x) >= BEYOND_DOUBLE)
        x = real_with_sign(real_power_of_two(BEYOND_DOUBLE), real_has_sign(x));
    int64_t twos = nearest_integer(QUAD_DIVIDE(x, LOG_OF_TWO));
    Real rest = QUAD_SUBTRACT(x, QUAD_MULTIPLY(whole(twos), LOG_OF_TWO));
    return real_scale(factorial_series(REAL_ONE, 0, 1, rest), (int)twos);
}

/* log(2^n * m) is n log 2 + 2 atanh((m - 1) / (m + 1)), where m is from 0.75 to 1.5. */
static Real logarithm(Real x)
{
    if (!real_is_less(REAL_ZERO, x))
        return REAL_NAN;
    int twos = real_exponent(QUAD_DIVIDE(x, real_from_double(0.75)));
    Real m = real_scale(x, -twos), z = QUAD_DIVIDE(QUAD_SUBTRACT(m, REAL_ONE), QUAD_ADD(m, REAL_ONE));
    return QUAD_ADD(QUAD_MULTIPLY(whole(twos), LOG_OF_TWO), real_scale(odd_series(z, square(z)), 1));
}

/* |x| to the power y. */
static Real positive_power(Real x, Real y)
{
    if (real_is_zero(x))
        return real_is_zero(y) ? REAL_ONE : real_has_sign(y) ? REAL_NAN : REAL_ZERO;
    return exponential(QUAD_MULTIPLY(y, logarithm(real_magnitude(x))));
}

static Real power(Real x, Real y)
{
    if (real_is_less(x, REAL_ZERO) && !real_is_whole(y))
        return REAL_NAN;
    bool is_odd = real_is_whole(y) && !real_is_whole(real_scale(y, -1));
    return real_with_sign(positive_power(x, y), real_has_sign(x) && is_odd);
}

static Real square_root(Real x)
{
    return power(x, real_power_of_two(-1));
}

/* sin(x + turns * pi/2). Taking multiples of pi/2 from x cancels its leading bits, so that takes a longer pi. */
static Real sine(Real x, int turns)
{
    enum { LARGEST_EXPONENT = 47 };
    static const uint64_t pi[] = {3, 0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89};
    if (real_exponent(x) > LARGEST_EXPONENT)
        return REAL_NAN;
    int64_t count = nearest_integer(QUAD_DIVIDE(x, HALF_PI));
    for (int i = 0; count != 0 && i < (int)COUNT_OF(pi); i++)
        x = QUAD_SUBTRACT(x, QUAD_MULTIPLY(whole(count), real_compose(REAL_QUAD, false, pi[i], -1 - 64 * i)));
    uint64_t quadrant = (uint64_t)(count + turns) % 4;
    bool is_cosine = quadrant % 2;
    Real sum = factorial_series(is_cosine ? REAL_ONE : x, !is_cosine, 2, real_negate(square(x)));
    return quadrant >= 2 ? real_negate(sum) : sum;
}

/* `x` is not negative. */
static Real arc_tangent(Real x)
{
    if (real_is_less(REAL_ONE, x))
        return QUAD_SUBTRACT(HALF_PI, arc_tangent(QUAD_DIVIDE(REAL_ONE, x)));
    if (real_exponent(x) < -1)
        return odd_series(x, real_negate(square(x)));
    return QUAD_SUBTRACT(real_scale(HALF_PI, -1),
                         arc_tangent(QUAD_DIVIDE(QUAD_SUBTRACT(REAL_ONE, x), QUAD_ADD(REAL_ONE, x))));
}

/* As atan2(y, x). */
static Real angle(Real y, Real x)
{
    if (real_is_nan(x) || real_is_nan(y))
        return REAL_NAN;
    Real acute = real_is_zero(y) ? REAL_ZERO : arc_tangent(real_magnitude(QUAD_DIVIDE(y, x)));
    return real_with_sign(real_has_sign(x) ? QUAD_SUBTRACT(real_scale(HALF_PI, 1), acute) : acute, real_has_sign(y));
}

/* The third side of a right triangle whose longest side is 1. */
static Real other_side(Real side)
{
    return square_root(QUAD_SUBTRACT(REAL_ONE, square(side)));
}

static Real hyperbolic_sine(Real x)
{
    if (real_exponent(x) < 0)
        return factorial_series(x, 1, 2, square(x));
    return real_scale(QUAD_SUBTRACT(exponential(x), exponential(real_negate(x))), -1);
}

static Real hyperbolic_cosine(Real x)
{
    return real_scale(QUAD_ADD(exponential(x), exponential(real_negate(x))), -1);
}

/* X(name, how many arguments, its value for x and y) */
#define FUNCTIONS(X)                                                                                                   \
    X("sin", 1, sine(x, 0))                                                                                            \
    X("cos", 1, sine(x, 1))                                                                                            \
    X("tan", 1, QUAD_DIVIDE(sine(x, 0), sine(x, 1)))                                                                   \
    X("asin", 1, angle(x, other_side(x)))                                                                              \
    X("acos", 1, angle(other_side(x), x))                                                                              \
    X("atan", 1, angle(x, REAL_ONE))                                                                                   \
    X("atan2", 2, angle(x, y))                                                                                         \
    X("sinh", 1, hyperbolic_sine(x))                                                                                   \
    X("cosh", 1, hyperbolic_cosine(x))                                                                                 \
    X("tanh", 1, QUAD_DIVIDE(hyperbolic_sine(x), hyperbolic_cosine(x)))                                                \
    X("exp", 1, exponential(x))                                                                                        \
    X("exp2", 1, exponential(QUAD_MULTIPLY(x, LOG_OF_TWO)))                                                            \
    X("log", 1, logarithm(x))                                                                                          \
    X("log2", 1, QUAD_DIVIDE(logarithm(x), LOG_OF_TWO))                                                                \
    X("log10", 1, QUAD_DIVIDE(logarithm(x), logarithm(whole(10))))                                                     \
    X("pow", 2, power(x, y))                                                                                           \
    X("cbrt", 1, real_with_sign(positive_power(x, QUAD_DIVIDE(REAL_ONE, whole(3))), real_has_sign(x)))                 \
    X("hypot", 2, square_root(QUAD_ADD(square(x), square(y))))

static Real approximate(const char *name, size_t count, Real x, Real y)
{
#define TRY(function, arity, value)                                                                                    \
    if (count == (arity) && strcmp(name, function) == 0)                                                               \
        return value;
    FUNCTIONS(TRY)
    return REAL_NAN;
}

Real real_elementary(const char *name, RealFormat format, const Real *arguments, size_t count)
{
    if (count == 0 || !real_is_finite(arguments[0]) || !real_is_finite(arguments[count - 1]))
        return REAL_NAN;
    Real near = approximate(name, count, arguments[0], arguments[count - 1]);
    if (!real_is_finite(near) || real_is_zero(near))
        return real_is_zero(near) ? near : REAL_NAN;
    /* The last bits are noise. Rounding them off first restores an exact result that is a tie, as pow(1.5, 34) is. */
    enum { NOISY_BITS = 18 };
    RealParts parts = real_parts(near);
    UInt128 trusted = ((parts.significand >> (NOISY_BITS - 1)) + 1) >> 1;
    Real result = real_compose(format, real_has_sign(near), trusted, parts.exponent + NOISY_BITS);
    return real_is_infinite(result) || real_is_less(real_magnitude(result), real_smallest_normal(format)) ? REAL_NAN
                                                                                                          : result;
}
