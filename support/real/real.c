/* support/real/real.c: the formats' encodings, and rounding and conversion between them (IEEE 754, 3.4 and 4.3).
 *
 * An encoding is a sign bit, a biased exponent and a fraction. The 1 before the binary point is implied, except in the
 * x87's format. The largest exponent means infinity, or with a fraction a NaN. A number too small for the least
 * exponent is subnormal: it lacks the leading 1, and its exponent field is 0. */
#include "support/real/real.h"

typedef struct Layout {
    int exponent_bits, fraction_bits, bias;
    bool stores_leading_bit;
} Layout;

static const Layout layouts[] = {
    [REAL_HALF] = {5, 10, 15, false},       [REAL_BFLOAT] = {8, 7, 127, false},
    [REAL_SINGLE] = {8, 23, 127, false},    [REAL_DOUBLE] = {11, 52, 1023, false},
    [REAL_X87] = {15, 63, REAL_BIAS, true}, [REAL_QUAD] = {15, 112, REAL_BIAS, false},
};

enum { QUAD_FRACTION_BITS = 112 };

static UInt128 low_bits(UInt128 bits, int count)
{
    return bits & (((UInt128)1 << count) - 1);
}

static UInt128 quad_bits(Real x)
{
    return (UInt128)x.high << 64 | x.low;
}

static Real quad_of(UInt128 bits)
{
    return (Real){(uint64_t)bits, (uint64_t)(bits >> 64)};
}

int real_precision(RealFormat format)
{
    return layouts[format].fraction_bits + 1;
}

Real real_smallest_normal(RealFormat format)
{
    return real_power_of_two(1 - layouts[format].bias);
}

RealParts real_parts(Real x)
{
    UInt128 fraction = low_bits(quad_bits(x), QUAD_FRACTION_BITS);
    if (real_exponent(x) > -REAL_BIAS)
        return (RealParts){(UInt128)1 << QUAD_FRACTION_BITS | fraction, real_exponent(x) - QUAD_FRACTION_BITS};
    int shift = QUAD_FRACTION_BITS + 1 - bit_length(fraction);
    return (RealParts){fraction << shift, 1 - REAL_BIAS - QUAD_FRACTION_BITS - shift};
}

/* Drops the low `count` bits, at least one, and rounds to nearest, ties to even. */
static UInt128 round_off(UInt128 bits, int64_t count)
{
    if (count > 128)
        return 0;
    UInt128 halves = bits >> (count - 1), kept = halves >> 1;
    return kept + ((halves & 1) && ((kept & 1) || low_bits(bits, (int)count - 1)));
}

Real real_compose(RealFormat format, bool has_sign, UInt128 significand, int64_t exponent)
{
    const Layout *layout = &layouts[format];
    int64_t last_kept = MAX(exponent + bit_length(significand) - 1, 1 - layout->bias) - layout->fraction_bits;
    if (last_kept > exponent) {
        significand = round_off(significand, last_kept - exponent);
        exponent = last_kept;
    }
    int64_t leading = exponent + bit_length(significand) - 1;
    if (significand == 0 || leading > layout->bias)
        return real_with_sign(significand == 0 ? REAL_ZERO : REAL_INFINITY, has_sign);
    /* The leading 1 is left to add 1 to the exponent field, which makes one formula of normal and subnormal numbers. */
    leading = MAX(leading, 1 - REAL_BIAS);
    int64_t shift = exponent - (leading - QUAD_FRACTION_BITS);
    significand = shift < 0 ? significand >> -shift : significand << shift;
    return real_with_sign(quad_of(((UInt128)(leading + REAL_BIAS - 1) << QUAD_FRACTION_BITS) + significand), has_sign);
}

/* Nearly every constant is a normal float or double already, and takes a short cut for which this is the test. */
static inline ALWAYS_INLINE bool is_normal_in(RealFormat format, Real x)
{
    const Layout *layout = &layouts[format];
    int unused = QUAD_FRACTION_BITS - layout->fraction_bits;
    return (unsigned)(real_exponent(x) + layout->bias - 1) < 2U * (unsigned)layout->bias &&
           (unused > 64 ? x.low == 0 && low_bits(x.high, unused - 64) == 0 : low_bits(x.low, unused) == 0);
}

static NOINLINE Real round_any(RealFormat format, Real x)
{
    if (real_is_finite(x)) {
        RealParts parts = real_parts(x);
        return real_compose(format, real_has_sign(x), parts.significand, parts.exponent);
    }
    x.high |= real_is_nan(x) ? REAL_NAN.high : 0;
    return quad_of(quad_bits(x) - low_bits(quad_bits(x), QUAD_FRACTION_BITS - layouts[format].fraction_bits));
}

Real real_round(RealFormat format, Real x)
{
    bool is_rounded =
        format == REAL_SINGLE ? is_normal_in(REAL_SINGLE, x) : format == REAL_DOUBLE && is_normal_in(REAL_DOUBLE, x);
    return is_rounded || real_is_zero(x) ? x : round_any(format, x);
}

bool real_fits(RealFormat format, Real x)
{
    return !real_is_nan(x) && quad_bits(real_round(format, x)) == quad_bits(x);
}

Real real_from_bits(RealFormat format, UInt128 bits)
{
    const Layout *layout = &layouts[format];
    UInt128 fraction = low_bits(bits, layout->fraction_bits);
    unsigned head = (unsigned)(bits >> (layout->fraction_bits + layout->stores_leading_bit));
    int biased = (int)head & (2 * layout->bias + 1);
    bool has_sign = head >> layout->exponent_bits & 1;
    if (biased == 0)
        return fraction ? real_compose(REAL_QUAD, has_sign, fraction, 1 - layout->bias - layout->fraction_bits)
                        : real_with_sign(REAL_ZERO, has_sign);
    Real x = quad_of(fraction << (QUAD_FRACTION_BITS - layout->fraction_bits));
    x.high |= biased > 2 * layout->bias ? REAL_INFINITY.high : real_power_of_two(biased - layout->bias).high;
    return real_with_sign(x, has_sign);
}

static NOINLINE UInt128 encode(RealFormat format, Real x)
{
    const Layout *layout = &layouts[format];
    x = real_round(format, x);
    UInt128 fraction = low_bits(quad_bits(x), QUAD_FRACTION_BITS) >> (QUAD_FRACTION_BITS - layout->fraction_bits);
    int biased = MAX(MIN(real_exponent(x) + layout->bias, 2 * layout->bias + 1), 0);
    if (biased == 0 && !real_is_zero(x)) {
        RealParts parts = real_parts(x);
        fraction = parts.significand >> (1 - layout->bias - layout->fraction_bits - parts.exponent);
    }
    UInt128 head = (unsigned)real_has_sign(x) << layout->exponent_bits | (unsigned)biased;
    if (layout->stores_leading_bit)
        head = head << 1 | (biased != 0);
    return head << layout->fraction_bits | fraction;
}

/* For a normal number of a format of up to 64 bits. */
static inline ALWAYS_INLINE uint64_t encode_normal(RealFormat format, Real x)
{
    const Layout *layout = &layouts[format];
    uint64_t fraction = x.high << (64 - REAL_HIGH_FRACTION_BITS) | x.low >> REAL_HIGH_FRACTION_BITS;
    uint64_t head = (unsigned)real_has_sign(x) << layout->exponent_bits | (unsigned)(real_exponent(x) + layout->bias);
    return head << layout->fraction_bits | fraction >> (64 - layout->fraction_bits);
}

UInt128 real_to_bits(RealFormat format, Real x)
{
    if (format == REAL_SINGLE && is_normal_in(REAL_SINGLE, x))
        return encode_normal(REAL_SINGLE, x);
    if (format == REAL_DOUBLE && is_normal_in(REAL_DOUBLE, x))
        return encode_normal(REAL_DOUBLE, x);
    return (x.high | x.low) == 0 ? 0 : encode(format, x);
}

typedef union HostDouble {
    double number;
    uint64_t bits;
} HostDouble;

Real real_from_double(double number)
{
    const Layout *layout = &layouts[REAL_DOUBLE];
    uint64_t bits = (HostDouble){number}.bits, magnitude = bits & ~REAL_SIGN_BIT;
    if ((magnitude >> layout->fraction_bits) - 1 >= 2U * (unsigned)layout->bias)
        return magnitude == 0 ? (Real){0, bits} : real_from_bits(REAL_DOUBLE, bits);
    /* A normal number's exponent and fraction move together, and the exponent gets a larger bias. */
    int shift = layout->fraction_bits - REAL_HIGH_FRACTION_BITS;
    uint64_t rebias = real_power_of_two(-layout->bias).high;
    return (Real){bits << (64 - shift), (bits & REAL_SIGN_BIT) | ((magnitude >> shift) + rebias)};
}

double real_to_double(Real x)
{
    return (HostDouble){.bits = (uint64_t)real_to_bits(REAL_DOUBLE, x)}.number;
}

/* The encodings of numbers of one sign are in the order of their magnitudes. */
RealOrder real_compare(Real a, Real b)
{
    if (real_is_nan(a) || real_is_nan(b))
        return REAL_UNORDERED;
    Int128 x = (Int128)quad_bits(real_magnitude(a)), y = (Int128)quad_bits(real_magnitude(b));
    x = real_has_sign(a) ? -x : x;
    y = real_has_sign(b) ? -y : y;
    return x < y ? REAL_LESS : x > y ? REAL_GREATER : REAL_EQUAL;
}

Real real_from_integer(RealFormat format, UInt128 bits, bool is_signed)
{
    enum { EXACT_IN_SINGLE = 1 << 24 };
    if (bits <= EXACT_IN_SINGLE)
        return real_round(format, real_from_double((int32_t)bits));
    bool is_negative = is_signed && (Int128)bits < 0;
    return real_compose(format, is_negative, is_negative ? -bits : bits, 0);
}

bool real_to_integer(Real x, unsigned width, bool is_signed, UInt128 *result)
{
    *result = 0;
    if (real_is_nan(x) || real_exponent(x) < 0)
        return !real_is_nan(x);
    UInt128 highest = ~(UInt128)0 >> (128 - width) >> is_signed;
    UInt128 limit = !real_has_sign(x) ? highest : is_signed ? highest + 1 : 0, whole = limit;
    bool fits = real_exponent(x) < 128;
    if (fits) {
        RealParts parts = real_parts(x);
        whole = parts.exponent < 0 ? parts.significand >> -parts.exponent : parts.significand << parts.exponent;
        fits = whole <= limit;
    }
    *result = real_has_sign(x) ? -MIN(whole, limit) : MIN(whole, limit);
    return fits;
}

bool real_is_whole(Real x)
{
    if (real_exponent(x) < 0 || !real_is_finite(x))
        return real_is_zero(x);
    return low_bits(quad_bits(x), MAX(QUAD_FRACTION_BITS - real_exponent(x), 0)) == 0;
}
