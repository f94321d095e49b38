/* ir/interpreter/compute.c: the arithmetic that has no operation of its own: division, conversions, lanes that are
 * picked at run time, and intrinsics (LLVM, "Instruction Reference" and "Intrinsic Functions"). Where LLVM's result is
 * poison, any value will do. */
#include <math.h>

#include "ir/interpreter/memory.h"
#include "ir/passes/edit.h"

/* One lane's operands. `type` is that of the first. */
typedef struct Lane {
    uint64_t a, b, c;
    IrType *type;
    unsigned width;
} Lane;

static double real(const IrType *type, uint64_t bits)
{
    return type->kind == IR_TYPE_FLOAT ? vm_float(bits) : vm_double(bits);
}

static uint64_t real_bits(const IrType *type, double number)
{
    return type->kind == IR_TYPE_FLOAT ? vm_float_bits((float)number) : vm_double_bits(number);
}

static uint64_t divide(Vm *vm, IrOpcode opcode, Lane in)
{
    int64_t x = vm_signed(in.a, 64 - in.width), y = vm_signed(in.b, 64 - in.width);
    bool is_signed = opcode == IR_SDIV || opcode == IR_SREM;
    if (in.b == 0 || (is_signed && y == -1 && in.a == (uint64_t)1 << (in.width - 1))) {
        vm_fault(vm, VM_ALWAYS, in.b == 0 ? "divides by zero" : "divides the least integer by -1, which overflows");
        return 0;
    }
    if (is_signed)
        return (uint64_t)(opcode == IR_SDIV ? x / y : x % y);
    return opcode == IR_UDIV ? in.a / in.b : in.a % in.b;
}

static uint64_t compute_instruction(Vm *vm, IrOpcode opcode, Lane in, const IrType *to)
{
    double x = ir_is_floating(in.type) ? real(in.type, in.a) : 0;
    int64_t whole = vm_signed(in.a, 64 - in.width);
    switch (opcode) {
    case IR_FREM: return real_bits(to, fmod(x, real(in.type, in.b)));
    case IR_FNEG: return in.a ^ (uint64_t)1 << (in.width - 1);
    case IR_FPEXT:
    case IR_FPTRUNC: return real_bits(to, x);
    case IR_FPTOSI: return x >= -0x1p63 && x < 0x1p63 ? (uint64_t)(int64_t)x : (uint64_t)INT64_MIN;
    case IR_FPTOUI: return x >= 0x1p63 && x < 0x1p64 ? (uint64_t)x : fabs(x) < 0x1p63 ? (uint64_t)(int64_t)x : 0;
    /* Going through a double would round twice. */
    case IR_SITOFP: return to->kind == IR_TYPE_FLOAT ? vm_float_bits((float)whole) : vm_double_bits((double)whole);
    case IR_UITOFP: return to->kind == IR_TYPE_FLOAT ? vm_float_bits((float)in.a) : vm_double_bits((double)in.a);
    case IR_INTTOPTR: return vm_import_pointer(vm, in.a);
    default: return divide(vm, opcode, in);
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
    Int128 greatest = (Int128)(vm_mask(width) >> is_signed), least = is_signed ? -greatest - 1 : 0;
    return (uint64_t)(number > greatest ? greatest : number < least ? least : number);
}

/* False if it is none of these. */
static bool integer_intrinsic(IrIntrinsic intrinsic, Lane in, uint64_t *result)
{
    int64_t x = vm_signed(in.a, 64 - in.width), y = vm_signed(in.b, 64 - in.width);
    unsigned turn = (unsigned)(in.c % in.width);
    switch (intrinsic) {
    case IR_INTRINSIC_BSWAP: *result = __builtin_bswap64(in.a) >> (64 - in.width); break;
    case IR_INTRINSIC_BITREVERSE: *result = reverse_bits(in.a, in.width); break;
    case IR_INTRINSIC_CTPOP: *result = (uint64_t)__builtin_popcountll(in.a); break;
    case IR_INTRINSIC_CTLZ: *result = in.a ? (unsigned)__builtin_clzll(in.a) - (64 - in.width) : in.width; break;
    case IR_INTRINSIC_CTTZ: *result = in.a ? (unsigned)__builtin_ctzll(in.a) : in.width; break;
    case IR_INTRINSIC_ABS: *result = x < 0 ? -in.a : in.a; break;
    case IR_INTRINSIC_SMAX: *result = (uint64_t)MAX(x, y); break;
    case IR_INTRINSIC_SMIN: *result = (uint64_t)MIN(x, y); break;
    case IR_INTRINSIC_UMAX: *result = MAX(in.a, in.b); break;
    case IR_INTRINSIC_UMIN: *result = MIN(in.a, in.b); break;
    case IR_INTRINSIC_SADD_SAT: *result = saturate((Int128)x + y, in.width, true); break;
    case IR_INTRINSIC_SSUB_SAT: *result = saturate((Int128)x - y, in.width, true); break;
    case IR_INTRINSIC_UADD_SAT: *result = saturate((Int128)in.a + in.b, in.width, false); break;
    case IR_INTRINSIC_USUB_SAT: *result = saturate((Int128)in.a - in.b, in.width, false); break;
    case IR_INTRINSIC_FSHL: *result = turn ? in.a << turn | in.b >> (in.width - turn) : in.a; break;
    case IR_INTRINSIC_FSHR: *result = turn ? in.a << (in.width - turn) | in.b >> turn : in.b; break;
    default: return false;
    }
    return true;
}

static bool real_intrinsic(IrIntrinsic intrinsic, Lane in, uint64_t *result)
{
    double x = real(in.type, in.a), y = real(in.type, in.b), z = real(in.type, in.c), number;
    uint64_t sign = (uint64_t)1 << (in.width - 1);
    switch (intrinsic) {
    case IR_INTRINSIC_FABS: *result = in.a & ~sign; return true;
    case IR_INTRINSIC_COPYSIGN: *result = (in.a & ~sign) | (in.b & sign); return true;
    case IR_INTRINSIC_SQRT: number = sqrt(x); break;
    case IR_INTRINSIC_FLOOR: number = floor(x); break;
    case IR_INTRINSIC_CEIL: number = ceil(x); break;
    case IR_INTRINSIC_TRUNC: number = trunc(x); break;
    case IR_INTRINSIC_ROUND: number = round(x); break;
    case IR_INTRINSIC_RINT:
    case IR_INTRINSIC_NEARBYINT:
    case IR_INTRINSIC_ROUNDEVEN: number = rint(x); break;
    case IR_INTRINSIC_MINNUM: number = y < x || isnan(x) ? y : x; break;
    case IR_INTRINSIC_MAXNUM: number = y > x || isnan(x) ? y : x; break;
    case IR_INTRINSIC_FMA:
        number = in.type->kind == IR_TYPE_FLOAT ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
        break;
    case IR_INTRINSIC_SIN: number = sin(x); break;
    case IR_INTRINSIC_COS: number = cos(x); break;
    case IR_INTRINSIC_EXP: number = exp(x); break;
    case IR_INTRINSIC_EXP2: number = exp2(x); break;
    case IR_INTRINSIC_LOG: number = log(x); break;
    case IR_INTRINSIC_LOG2: number = log2(x); break;
    case IR_INTRINSIC_LOG10: number = log10(x); break;
    case IR_INTRINSIC_POW: number = pow(x, y); break;
    default: return false;
    }
    *result = real_bits(in.type, number);
    return true;
}

/* The exact result of an intrinsic such as llvm.sadd.with.overflow, and whether it is signed. */
static bool overflow_intrinsic(IrIntrinsic intrinsic, Lane in, UInt128 *exact, bool *is_signed)
{
    *is_signed = intrinsic == IR_INTRINSIC_SADD_WITH_OVERFLOW || intrinsic == IR_INTRINSIC_SSUB_WITH_OVERFLOW ||
                 intrinsic == IR_INTRINSIC_SMUL_WITH_OVERFLOW;
    UInt128 x = *is_signed ? (UInt128)vm_signed(in.a, 64 - in.width) : in.a,
            y = *is_signed ? (UInt128)vm_signed(in.b, 64 - in.width) : in.b;
    switch (intrinsic) {
    case IR_INTRINSIC_SADD_WITH_OVERFLOW:
    case IR_INTRINSIC_UADD_WITH_OVERFLOW: *exact = x + y; return true;
    case IR_INTRINSIC_SSUB_WITH_OVERFLOW:
    case IR_INTRINSIC_USUB_WITH_OVERFLOW: *exact = x - y; return true;
    case IR_INTRINSIC_SMUL_WITH_OVERFLOW:
    case IR_INTRINSIC_UMUL_WITH_OVERFLOW: *exact = x * y; return true;
    default: return false;
    }
}

static bool is_computed_real(IrType *type)
{
    return ir_scalar_type(type)->kind == IR_TYPE_FLOAT || ir_scalar_type(type)->kind == IR_TYPE_DOUBLE;
}

/* To ask of an intrinsic, this tries it on zeros. */
bool vm_can_compute(const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    IrType *from =
               instruction->operand_count > (opcode == IR_CALL) ? instruction->operands[opcode == IR_CALL]->type : NULL,
           *to = instruction->value.type;
    if (opcode == IR_BITCAST || opcode == IR_EXTRACTELEMENT || opcode == IR_INSERTELEMENT || opcode == IR_FNEG ||
        opcode == IR_INTTOPTR || ir_is_integer_division(opcode))
        return true;
    if (opcode == IR_FREM || opcode == IR_FPEXT || opcode == IR_FPTRUNC)
        return is_computed_real(from) && is_computed_real(to);
    if (opcode != IR_CALL)
        return opcode == IR_FPTOSI || opcode == IR_FPTOUI
                   ? is_computed_real(from)
                   : (opcode == IR_SITOFP || opcode == IR_UITOFP) && is_computed_real(to);
    if (!from || ir_is_aggregate(from) || vm_width(from) == 0 || vm_width(from) > 64)
        return false;
    Lane zeros = {.type = ir_scalar_type(from), .width = vm_width(from)};
    IrIntrinsic intrinsic = ir_called_intrinsic(instruction);
    if (is_computed_real(from))
        return real_intrinsic(intrinsic, zeros, &(uint64_t){0});
    return integer_intrinsic(intrinsic, zeros, &(uint64_t){0}) ||
           (!ir_is_vector(from) && overflow_intrinsic(intrinsic, zeros, &(UInt128){0}, &(bool){0}));
}

/* The same bits, in lanes of another width. */
static void recut(VmCell *to, uint32_t count, unsigned width, const VmCell *from, unsigned old_width)
{
    for (uint32_t i = 0; i < count; i++) {
        VmCell lane = {0};
        for (unsigned filled = 0, taken; filled < width; filled += taken) {
            uint64_t bit = (uint64_t)i * width + filled;
            const VmCell *old = &from[bit / old_width];
            taken = MIN(width - filled, old_width - (unsigned)(bit % old_width));
            lane.bits |= (old->bits >> bit % old_width & vm_mask(taken)) << filled;
            lane.unset |= (old->unset >> bit % old_width & vm_mask(taken)) << filled;
        }
        to[i] = lane;
    }
}

static void move_lane(Vm *vm, const VmOp *op, VmCell *cells)
{
    bool is_insertion = op->instruction->value.opcode == IR_INSERTELEMENT;
    VmCell index = cells[is_insertion ? op->c : op->b];
    uint64_t count = op->instruction->operands[0]->type->count;
    if (index.unset && is_insertion)
        vm_use_unset(vm, &index, "picks a lane");
    if (index.bits >= count && !index.unset && op->loc != NO_LOC)
        vm_fault(vm, VM_BOUNDS, "%s lane %lld of a vector of %d", is_insertion ? "writes" : "reads",
                 (long long)index.bits, (int)count);
    if (!is_insertion) {
        cells[op->to] = index.bits < count ? cells[op->a + index.bits] : (VmCell){0};
        cells[op->to].unset |= index.unset != 0;
        return;
    }
    memmove(&cells[op->to], &cells[op->a], count * sizeof *cells);
    if (index.bits < count)
        cells[op->to + index.bits] = cells[op->b];
}

static void compute_overflow(const VmOp *op, VmCell *cells, IrType *type)
{
    UInt128 exact = 0;
    bool is_signed, is_unset = cells[op->a].unset | cells[op->b].unset;
    overflow_intrinsic(ir_called_intrinsic(op->instruction),
                       (Lane){cells[op->a].bits, cells[op->b].bits, 0, type, type->bits}, &exact, &is_signed);
    uint64_t low = (uint64_t)exact & vm_mask(type->bits);
    cells[op->to] = (VmCell){low, is_unset};
    cells[op->to + 1] = (VmCell){exact != (is_signed ? (UInt128)vm_signed(low, 64 - type->bits) : low), is_unset};
}

/* An operand that is missing, or is only a flag, has been given the first one's cells. */
void vm_compute(Vm *vm, const VmOp *op, VmCell *cells)
{
    const IrInstruction *instruction = op->instruction;
    IrOpcode opcode = instruction->value.opcode;
    IrType *from = ir_scalar_type(instruction->operands[opcode == IR_CALL]->type),
           *to = ir_scalar_type(instruction->value.type);
    if (opcode == IR_BITCAST) {
        recut(&cells[op->to], op->lanes, vm_width(to), &cells[op->a], vm_width(from));
    } else if (opcode == IR_EXTRACTELEMENT || opcode == IR_INSERTELEMENT) {
        move_lane(vm, op, cells);
    } else if (ir_is_aggregate(to)) {
        compute_overflow(op, cells, from);
    } else {
        IrIntrinsic intrinsic =
            opcode == IR_CALL ? ((IrFunction *)instruction->operands[0])->intrinsic : IR_NOT_INTRINSIC;
        uint64_t mask = vm_mask(vm_width(to));
        for (uint32_t i = 0; i < op->lanes; i++) {
            const VmCell a = cells[op->a + i], b = cells[op->b + i], c = cells[op->c + i];
            Lane in = {a.bits, b.unset && !b.bits && ir_is_integer_division(opcode) ? 1 : b.bits, c.bits, from,
                       vm_width(from)};
            uint64_t result = 0;
            if (intrinsic == IR_NOT_INTRINSIC)
                result = compute_instruction(vm, opcode, in, to);
            else
                (ir_is_floating(from) ? real_intrinsic : integer_intrinsic)(intrinsic, in, &result);
            cells[op->to + i] = (VmCell){result & mask, a.unset | b.unset | c.unset ? mask : 0};
        }
    }
}
