/* ir/floating.c: between numbers and the constants of each floating type. */
#include "ir/module.h"
#include "ir/scalar.h"

RealFormat ir_real_format(const IrType *scalar)
{
    switch (scalar->kind) {
    case IR_TYPE_HALF: return REAL_HALF;
    case IR_TYPE_BFLOAT: return REAL_BFLOAT;
    case IR_TYPE_FLOAT: return REAL_SINGLE;
    case IR_TYPE_DOUBLE: return REAL_DOUBLE;
    case IR_TYPE_X86_FP80: return REAL_X87;
    default: return REAL_QUAD;
    }
}

IrValue *ir_float_from_real(IrModule *module, IrType *type, Real number)
{
    return ir_scalar(module, type, real_to_bits(ir_real_format(ir_scalar_type(type)), number));
}

IrValue *ir_float(IrModule *module, IrType *type, double number)
{
    return ir_float_from_real(module, type, real_from_double(number));
}

Real ir_float_as_real(const IrValue *floating)
{
    /* The optimiser asks this of most floats, and the host widens one more quickly. */
    if (floating->type->kind == IR_TYPE_FLOAT) {
        float number = (IrSingle){.bits = (uint32_t)ir_unsigned_value(floating)}.number;
        if (!isnan(number))
            return real_from_double(number);
    }
    return real_from_bits(ir_real_format(floating->type), ir_scalar_bits(floating));
}

double ir_float_value(const IrValue *floating)
{
    return ir_is_real(floating->type) ? ir_real_value(floating->type->kind, ir_unsigned_value(floating))
                                      : real_to_double(ir_float_as_real(floating));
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
