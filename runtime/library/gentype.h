/* runtime/library/gentype.h: what the body of a template can ask about the overload that it is compiled for.
 *
 * These are defined anew for each overload, from its row in builtins.def:
 *
 *     NAME                         the builtin's, as it was called: convert_int4_sat
 *     element, WIDTH               of gentype: int and 4. A scalar's width is 1
 *     other_element, OTHER_WIDTH   of othertype, such as what is converted
 *     pointer_space                where its first pointer points: global, generic and so on
 *     ARITY                        how many parameters it has; a template may name more, or fewer
 *     ROUNDING, SATURATES          what the name's suffixes say
 *     IMAGE_SHAPE                  of an image: image2d_array. Then gentype is the colour, and othertype the coordinate
 *
 * A row with no gentype takes that of its first parameter if it is a vector, or else that of its result.
 * IS_INTERPRETED says whether the program is for the interpreter. */
#ifndef CLEF_RUNTIME_LIBRARY_GENTYPE_H
#define CLEF_RUNTIME_LIBRARY_GENTYPE_H

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define JOIN(a, b) JOIN_AS_WRITTEN(a, b)
#define JOIN_AS_WRITTEN(a, b) a##b
#define QUOTE(text) QUOTE_AS_WRITTEN(text)
#define QUOTE_AS_WRITTEN(text) #text

/* The values of ROUNDING. */
#define BY_DEFAULT 0
#define TO_EVEN 1
#define TO_ZERO 2
#define UPWARD 3
#define DOWNWARD 4

/* To a whole number, as ROUNDING says, or else as `by_default` does. */
#define ROUNDED(x, by_default) JOIN(ROUNDER_, ROUNDING)(by_default)(x)
#define ROUNDER_0(by_default) by_default
#define ROUNDER_1(by_default) rint
#define ROUNDER_2(by_default) trunc
#define ROUNDER_3(by_default) ceil
#define ROUNDER_4(by_default) floor

/* bits, bits of precision, the integers of that size, least, greatest. An integer's precision leaves out its sign. */
#define TRAITS_char 8, 7, char, uchar, CHAR_MIN, CHAR_MAX
#define TRAITS_uchar 8, 8, char, uchar, 0, UCHAR_MAX
#define TRAITS_short 16, 15, short, ushort, SHRT_MIN, SHRT_MAX
#define TRAITS_ushort 16, 16, short, ushort, 0, USHRT_MAX
#define TRAITS_int 32, 31, int, uint, INT_MIN, INT_MAX
#define TRAITS_uint 32, 32, int, uint, 0, UINT_MAX
#define TRAITS_long 64, 63, long, ulong, LONG_MIN, LONG_MAX
#define TRAITS_ulong 64, 64, long, ulong, 0, ULONG_MAX
#define TRAITS_half 16, 11, short, ushort, -HALF_MAX, HALF_MAX
#define TRAITS_float 32, 24, int, uint, -FLT_MAX, FLT_MAX
#define TRAITS_double 64, 53, long, ulong, -DBL_MAX, DBL_MAX

#define TRAIT(pick, type) APPLY(pick, JOIN(TRAITS_, type))
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define PICK_BITS(bits, ...) bits
#define PICK_PRECISION(bits, precision, ...) precision
#define PICK_SIGNED(bits, precision, with_sign, ...) with_sign
#define PICK_UNSIGNED(bits, precision, with_sign, without_sign, ...) without_sign
#define PICK_LEAST(bits, precision, with_sign, without_sign, least, ...) least
#define PICK_GREATEST(bits, precision, with_sign, without_sign, least, greatest) greatest

#define BITS_OF(type) TRAIT(PICK_BITS, type)
#define PRECISION_OF(type) TRAIT(PICK_PRECISION, type)
#define SIGNED_OF(type) TRAIT(PICK_SIGNED, type)
#define UNSIGNED_OF(type) TRAIT(PICK_UNSIGNED, type)
#define LEAST_OF(type) TRAIT(PICK_LEAST, type)
#define GREATEST_OF(type) TRAIT(PICK_GREATEST, type)
#define IS_SIGNED_INTEGER(type) (PRECISION_OF(type) == BITS_OF(type) - 1)
#define IS_REAL(type) (PRECISION_OF(type) < BITS_OF(type) - 1)

#define BITS BITS_OF(element)
#define IS_HALF (PRECISION_OF(element) == HALF_MANT_DIG)
#define IS_DOUBLE (PRECISION_OF(element) == DBL_MANT_DIG)

/* For float4: SHAPED(char) is char4, and the others are float4, int4 and uint4. */
#define SHAPED(type) JOIN(type, JOIN(WIDTH_SUFFIX_, WIDTH))
#define gentype SHAPED(element)
#define igentype SHAPED(SIGNED_OF(element))
#define ugentype SHAPED(UNSIGNED_OF(element))
#define WIDTH_SUFFIX_1
#define WIDTH_SUFFIX_2 2
#define WIDTH_SUFFIX_3 3
#define WIDTH_SUFFIX_4 4
#define WIDTH_SUFFIX_8 8
#define WIDTH_SUFFIX_16 16

/* The same bits as another type. A scalar that has been promoted must be narrowed first. */
#define AS(type, value) __builtin_astype(value, type)
/* C's conversion, of a scalar or of each lane. */
#define CONVERT(type, value) JOIN(CONVERT_, WIDTH)(type, value)
#define CONVERT_1(type, value) ((type)(value))
#define CONVERT_2(type, value) __builtin_convertvector(value, type)
#define CONVERT_3 CONVERT_2
#define CONVERT_4 CONVERT_2
#define CONVERT_8 CONVERT_2
#define CONVERT_16 CONVERT_2

/* A scalar's only lane is itself. */
#define LANE(value, index) (((const private element *)&(value))[index])

#endif
