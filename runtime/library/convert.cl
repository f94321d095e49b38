/* runtime/library/convert.cl: OpenCL C, "Explicit Conversions", from source_type to gentype. */

#define source_type SHAPED(other_element)
/* A comparison of sources, made fit to choose between results. */
#define WHERE(comparison) CONVERT(igentype, comparison)
/* One more than the greatest value of an integer type. Unlike that value, any real type holds it exactly. */
#define LIMIT_OF(integer) (2.0f * (1UL << (PRECISION_OF(integer) - 1)))

BUILTIN(convert)(x)
{
#if !IS_REAL(element) && !IS_REAL(other_element)
#if SATURATES && PRECISION_OF(element) < PRECISION_OF(other_element)
    x = min(x, (source_type)GREATEST_OF(element));
#endif
#if SATURATES && IS_SIGNED_INTEGER(other_element) && (!IS_SIGNED_INTEGER(element) || BITS < BITS_OF(other_element))
    x = max(x, (source_type)LEAST_OF(element));
#endif
    return CONVERT(gentype, x);

#elif !IS_REAL(element) && PRECISION_OF(other_element) == HALF_MANT_DIG
    return NAME(CONVERT(SHAPED(float), x));

#elif !IS_REAL(element) && !SATURATES && BITS < 32
    /* LLVM lets a lane that is out of a narrow type's range spoil its neighbours. */
    return CONVERT(gentype, CONVERT(SHAPED(int), ROUNDED(x, )));

#elif !IS_REAL(element) && !SATURATES
    return CONVERT(gentype, ROUNDED(x, ));

#elif !IS_REAL(element)
    source_type whole = ROUNDED(x, );
    source_type least = (source_type)LEAST_OF(element), limit = (source_type)LIMIT_OF(element);
    gentype within = CONVERT(gentype, whole > least && whole < limit ? whole : (source_type)0); /* 0 for a NaN */
    return WHERE(whole >= limit)   ? (gentype)GREATEST_OF(element)
           : WHERE(whole <= least) ? (gentype)LEAST_OF(element)
                                   : within;

#elif ROUNDING == BY_DEFAULT || ROUNDING == TO_EVEN || PRECISION_OF(other_element) <= PRECISION_OF(element)
    return CONVERT(gentype, x);

#else
    /* The CPU rounds to the nearest. If that lies on the wrong side of x, the answer is its neighbour. */
    gentype nearest = CONVERT(gentype, x);
#if IS_REAL(other_element)
    source_type back = CONVERT(source_type, nearest);
    igentype is_above = WHERE(back > x), is_below = WHERE(back < x);
#else
    source_type back = JOIN(JOIN(convert_, source_type), _sat)(nearest);
    igentype is_above = WHERE(back > x) | (nearest >= (element)LIMIT_OF(other_element));
    igentype is_below = WHERE(back < x) | (nearest == (element)-INFINITY);
#endif
    igentype bits = AS(igentype, nearest);
    igentype up = bits < (igentype)0 ? (igentype)-1 : (igentype)1;
#if ROUNDING == UPWARD
    return AS(gentype, (igentype)(is_below ? bits + up : bits));
#elif ROUNDING == DOWNWARD
    return AS(gentype, (igentype)(is_above ? bits - up : bits));
#else
    return AS(gentype, (igentype)((bits < (igentype)0 ? is_below : is_above) ? bits - (igentype)1 : bits));
#endif
#endif
}
