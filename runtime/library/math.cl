/* runtime/library/math.cl: OpenCL C, "Math Functions": those that LLVM or libm has, and the exact ones.
 * libm keeps to the limits of "Relative Error as ULPs", and to C99's edge cases. Where OpenCL C's differ ("Edge Case
 * Behavior"), they are dealt with here. */

/* FROM_LIBM(float, sin, float) declares libm's sinf, which LIBM(sin) then names. */
#define FROM_LIBM(result, name, ...) FROM_LIBM_AS(result, name, WITH_PRECISION(name), __VA_ARGS__)
#define FROM_LIBM_AS(result, name, symbol, ...) result LIBM(name)(__VA_ARGS__) __asm__(QUOTE(symbol))
#define LIBM(name) JOIN(JOIN(libm_, element), name)
#define WITH_PRECISION(name) JOIN(name, JOIN(LIBM_SUFFIX_, element))
#define LIBM_SUFFIX_float f
#define LIBM_SUFFIX_double

/* One instruction for a whole vector, where the CPU has it */

BUILTIN(ceil, floor, rint, round, sqrt, trunc)(x) { return JOIN(__builtin_elementwise_, NAME)(x); }

BUILTIN(fabs)(x) { return __builtin_elementwise_abs(x); }

BUILTIN(copysign)(x, y) { return __builtin_elementwise_copysign(x, y); }

BUILTIN(fmax)(x, y) { return __builtin_elementwise_maxnum(x, y); }

BUILTIN(fmin)(x, y) { return __builtin_elementwise_minnum(x, y); }

BUILTIN(fma)(a, b, c) { return __builtin_elementwise_fma(a, b, c); }

BUILTIN(mad)(a, b, c)
{
#pragma OPENCL FP_CONTRACT ON
    return a * b + c;
}

/* A few instructions */

BUILTIN(rsqrt)(x) { return 1 / sqrt(x); }

BUILTIN(fdim)(x, y) { return x <= y ? (gentype)0 : x - y; }

BUILTIN(maxmag)(x, y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); }

BUILTIN(minmag)(x, y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }

BUILTIN(nan)(code)
{
    const UNSIGNED_OF(element) quiet_nan = IS_DOUBLE ? 0x7ff8000000000000 : 0x7fc00000;
    return AS(gentype, code | quiet_nan);
}

BUILTIN(modf)(x, whole)
{
    *whole = trunc(x);
    return copysign(isinf(x) ? (gentype)0 : x - trunc(x), x);
}

BUILTIN(fract)(x, whole)
{
    const element nearly_one = 1 - 1.0 / (1L << PRECISION_OF(element));
    *whole = floor(x);
    gentype fraction = x - floor(x);
    return x == 0 || isinf(x) ? copysign((gentype)0, x) : fraction > nearly_one ? (gentype)nearly_one : fraction;
}

/* libm's, as they are */

LANEWISE(acos, acosh, asin, asinh, atan, atanh, cos, cosh, erf, erfc, exp, exp2, exp10, expm1, log, log2, log10, log1p,
         logb, sin, sinh, tan, tanh, tgamma)(x)
{
    FROM_LIBM(gentype, NAME, gentype) __attribute__((const));
    return LIBM(NAME)(x);
}

LANEWISE(atan2, fmod, hypot, nextafter, pow, remainder)(x, y)
{
    FROM_LIBM(gentype, NAME, gentype, gentype) __attribute__((const));
    return LIBM(NAME)(x, y);
}

LANEWISE(ldexp)(x, exponent)
{
    FROM_LIBM(gentype, ldexp, gentype, int) __attribute__((const));
    return LIBM(ldexp)(x, exponent);
}

LANEWISE(frexp)(x, exponent)
{
    FROM_LIBM(gentype, frexp, gentype, private int *);
    int found;
    gentype fraction = LIBM(frexp)(x, &found);
    *exponent = isfinite(x) ? found : 0;
    return fraction;
}

BUILTIN(sincos)(x, cosine)
{
    *cosine = cos(x);
    return sin(x);
}

/* libm's, amended */

/* glibc's cbrt can be 4 ulp out, and 2 are allowed. One step of Newton's method mends that. */
LANEWISE(cbrt)(x)
{
    FROM_LIBM(gentype, cbrt, gentype) __attribute__((const));
    gentype root = LIBM(cbrt)(x);
    return IS_DOUBLE && x != 0 && isfinite(x) ? root - (root - x / (root * root)) / 3 : root;
}

/* libm's answers for 0 and NaN depend on the CPU. */
LANEWISE(ilogb)(x)
{
    FROM_LIBM(int, ilogb, gentype) __attribute__((const));
    return x == 0 ? FP_ILOGB0 : isnan(x) ? FP_ILOGBNAN : LIBM(ilogb)(x);
}

LANEWISE(lgamma_r)(x, sign)
{
    FROM_LIBM_AS(gentype, lgamma_r, JOIN(WITH_PRECISION(lgamma), _r), gentype, private int *);
    int found;
    gentype result = LIBM(lgamma_r)(x, &found);
    *sign = x <= 0 && x == trunc(x) ? 0 : found;
    return result;
}

/* libm's lgamma sets a global variable, for which threads would race. */
LANEWISE(lgamma)(x)
{
    int sign;
    return lgamma_r(x, &sign);
}

/* libm gives 3 bits of the quotient, and OpenCL C wants 7. Reducing x by 128 y is exact, and keeps them. */
LANEWISE(remquo)(x, y, quotient)
{
    gentype divisor = fabs(y);
    gentype dividend = fmod(fabs(x), 128 * divisor);
    gentype rest = remainder(dividend, divisor);
    int bits = isnan(rest) ? 0 : (int)rint(dividend / divisor - rest / divisor) % 128;
    *quotient = signbit(x) == signbit(y) ? bits : -bits;
    return signbit(x) ? -rest : rest;
}

/* Powers */

/* A float cannot hold every int, nor so tell whether it is odd. */
LANEWISE(pown)(x, n) { return pow((double)x, (double)n); }

LANEWISE(powr)(x, y)
{
    bool has_no_limit = y == 0 ? x == 0 || isinf(x) : x == 1 && isinf(y);
    return x < 0 || isunordered(x, y) || has_no_limit ? NAN : pow(fabs(x), y);
}

LANEWISE(rootn)(x, n)
{
    bool is_odd = n & 1;
    if (n == 0 || (x < 0 && !is_odd))
        return NAN;
    double magnitude = fabs(x), exponent = 1.0 / n;
    double root = pow(magnitude, exponent);
#if IS_DOUBLE
    /* The power magnifies the exponent's rounding error by log(x), which can be 700. */
    double exponent_error = fma(-exponent, (double)n, 1.0) / n;
    if (root != 0 && isfinite(root))
        root = fma(root, exponent_error * log(magnitude), root);
#endif
    return is_odd ? copysign((gentype)root, x) : root;
}

/* Angles in half turns. x less its nearest whole number is exact, so large angles lose nothing. */

#define PI ((element)M_PI)
#define IS_ODD(whole) ((whole) / 2 != trunc((whole) / 2))

BUILTIN(acospi)(x) { return acos(x) / PI; }

BUILTIN(asinpi)(x) { return asin(x) / PI; }

BUILTIN(atanpi)(x) { return atan(x) / PI; }

BUILTIN(atan2pi)(y, x) { return atan2(y, x) / PI; }

BUILTIN(sinpi)(x)
{
    gentype whole = rint(x), part = x - whole;
    return part == 0 ? copysign((gentype)0, x) : sin(PI * (IS_ODD(whole) ? -part : part));
}

BUILTIN(cospi)(x)
{
    gentype whole = rint(x), complement = 0.5f - fabs(x - whole);
    return sin(PI * (IS_ODD(whole) ? 0 - complement : complement)); /* 0 - 0 is +0 */
}

/* Near a pole, tan would magnify the error of the product with pi. */
LANEWISE(tanpi)(x)
{
    gentype whole = rint(x), part = x - whole;
    if (part == 0)
        return copysign((gentype)0, IS_ODD(whole) ? -x : x);
    return fabs(part) <= 0.25f ? tan(PI * part) : copysign(1 / tan(PI * (0.5f - fabs(part))), part);
}
