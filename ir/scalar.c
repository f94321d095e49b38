/* ir/scalar.c: conversions and intrinsics on the bits of one number (LLVM, "Conversion Operations" and "Intrinsic
 * Functions"). */
#include "ir/scalar.h"

/* An integer becomes a float directly, since going through a double would round twice. A half may go that way: every
 * integer in a half's range is exact as a double. */
#define TO_REAL(kind, whole) ir_real_bits(kind, (kind) == IR_TYPE_FLOAT ? (float)(whole) : (double)(whole))

static uint64_t integer_to_real(IrInteger integer, bool is_signed, IrTypeKind kind)
{
    if (is_signed ? integer.as_signed == (int64_t)integer.as_signed : integer.as_unsigned <= INT64_MAX)
        return TO_REAL(kind, (int64_t)(is_signed ? integer.as_signed : (Int128)integer.as_unsigned));
    return is_signed ? TO_REAL(kind, integer.as_signed) : TO_REAL(kind, integer.as_unsigned);
}

static bool double_to_integer(double number, unsigned width, bool is_signed, UInt128 *result)
{
    if (fabs(number) < 0x1p63) {
        Int128 whole = (int64_t)number;
        *result = (UInt128)whole;
        return is_signed ? whole >> (width - 1) == -(whole < 0) : whole >= 0 && whole >> (width - 1) <= 1;
    }
    double limit = ldexp(1, (int)width - is_signed);
    bool fits = number >= (is_signed ? -limit : 0) && number < limit;
    *result = !fits ? (UInt128)is_signed << 63 : is_signed ? (UInt128)(Int128)number : (UInt128)number;
    return fits;
}

bool ir_convert(IrOpcode opcode, const IrType *from, const IrType *to, UInt128 bits, UInt128 *result)
{
    switch (opcode) {
    case IR_SEXT: *result = (UInt128)ir_read_integer(bits, from->bits).as_signed; return true;
    case IR_FPEXT:
    case IR_FPTRUNC: *result = ir_real_bits(to->kind, ir_real_value(from->kind, (uint64_t)bits)); return true;
    case IR_FPTOSI:
    case IR_FPTOUI:
        return double_to_integer(ir_real_value(from->kind, (uint64_t)bits), to->bits, opcode == IR_FPTOSI, result);
    case IR_SITOFP:
    case IR_UITOFP:
        *result = integer_to_real(ir_read_integer(bits, from->bits), opcode == IR_SITOFP, to->kind);
        return true;
    default: *result = bits; return true;
    }
}

static uint64_t reverse_bits(uint64_t bits, unsigned width)
{
    uint64_t reversed = 0;
    for (unsigned i = 0; i < width; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

static uint64_t saturate(Int128 number, unsigned width, bool is_signed)
{
    Int128 greatest = ((Int128)1 << (width - is_signed)) - 1, least = is_signed ? -greatest - 1 : 0;
    return (uint64_t)(number > greatest ? greatest : number < least ? least : number);
}

static int64_t with_sign(uint64_t bits, unsigned width)
{
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static bool integer_intrinsic(IrIntrinsic intrinsic, unsigned width, const uint64_t operands[3], uint64_t *result)
{
    uint64_t a = operands[0], b = operands[1];
    int64_t x = with_sign(a, width), y = with_sign(b, width);
    switch (intrinsic) {
    case IR_INTRINSIC_BSWAP: *result = __builtin_bswap64(a) >> (64 - width); break;
    case IR_INTRINSIC_BITREVERSE: *result = reverse_bits(a, width); break;
    case IR_INTRINSIC_CTPOP: *result = (uint64_t)__builtin_popcountll(a); break;
    case IR_INTRINSIC_CTLZ: *result = a ? (unsigned)__builtin_clzll(a) - (64 - width) : width; break;
    case IR_INTRINSIC_CTTZ: *result = a ? (unsigned)__builtin_ctzll(a) : width; break;
    case IR_INTRINSIC_ABS: *result = x < 0 ? -a : a; break;
    case IR_INTRINSIC_SMAX: *result = x > y ? a : b; break;
    case IR_INTRINSIC_SMIN: *result = x < y ? a : b; break;
    case IR_INTRINSIC_UMAX: *result = MAX(a, b); break;
    case IR_INTRINSIC_UMIN: *result = MIN(a, b); break;
    case IR_INTRINSIC_SADD_SAT: *result = saturate((Int128)x + y, width, true); break;
    case IR_INTRINSIC_SSUB_SAT: *result = saturate((Int128)x - y, width, true); break;
    case IR_INTRINSIC_UADD_SAT: *result = saturate((Int128)a + b, width, false); break;
    case IR_INTRINSIC_USUB_SAT: *result = saturate((Int128)a - b, width, false); break;
    case IR_INTRINSIC_FSHL: *result = (uint64_t)(((UInt128)a << width | b) >> (width - operands[2] % width)); break;
    case IR_INTRINSIC_FSHR: *result = (uint64_t)(((UInt128)a << width | b) >> operands[2] % width); break;
    default: return false;
    }
    return true;
}

/* Unlike llvm.minnum, llvm.minimum passes a NaN on, and takes -0.0 to be less than 0.0. */
static double minimum(double x, double y)
{
    return isnan(x) || x < y || (x == y && signbit(x)) ? x : y;
}

/* For a float, native code calls the C library's function for floats. */
#define INEXACT(function) (kind == IR_TYPE_FLOAT ? function##f((float)x) : function(x))

static bool real_intrinsic(IrIntrinsic intrinsic, const IrType *type, const uint64_t operands[3], uint64_t *result)
{
    IrTypeKind kind = type->kind;
    uint64_t a = operands[0], b = operands[1], c = operands[2], sign = (uint64_t)1 << (type->bits - 1);
    double x = ir_real_value(kind, a), y = ir_real_value(kind, b), number;
    switch (intrinsic) {
    case IR_INTRINSIC_FABS: *result = a & ~sign; return true;
    case IR_INTRINSIC_COPYSIGN: *result = (a & ~sign) | (b & sign); return true;
    case IR_INTRINSIC_FMULADD: *result = ir_multiply_add(kind, a, b, c); return true;
    case IR_INTRINSIC_CANONICALIZE: number = x; break;
    case IR_INTRINSIC_SQRT: *result = ir_square_root(kind, a); return true;
    case IR_INTRINSIC_FLOOR: number = floor(x); break;
    case IR_INTRINSIC_CEIL: number = ceil(x); break;
    case IR_INTRINSIC_TRUNC: number = trunc(x); break;
    case IR_INTRINSIC_ROUND: number = round(x); break;
    case IR_INTRINSIC_RINT:
    case IR_INTRINSIC_NEARBYINT:
    case IR_INTRINSIC_ROUNDEVEN: number = rint(x); break;
    case IR_INTRINSIC_MINNUM: number = y < x || isnan(x) ? y : x; break;
    case IR_INTRINSIC_MAXNUM: number = y > x || isnan(x) ? y : x; break;
    case IR_INTRINSIC_MINIMUM: number = minimum(x, y); break;
    case IR_INTRINSIC_MAXIMUM: number = -minimum(-x, -y); break;
    case IR_INTRINSIC_FMA: /* a double holds enough of the sum for a half, but not for a float */
        number = kind == IR_TYPE_FLOAT ? fmaf((float)x, (float)y, (float)ir_real_value(kind, c))
                                       : fma(x, y, ir_real_value(kind, c));
        break;
    case IR_INTRINSIC_SIN: number = INEXACT(sin); break;
    case IR_INTRINSIC_COS: number = INEXACT(cos); break;
    case IR_INTRINSIC_EXP: number = INEXACT(exp); break;
    case IR_INTRINSIC_EXP2: number = INEXACT(exp2); break;
    case IR_INTRINSIC_LOG: number = INEXACT(log); break;
    case IR_INTRINSIC_LOG2: number = INEXACT(log2); break;
    case IR_INTRINSIC_LOG10: number = INEXACT(log10); break;
    case IR_INTRINSIC_POW: number = kind == IR_TYPE_FLOAT ? powf((float)x, (float)y) : pow(x, y); break;
    default: return false;
    }
    *result = ir_real_bits(kind, number);
    return true;
}

bool ir_intrinsic_result(IrIntrinsic intrinsic, const IrType *type, const uint64_t operands[3], uint64_t *result)
{
    if (ir_is_real(type))
        return real_intrinsic(intrinsic, type, operands, result);
    return ir_is_integer(type) && type->bits <= 64 && integer_intrinsic(intrinsic, type->bits, operands, result);
}

bool ir_overflow_result(IrIntrinsic intrinsic, const IrType *type, const uint64_t operands[2], uint64_t results[2])
{
    if (!ir_is_integer(type) || type->bits > 64)
        return false;
    bool is_signed = intrinsic == IR_INTRINSIC_SADD_WITH_OVERFLOW || intrinsic == IR_INTRINSIC_SSUB_WITH_OVERFLOW ||
                     intrinsic == IR_INTRINSIC_SMUL_WITH_OVERFLOW;
    UInt128 x = is_signed ? (UInt128)with_sign(operands[0], type->bits) : operands[0],
            y = is_signed ? (UInt128)with_sign(operands[1], type->bits) : operands[1], exact;
    switch (intrinsic) {
    case IR_INTRINSIC_SADD_WITH_OVERFLOW:
    case IR_INTRINSIC_UADD_WITH_OVERFLOW: exact = x + y; break;
    case IR_INTRINSIC_SSUB_WITH_OVERFLOW:
    case IR_INTRINSIC_USUB_WITH_OVERFLOW: exact = x - y; break;
    case IR_INTRINSIC_SMUL_WITH_OVERFLOW:
    case IR_INTRINSIC_UMUL_WITH_OVERFLOW: exact = x * y; break;
    default: return false;
    }
    results[0] = (uint64_t)exact & UINT64_MAX >> (64 - type->bits);
    results[1] = exact != (is_signed ? (UInt128)with_sign(results[0], type->bits) : results[0]);
    return true;
}

uint64_t ir_reduction_step(IrIntrinsic reduction, const IrType *type, uint64_t total, uint64_t lane)
{
    IrInteger a = ir_read_integer(total, type->bits), b = ir_read_integer(lane, type->bits);
    uint64_t mask = UINT64_MAX >> (64 - type->bits);
    switch (reduction) {
    case IR_INTRINSIC_VECTOR_REDUCE_ADD: return (total + lane) & mask;
    case IR_INTRINSIC_VECTOR_REDUCE_MUL: return total * lane & mask;
    case IR_INTRINSIC_VECTOR_REDUCE_AND: return total & lane;
    case IR_INTRINSIC_VECTOR_REDUCE_OR: return total | lane;
    case IR_INTRINSIC_VECTOR_REDUCE_XOR: return total ^ lane;
    case IR_INTRINSIC_VECTOR_REDUCE_SMAX: return a.as_signed > b.as_signed ? total : lane;
    case IR_INTRINSIC_VECTOR_REDUCE_SMIN: return a.as_signed < b.as_signed ? total : lane;
    case IR_INTRINSIC_VECTOR_REDUCE_UMAX: return MAX(total, lane);
    default: return MIN(total, lane);
    }
}
