/* ir/floating.c: between the host's long double and the bits of each floating type (IEEE 754, 3.4). */
#include "ir/module.h"
#include "ir/scalar.h"

/* A number is a sign bit, a biased exponent and a fraction. The 1 before the binary point is implied, except in
 * x86's 80-bit format. The host converts float and double itself, so they need no Format. */
typedef struct Format {
    int exponent_bits, fraction_bits;
    bool stores_leading_bit;
} Format;

static Format format_of(const IrType *type)
{
    switch (type->kind) {
    case IR_TYPE_HALF: return (Format){5, 10, false};
    case IR_TYPE_BFLOAT: return (Format){8, 7, false};
    case IR_TYPE_X86_FP80: return (Format){15, 63, true};
    default: return (Format){15, 112, false};
    }
}

static int bias_of(Format format)
{
    return (1 << (format.exponent_bits - 1)) - 1;
}

/* The largest exponent means infinity, or with a fraction a NaN. A number too small for the least exponent is
 * subnormal: it lacks the leading bit, and its exponent field is 0. */
static UInt128 encode(Format format, long double number)
{
    UInt128 leading_bit = (UInt128)1 << format.fraction_bits;
    int bias = bias_of(format);
    int exponent = bias + 1;
    UInt128 significand = isnan(number) ? leading_bit | leading_bit >> 1 : leading_bit;
    if (isfinite(number)) {
        exponent = number == 0 ? 1 - bias : MAX(ilogbl(number), 1 - bias);
        significand = (UInt128)rintl(ldexpl(fabsl(number), format.fraction_bits - exponent));
        /* Rounding has carried into the next power of two, or the number is too large and becomes infinity. */
        if (significand == leading_bit << 1 || exponent > bias) {
            significand = leading_bit;
            exponent = MIN(exponent + 1, bias + 1);
        }
    }
    UInt128 head = (UInt128)(signbit(number) != 0) << format.exponent_bits;
    head |= significand & leading_bit ? (unsigned)(exponent + bias) : 0;
    if (format.stores_leading_bit)
        return head << (format.fraction_bits + 1) | significand;
    return head << format.fraction_bits | (significand & (leading_bit - 1));
}

static long double decode(Format format, UInt128 bits)
{
    UInt128 leading_bit = (UInt128)1 << format.fraction_bits;
    UInt128 fraction = bits & (leading_bit - 1);
    unsigned head = (unsigned)(bits >> (format.fraction_bits + format.stores_leading_bit));
    int bias = bias_of(format);
    int biased = (int)head & (2 * bias + 1);
    long double magnitude = fraction ? NAN : INFINITY;
    if (biased <= 2 * bias)
        magnitude = ldexpl((long double)(biased ? leading_bit | fraction : fraction),
                           MAX(biased, 1) - bias - format.fraction_bits);
    return head >> format.exponent_bits ? -magnitude : magnitude;
}

IrValue *ir_float(IrModule *module, IrType *type, long double number)
{
    const IrType *scalar = ir_scalar_type(type);
    if (scalar->kind == IR_TYPE_FLOAT)
        return ir_scalar(module, type, (IrSingle){(float)number}.bits);
    if (scalar->kind == IR_TYPE_DOUBLE)
        return ir_scalar(module, type, (IrDouble){(double)number}.bits);
    return ir_scalar(module, type, encode(format_of(scalar), number));
}

long double ir_float_value(const IrValue *floating)
{
    if (floating->type->kind == IR_TYPE_FLOAT)
        return (IrSingle){.bits = (uint32_t)ir_unsigned_value(floating)}.number;
    if (floating->type->kind == IR_TYPE_DOUBLE)
        return (IrDouble){.bits = ir_unsigned_value(floating)}.number;
    return decode(format_of(floating->type), ir_scalar_bits(floating));
}

/* A double has this many more bits of fraction than a float. A NaN is moved by hand, since the processor's
 * conversion would make a signalling one quiet. */
enum { FRACTION_GAP = 52 - 23 };

uint64_t ir_widen_float_bits(uint32_t bits)
{
    IrSingle single = {.bits = bits};
    if (!isnan(single.number))
        return (IrDouble){single.number}.bits;
    return (uint64_t)(bits >> 31) << 63 | (uint64_t)0x7ff << 52 | (uint64_t)(bits & 0x7fffff) << FRACTION_GAP;
}

uint32_t ir_narrow_double_bits(uint64_t bits)
{
    IrDouble wide = {.bits = bits};
    if (!isnan(wide.number))
        return (IrSingle){(float)wide.number}.bits;
    return (uint32_t)(bits >> 63) << 31 | 0x7f800000 | ((uint32_t)(bits >> FRACTION_GAP) & 0x7fffff);
}
