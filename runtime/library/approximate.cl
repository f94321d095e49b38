/* runtime/library/approximate.cl: the half_ and native_ forms of OpenCL C's "Math Functions".
 * Each reduces its argument to a small range, and evaluates a polynomial there whose greatest relative error is as
 * small as its degree allows. There is no loop, table or call of libm, so LLVM can run them on vectors.
 * The interpreter pays for each instruction, and one call of libm is then the cheaper way. */

#define INLINED __attribute__((always_inline))

/* A float of this size has no bits for a fraction. So adding it to a small number rounds that to a whole one, which is
 * then in the sum's low bits. Unlike rint() and a conversion, this is cheap on every CPU and defined for a NaN. */
#define ROUNDING_BIAS 0x1.8p23f
#define NEAREST_WHOLE(x) AS(igentype, AS(ugentype, (x) + ROUNDING_BIAS) - as_uint(ROUNDING_BIAS))
#define AS_EXPONENT(whole) (AS(ugentype, whole) << (FLT_MANT_DIG - 1))

/* x - turns * pi. The first parts of pi have 8 bits each, so their products with `turns` are exact while |x| <= 2^16
 * (Cody and Waite, "Software Manual for the Elementary Functions", 1980). */
#define LESS_HALF_TURNS(x, turns)                                                                                      \
    ((x) - (turns) * 0x1.92p1f - (turns) * 0x1.fap-11f - (turns) * 0x1.54p-19f - (turns) * 0x1.10b462p-29f)

#define NAN_IF_INFINITE(x) ((x) * 0)

/* The sine of an angle within pi/2 of 0, negated if `turns` is odd. Whatever the angle, it stays between -1 and 1. */
#define SINE(angle, turns)                                                                                             \
    ({                                                                                                                 \
        gentype s = (angle) * (angle);                                                                                 \
        gentype sine = (angle) * (1 + s * (-0.1666666f + s * (8.333056e-3f + s * (-1.9808847e-4f + s * 2.605e-6f))));  \
        sine = sine > 1 ? (gentype)1 : sine;                                                                           \
        sine = sine < -1 ? (gentype)-1 : sine;                                                                         \
        AS(gentype, AS(ugentype, sine) ^ AS(ugentype, turns) << 31);                                                   \
    })

BUILTIN(half_sin, native_sin)(x) INLINED
{
#pragma OPENCL FP_CONTRACT ON
#if IS_INTERPRETED
    return sin(x);
#else
    igentype turns = NEAREST_WHOLE(x * M_1_PI_F);
    gentype real_turns = CONVERT(gentype, turns), angle = LESS_HALF_TURNS(x, real_turns);
    return SINE(angle, turns) + NAN_IF_INFINITE(x);
#endif
}

/* cos(x) = sin(x + pi/2) */
BUILTIN(half_cos, native_cos)(x) INLINED
{
#pragma OPENCL FP_CONTRACT ON
#if IS_INTERPRETED
    return cos(x);
#else
    igentype turns = NEAREST_WHOLE(x * M_1_PI_F + 0.5f);
    gentype real_turns = CONVERT(gentype, turns) - 0.5f, angle = LESS_HALF_TURNS(x, real_turns);
    return SINE(angle, turns) + NAN_IF_INFINITE(x);
#endif
}

/* Within pi/4 of 0, five terms of the tangent's continued fraction are enough; and tan(x + pi/2) = -1 / tan(x). */
BUILTIN(half_tan, native_tan)(x) INLINED
{
#pragma OPENCL FP_CONTRACT ON
#if IS_INTERPRETED
    return tan(x);
#else
    igentype quarters = NEAREST_WHOLE(x * M_2_PI_F), is_odd = (quarters & 1) != 0;
    gentype turns = CONVERT(gentype, quarters) * 0.5f, angle = LESS_HALF_TURNS(x, turns), s = angle * angle;
    s = s < 1 ? s : (gentype)1; /* far outside the domain, the quotient would be of two infinities */
    gentype above = angle * (945 + s * (s - 105)), below = 945 + s * (s * 15 - 420);
    return (is_odd ? -below : above) / (is_odd ? above : below) + NAN_IF_INFINITE(x);
#endif
}

/* 2^x = 2^whole * 2^f, and the first factor is an addition to the exponent's bits. A subnormal result is flushed to 0,
 * as the specification allows. The bound for that leaves room for the rounding of a caller's product. */
BUILTIN(half_exp2, native_exp2)(x) INLINED
{
#pragma OPENCL FP_CONTRACT ON
#if IS_INTERPRETED
    return exp2(x);
#else
    igentype whole = NEAREST_WHOLE(x);
    gentype f = x - CONVERT(gentype, whole);
    gentype tail = 0.055507336f + f * (9.671514e-3f + f * 1.3264726e-3f);
    gentype power = 1 + f * (0.693147f + f * (0.24022242f + f * tail));
    power = AS(gentype, AS(ugentype, power) + AS_EXPONENT(whole));
    power = x < -126.0001f ? (gentype)0 : power;
    return x < 128 ? power : x + INFINITY; /* a NaN stays one */
#endif
}

BUILTIN(half_exp, native_exp)(x) INLINED { return IS_INTERPRETED ? exp(x) : native_exp2(x * M_LOG2E_F); }

BUILTIN(half_exp10, native_exp10)(x) INLINED { return IS_INTERPRETED ? exp10(x) : native_exp2(x * 3.321928f); }

/* x = 2^whole * (1 + f), where 1 + f is within a factor of sqrt(2) of 1. The bits of a subnormal x, read as an integer,
 * are x * 2^149. */
BUILTIN(half_log2, native_log2)(x) INLINED
{
#pragma OPENCL FP_CONTRACT ON
#if IS_INTERPRETED
    return log2(x);
#else
    ugentype normalized = AS(ugentype, CONVERT(gentype, AS(igentype, x))) - AS_EXPONENT((igentype)149);
    ugentype bits = x < FLT_MIN ? normalized : AS(ugentype, x);
    igentype whole = AS(igentype, bits - as_uint(M_SQRT1_2_F)) >> (FLT_MANT_DIG - 1);
    gentype f = AS(gentype, bits - AS_EXPONENT(whole)) - 1;
    gentype tail = 0.28709865f + f * (-0.24887702f + f * (0.23404299f + f * -0.145812f));
    gentype slope = 1.4426949f + f * (-0.7213528f + f * (0.48092324f + f * (-0.36023962f + f * tail)));
    gentype logarithm = f * slope + CONVERT(gentype, whole);
    logarithm = x < INFINITY ? logarithm : x;
    gentype otherwise = x == 0 ? (gentype)-INFINITY : (gentype)NAN;
    return x > 0 ? logarithm : otherwise;
#endif
}

BUILTIN(half_log, native_log)(x) INLINED { return IS_INTERPRETED ? log(x) : native_log2(x) * M_LN2_F; }

BUILTIN(half_log10, native_log10)(x) INLINED { return IS_INTERPRETED ? log10(x) : native_log2(x) * 0.30103f; }

/* This gives all the edge cases too: powr(0, 0) is exp2(0 * -infinity), which is a NaN. */
BUILTIN(half_powr, native_powr)(x, y) INLINED { return IS_INTERPRETED ? powr(x, y) : native_exp2(y * native_log2(x)); }

/* A CPU divides a whole vector, or takes its roots, in about the time that refining an estimate would take. */

BUILTIN(half_divide, native_divide)(x, y) { return x / y; }

BUILTIN(half_recip, native_recip)(x) { return 1 / x; }

BUILTIN(half_sqrt, native_sqrt)(x) { return __builtin_elementwise_sqrt(x); }

BUILTIN(half_rsqrt, native_rsqrt)(x) { return 1 / __builtin_elementwise_sqrt(x); }
