/* runtime/library/integer.cl: OpenCL C, "Integer Functions" and "Extended Bit Operations".
 * What may wrap is computed unsigned. A narrow scalar is promoted to int and a vector is not; the bodies suit both. */

#define UNSIGNED(x) AS(ugentype, x)
#define wide_gentype SHAPED(JOIN(WIDER_THAN_, element))
#define WIDER_THAN_char short
#define WIDER_THAN_uchar ushort
#define WIDER_THAN_short int
#define WIDER_THAN_ushort uint
#define WIDER_THAN_int long
#define WIDER_THAN_uint ulong
#define WIDE(x) CONVERT(wide_gentype, x)

BUILTIN(abs)(x) { return x < (gentype)0 ? -UNSIGNED(x) : UNSIGNED(x); }

BUILTIN(abs_diff)(x, y) { return x < y ? UNSIGNED(y) - UNSIGNED(x) : UNSIGNED(x) - UNSIGNED(y); }

BUILTIN(add_sat, sub_sat)(x, y) { return JOIN(__builtin_elementwise_, NAME)(x, y); }

BUILTIN(hadd)(x, y) { return (x & y) + ((x ^ y) >> 1); }

BUILTIN(rhadd)(x, y) { return (x | y) - ((x ^ y) >> 1); }

BUILTIN(upsample)(high, low) { return WIDE(high) << BITS | WIDE(low); }

/* Products */

BUILTIN(mul24)(x, y) { return AS(gentype, UNSIGNED(x) * UNSIGNED(y)); }

BUILTIN(mad24)(x, y, z) { return AS(gentype, UNSIGNED(mul24(x, y)) + UNSIGNED(z)); }

BUILTIN(mul_hi)(x, y)
{
#if BITS < 64
    return CONVERT(gentype, WIDE(x) * WIDE(y) >> BITS);
#elif WIDTH == 1 && defined __SIZEOF_INT128__
    return (__uint128_t)x * (__uint128_t)y >> BITS;
#else
    /* Long multiplication, with digits of 32 bits. Only the high digits have signs. */
    const element digit = UINT_MAX;
    gentype carry = AS(gentype, UNSIGNED(x & digit) * UNSIGNED(y & digit) >> 32);
    gentype first = (x >> 32) * (y & digit) + carry;
    gentype second = (x & digit) * (y >> 32) + (first & digit);
    return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
#endif
}

BUILTIN(mad_hi)(x, y, z) { return CONVERT(gentype, UNSIGNED(mul_hi(x, y)) + UNSIGNED(z)); }

/* Of x extended to 128 bits. One shift by 64 would be a shift by 0. */
#define HIGH_HALF_OF(x) ((x) >> 32 >> 32)

BUILTIN(mad_sat)(x, y, z)
{
#if BITS < 64
    return JOIN(JOIN(convert_, gentype), _sat)(WIDE(x) * WIDE(y) + WIDE(z));
#else
    /* The exact result has 128 bits. It fits if the high half only extends the low one. */
    gentype low = AS(gentype, UNSIGNED(x) * UNSIGNED(y) + UNSIGNED(z));
    gentype carry = UNSIGNED(low) < UNSIGNED(z) ? (gentype)1 : (gentype)0;
    gentype high = mul_hi(x, y) + carry + HIGH_HALF_OF(z);
    gentype limit = high < (gentype)0 ? (gentype)LEAST_OF(element) : (gentype)GREATEST_OF(element);
    return high == HIGH_HALF_OF(low) ? low : limit;
#endif
}

/* Bits */

/* clef's __builtin_clz and __builtin_ctz give the width for 0. */
LANEWISE(clz)(x) { return BITS == 64 ? __builtin_clzl(x) : __builtin_clz(UNSIGNED(x)) - (32 - BITS); }

LANEWISE(ctz)(x) { return BITS == 64 ? __builtin_ctzl(x) : min(__builtin_ctz(x), BITS); }

BUILTIN(popcount)(x) { return __builtin_elementwise_popcount(x); }

BUILTIN(bit_reverse)(x) { return __builtin_elementwise_bitreverse(x); }

BUILTIN(rotate)(x, count)
{
    const ugentype last_bit = (ugentype)(BITS - 1);
    return CONVERT(gentype, UNSIGNED(x) << (UNSIGNED(count) & last_bit) | UNSIGNED(x) >> (-UNSIGNED(count) & last_bit));
}

#define LOW_BITS(count) ((ugentype)((count) < BITS ? (1UL << (count)) - 1 : ULONG_MAX))

BUILTIN(bitfield_insert)(base, insert, offset, count)
{
    return bitselect(base, (gentype)(insert << offset), CONVERT(gentype, LOW_BITS(count) << offset));
}

BUILTIN(bitfield_extract_unsigned)(base, offset, count) { return UNSIGNED(base) >> offset & LOW_BITS(count); }

BUILTIN(bitfield_extract_signed)(base, offset, count)
{
    ugentype sign = LOW_BITS(count) ^ LOW_BITS(count) >> 1;
    return CONVERT(igentype, (bitfield_extract_unsigned(base, offset, count) ^ sign) - sign);
}

/* Dot products of bytes; dot() itself is in geometric.cl */

BUILTIN(dot_acc_sat)(x, y, sum) { return add_sat(dot(x, y), sum); }

BUILTIN(dot_4x8packed_uu_uint)(x, y) { return dot(as_uchar4(x), as_uchar4(y)); }
BUILTIN(dot_4x8packed_ss_int)(x, y) { return dot(as_char4(x), as_char4(y)); }
BUILTIN(dot_4x8packed_us_int)(x, y) { return dot(as_uchar4(x), as_char4(y)); }
BUILTIN(dot_4x8packed_su_int)(x, y) { return dot(as_char4(x), as_uchar4(y)); }

BUILTIN(dot_acc_sat_4x8packed_uu_uint)(x, y, sum) { return add_sat(dot_4x8packed_uu_uint(x, y), sum); }
BUILTIN(dot_acc_sat_4x8packed_ss_int)(x, y, sum) { return add_sat(dot_4x8packed_ss_int(x, y), sum); }
BUILTIN(dot_acc_sat_4x8packed_us_int)(x, y, sum) { return add_sat(dot_4x8packed_us_int(x, y), sum); }
BUILTIN(dot_acc_sat_4x8packed_su_int)(x, y, sum) { return add_sat(dot_4x8packed_su_int(x, y), sum); }
