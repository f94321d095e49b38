/* runtime/library/half.cl: cl_khr_fp16, the overloads for which another file's template does not serve.
 * Most work in float and round once. A float has 13 more bits, so they come out nearly as if exact. */

#define TO_FLOAT(x) CONVERT(SHAPED(float), x)
#define TO_HALF(x) CONVERT(gentype, x)
#define BITS_IN(x) AS(ugentype, x)
#define FROM_BITS(bits) AS(gentype, (ugentype)(bits))
#define SIGN_BIT ((ushort)0x8000)
#define MAGNITUDE_BITS ((ushort)0x7fff)

FOR_HALF(acos, acosh, acospi, asin, asinh, asinpi, atan, atanh, atanpi, cbrt, ceil, cos, cosh, cospi, degrees, erf,
         erfc, exp, exp2, exp10, expm1, floor, lgamma, log, log2, log10, log1p, logb, normalize, radians, rint, round,
         rsqrt, sin, sinh, sinpi, sqrt, tan, tanh, tanpi, tgamma, trunc)(x)
{
    return TO_HALF(NAME(TO_FLOAT(x)));
}

FOR_HALF(atan2, atan2pi, cross, fmod, hypot, pow, powr, remainder)(x, y)
{
    return TO_HALF(NAME(TO_FLOAT(x), TO_FLOAT(y)));
}

FOR_HALF(mix, smoothstep)(x, y, z) { return TO_HALF(NAME(TO_FLOAT(x), TO_FLOAT(y), TO_FLOAT(z))); }

FOR_HALF(frexp, ldexp, lgamma_r, pown, rootn)(x, other) { return TO_HALF(NAME(TO_FLOAT(x), other)); }

FOR_HALF(remquo)(x, y, quotient) { return TO_HALF(remquo(TO_FLOAT(x), TO_FLOAT(y), quotient)); }

FOR_HALF(ilogb, length)(x) { return NAME(TO_FLOAT(x)); }

FOR_HALF(distance, dot)(p, q) { return NAME(TO_FLOAT(p), TO_FLOAT(q)); }

/* Through float, LLVM would turn these into a call of libm for each lane. */

FOR_HALF(fmax)(x, y) { return x < y || isnan(x) ? y : x; }

FOR_HALF(fmin)(x, y) { return y < x || isnan(x) ? y : x; }

/* These work on the bits. */

FOR_HALF(fabs)(x) { return FROM_BITS(BITS_IN(x) & MAGNITUDE_BITS); }

FOR_HALF(copysign)(x, y) { return FROM_BITS((BITS_IN(x) & MAGNITUDE_BITS) | (BITS_IN(y) & SIGN_BIT)); }

FOR_HALF(nan)(code) { return FROM_BITS(code | (ushort)0x7e00); }

FOR_HALF(nextafter)(x, y)
{
    gentype outward = FROM_BITS(BITS_IN(x) + (ushort)1), inward = FROM_BITS(BITS_IN(x) - (ushort)1);
    gentype next = x == 0 ? copysign(FROM_BITS(1), y) : (x < y) == (x > 0) ? outward : inward;
    return isunordered(x, y) ? x + y : x == y ? y : next;
}
