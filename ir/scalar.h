/* ir/scalar.h: what arithmetic, comparisons, conversions and intrinsics mean, on the bits of one number (LLVM,
 * "Instruction Reference"). Folding, the evaluator of constructors and the interpreter all ask here.
 *
 * Integers have up to 128 bits. A "real" is a half, a float or a double, which all fit the host's double exactly.
 * Which NaN it gives, and the last bit of sin() and its kin, depend on the host: folding asks support/real/ for those.
 * A result may have stray bits above its type's width, which the caller cuts off. Much is inline, so that a caller
 * who knows the opcode is left with just that operation. */
#ifndef CLEF_IR_SCALAR_H
#define CLEF_IR_SCALAR_H

#include <math.h>

#include "ir/instruction.h"
#include "ir/intrinsic.h"

/* An integer type has no sign, so its bits can be read in two ways. */
typedef struct IrInteger {
    UInt128 as_unsigned;
    Int128 as_signed;
} IrInteger;

/* The bits above `width` must be 0. */
static inline IrInteger ir_read_integer(UInt128 bits, unsigned width)
{
    return (IrInteger){bits, (Int128)(bits << (128 - width)) >> (128 - width)};
}

/* False for a division by zero, one that overflows, and a shift by the whole width or more. */
static inline bool ir_has_integer_result(IrOpcode opcode, unsigned width, IrInteger a, IrInteger b)
{
    switch (opcode) {
    case IR_UDIV:
    case IR_UREM: return b.as_unsigned != 0;
    case IR_SDIV:
    case IR_SREM: return b.as_unsigned != 0 && (b.as_signed != -1 || a.as_unsigned != (UInt128)1 << (width - 1));
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR: return b.as_unsigned < width;
    default: return true;
    }
}

static inline ALWAYS_INLINE UInt128 ir_integer_result(IrOpcode opcode, IrInteger a, IrInteger b)
{
    switch (opcode) {
    case IR_ADD: return a.as_unsigned + b.as_unsigned;
    case IR_SUB: return a.as_unsigned - b.as_unsigned;
    case IR_MUL: return a.as_unsigned * b.as_unsigned;
    case IR_UDIV: return a.as_unsigned / b.as_unsigned;
    case IR_UREM: return a.as_unsigned % b.as_unsigned;
    case IR_SDIV: return (UInt128)(a.as_signed / b.as_signed);
    case IR_SREM: return (UInt128)(a.as_signed % b.as_signed);
    case IR_SHL: return a.as_unsigned << b.as_unsigned;
    case IR_LSHR: return a.as_unsigned >> b.as_unsigned;
    case IR_ASHR: return (UInt128)(a.as_signed >> b.as_unsigned);
    case IR_AND: return a.as_unsigned & b.as_unsigned;
    case IR_OR: return a.as_unsigned | b.as_unsigned;
    default: return a.as_unsigned ^ b.as_unsigned;
    }
}

static inline ALWAYS_INLINE bool ir_integers_compare(IrPredicate predicate, IrInteger a, IrInteger b)
{
    switch (predicate) {
    case IR_ICMP_EQ: return a.as_unsigned == b.as_unsigned;
    case IR_ICMP_NE: return a.as_unsigned != b.as_unsigned;
    case IR_ICMP_UGT: return a.as_unsigned > b.as_unsigned;
    case IR_ICMP_UGE: return a.as_unsigned >= b.as_unsigned;
    case IR_ICMP_ULT: return a.as_unsigned < b.as_unsigned;
    case IR_ICMP_ULE: return a.as_unsigned <= b.as_unsigned;
    case IR_ICMP_SGT: return a.as_signed > b.as_signed;
    case IR_ICMP_SGE: return a.as_signed >= b.as_signed;
    case IR_ICMP_SLT: return a.as_signed < b.as_signed;
    default: return a.as_signed <= b.as_signed;
    }
}

static inline bool ir_is_real(const IrType *type)
{
    return type->kind == IR_TYPE_HALF || type->kind == IR_TYPE_FLOAT || type->kind == IR_TYPE_DOUBLE;
}

typedef union IrSingle {
    float number;
    uint32_t bits;
} IrSingle;

typedef union IrDouble {
    double number;
    uint64_t bits;
} IrDouble;

static inline ALWAYS_INLINE double ir_real_value(IrTypeKind kind, uint64_t bits)
{
    return kind == IR_TYPE_FLOAT    ? (IrSingle){.bits = (uint32_t)bits}.number
           : kind == IR_TYPE_DOUBLE ? (IrDouble){.bits = bits}.number
                                    : real_to_double(real_from_bits(REAL_HALF, (uint16_t)bits));
}

/* Rounded to nearest, ties to even. */
static inline ALWAYS_INLINE uint64_t ir_real_bits(IrTypeKind kind, double number)
{
    return kind == IR_TYPE_FLOAT    ? (IrSingle){(float)number}.bits
           : kind == IR_TYPE_DOUBLE ? (IrDouble){number}.bits
                                    : (uint64_t)real_to_bits(REAL_HALF, real_from_double(number));
}

/* A double has over twice the digits of a float or a half, so rounding first to it changes no result (Figueroa, "When
 * is double rounding innocuous?"). */
static inline ALWAYS_INLINE uint64_t ir_real_result(IrOpcode opcode, IrTypeKind kind, uint64_t a, uint64_t b)
{
    double x = ir_real_value(kind, a), y = ir_real_value(kind, b);
    switch (opcode) {
    case IR_FADD: return ir_real_bits(kind, x + y);
    case IR_FSUB: return ir_real_bits(kind, x - y);
    case IR_FMUL: return ir_real_bits(kind, x * y);
    case IR_FDIV: return ir_real_bits(kind, x / y);
    default: return ir_real_bits(kind, fmod(x, y));
    }
}

/* llvm.fmuladd may round once or twice. Here it rounds twice. */
static inline ALWAYS_INLINE uint64_t ir_multiply_add(IrTypeKind kind, uint64_t a, uint64_t b, uint64_t c)
{
    return ir_real_result(IR_FADD, kind, ir_real_result(IR_FMUL, kind, a, b), c);
}

static inline ALWAYS_INLINE uint64_t ir_square_root(IrTypeKind kind, uint64_t bits)
{
    return ir_real_bits(kind, sqrt(ir_real_value(kind, bits)));
}

static inline UInt128 ir_negated_real(UInt128 bits, unsigned width)
{
    return bits ^ (UInt128)1 << (width - 1);
}

/* A floating predicate is the set of the outcomes for which it is true; see ir/opcodes.def. */
#define IR_OUTCOME(x, y) ((x) < (y) ? IR_FCMP_OLT : (x) > (y) ? IR_FCMP_OGT : (x) == (y) ? IR_FCMP_OEQ : IR_FCMP_UNO)

static inline ALWAYS_INLINE bool ir_reals_compare(IrPredicate predicate, IrTypeKind kind, uint64_t a, uint64_t b)
{
    double x = ir_real_value(kind, a), y = ir_real_value(kind, b);
    return predicate & IR_OUTCOME(x, y);
}

/* From trunc to sitofp, between integers and reals. False if the number does not fit its new type: LLVM's result is
 * then poison, and `result` gets a value that is the same on every host. */
bool ir_convert(IrOpcode opcode, const IrType *from, const IrType *to, UInt128 bits, UInt128 *result);

/* An intrinsic whose operands and result have one `type`: a real, or an integer of up to 64 bits. It ignores the
 * operands that it does not have. False if it is no such intrinsic. */
bool ir_intrinsic_result(IrIntrinsic intrinsic, const IrType *type, const uint64_t operands[3], uint64_t *result);
/* The same for one such as llvm.sadd.with.overflow, whose second result says whether the first has wrapped. */
bool ir_overflow_result(IrIntrinsic intrinsic, const IrType *type, const uint64_t operands[2], uint64_t results[2]);
/* Takes one more lane into the total of an ir_is_integer_reduction(). */
uint64_t ir_reduction_step(IrIntrinsic reduction, const IrType *type, uint64_t total, uint64_t lane);

#endif
