/* runtime/library/vector.cl: OpenCL C, "Vector Data Load and Store Functions" and "Miscellaneous Vector Functions". */

/* The vector at `offset` in an array of its elements, which is aligned only as they are. */
#define UNALIGNED_AT(type, elements, offset)                                                                           \
    (*({                                                                                                               \
        typedef SHAPED(type) unaligned __attribute__((aligned(sizeof(type))));                                         \
        (pointer_space unaligned *)((elements) + (offset) * WIDTH);                                                    \
    }))

BUILTIN(vload)(offset, elements) { return UNALIGNED_AT(element, elements, offset); }

BUILTIN(vstore)(data, offset, elements) { UNALIGNED_AT(element, elements, offset) = data; }

/* Halves are converted by their bits, since not every CPU has instructions for them. */

#define HALF_FRACTION_BITS 10
#define HALF_BIAS 15
#define HALF_SIGN 0x8000
#define HALF_INFINITY 0x7c00
#define HALF_QUIET_NAN 0x7e00
#define FRACTION_BITS (PRECISION_OF(element) - 1)
#define BIAS ((1 << (BITS - FRACTION_BITS - 2)) - 1)

BUILTIN(vload_half)(offset, halves)
{
    igentype bits = CONVERT(igentype, UNALIGNED_AT(ushort, halves, offset));
    igentype magnitude = bits & ~HALF_SIGN;
    igentype moved = magnitude << (FRACTION_BITS - HALF_FRACTION_BITS);
    igentype normal = moved + ((BIAS - HALF_BIAS) << FRACTION_BITS);
    igentype subnormal = AS(igentype, CONVERT(gentype, magnitude) * 0x1p-24f);
    igentype result = magnitude >= HALF_INFINITY            ? moved | as_int(INFINITY)
                      : magnitude < 1 << HALF_FRACTION_BITS ? subnormal
                                                            : normal;
    return AS(gentype, result | (bits & HALF_SIGN) << 16);
}

/* x is scaled until a half's last place is 1, and rounded there. A carry out of the fraction raises the exponent, from
 * subnormal to normal and from the greatest half to infinity. */
BUILTIN(vstore_half)(x, offset, halves)
{
    /* Each finite value past the greatest half, 65504, and its tie with 65536, rounds as 65535 does. */
    gentype magnitude = isinf(x) ? (gentype)65536 : fmin(fabs(x), (gentype)65535);
    igentype exponent = max((AS(igentype, magnitude) >> FRACTION_BITS) - BIAS, (igentype)(1 - HALF_BIAS));
    gentype scale = AS(gentype, (BIAS + HALF_FRACTION_BITS - exponent) << FRACTION_BITS);
    igentype significand = CONVERT(igentype, fabs(ROUNDED(copysign(magnitude, x) * scale, rint)));
    igentype bits = ((exponent + HALF_BIAS - 1) << HALF_FRACTION_BITS) + significand;
    bits = isnan(x) ? (igentype)HALF_QUIET_NAN : bits;
    UNALIGNED_AT(ushort, halves, offset) = CONVERT(SHAPED(ushort), signbit(x) ? bits | HALF_SIGN : bits);
}

/* The aligned forms differ only in that three halves take the room of four. */

#define ROUNDING_SUFFIX_0
#define ROUNDING_SUFFIX_1 _rte
#define ROUNDING_SUFFIX_2 _rtz
#define ROUNDING_SUFFIX_3 _rtp
#define ROUNDING_SUFFIX_4 _rtn

BUILTIN(vloada_half)(offset, halves) { return SHAPED(vload_half)(0, halves + offset * vec_step(gentype)); }

BUILTIN(vstorea_half)(x, offset, halves)
{
    JOIN(SHAPED(vstore_half), JOIN(ROUNDING_SUFFIX_, ROUNDING))(x, 0, halves + offset * vec_step(gentype));
}

BUILTIN(shuffle)(x, mask) { return shuffle2(x, x, mask); }

BUILTIN(shuffle2)(x, y, mask)
{
    JOIN(element, OTHER_WIDTH) result = 0;
    for (int i = 0; i < OTHER_WIDTH; i++)
        result[i] = mask[i] & WIDTH ? y[mask[i] % WIDTH] : x[mask[i] % WIDTH];
    return result;
}
