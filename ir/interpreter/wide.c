/* ir/interpreter/wide.c: arithmetic on __int128. Such a number has two cells, the low half first, so it is moved,
 * loaded and stored as a vector of two would be. */
#include "ir/interpreter/machine.h"

bool vm_is_wide_arithmetic(const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    bool computes = ir_opcode_class(opcode) == IR_CLASS_INTEGER_BINARY || opcode == IR_ICMP ||
                    (ir_opcode_class(opcode) == IR_CLASS_CAST && opcode != IR_BITCAST);
    if (!computes)
        return false;
    const IrType *from = instruction->operands[0]->type, *to = instruction->value.type;
    return (vm_is_wide(from) || vm_is_wide(to)) && from->kind != IR_TYPE_BFLOAT && to->kind != IR_TYPE_BFLOAT;
}

typedef struct Wide {
    UInt128 bits, unset;
} Wide;

static Wide join(const IrType *type, const VmCell *cells)
{
    VmCell high = vm_is_wide(type) ? cells[1] : (VmCell){0};
    return (Wide){(UInt128)high.bits << 64 | cells->bits, (UInt128)high.unset << 64 | cells->unset};
}

static UInt128 apply(IrOpcode opcode, UInt128 a, UInt128 b)
{
    return ir_integer_result(opcode, ir_read_integer(a, 128), ir_read_integer(b, 128));
}

/* Bit-fields are set with masks and shifts, so those keep track of each unset bit, as in execute.c. */
static Wide combine(Vm *vm, IrOpcode opcode, Wide a, Wide b)
{
    UInt128 either = a.unset | b.unset, all = ~(UInt128)0;
    switch (opcode) {
    case IR_AND: return (Wide){apply(opcode, a.bits, b.bits), either & (a.bits | a.unset) & (b.bits | b.unset)};
    case IR_OR: return (Wide){apply(opcode, a.bits, b.bits), either & (~a.bits | a.unset) & (~b.bits | b.unset)};
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
        return (Wide){apply(opcode, a.bits, b.bits % 128), b.unset ? all : apply(opcode, a.unset, b.bits % 128)};
    default: break;
    }
    if (ir_has_integer_result(opcode, 128, ir_read_integer(a.bits, 128), ir_read_integer(b.bits, 128)))
        return (Wide){apply(opcode, a.bits, b.bits), either ? all : 0};
    if (!b.unset)
        vm_fail_to_divide(vm, b.bits == 0);
    return (Wide){0, b.unset};
}

void vm_compute_wide(Vm *vm, const VmOp *op, VmCell *cells)
{
    const IrInstruction *instruction = op->instruction;
    IrOpcode opcode = instruction->value.opcode;
    IrType *from = instruction->operands[0]->type, *to = instruction->value.type;
    Wide a = join(from, &cells[op->a]), b = join(from, &cells[op->b]),
         result = {0, a.unset | b.unset ? ~(UInt128)0 : 0};
    if (opcode == IR_ICMP)
        result.bits =
            ir_integers_compare(instruction->detail, ir_read_integer(a.bits, 128), ir_read_integer(b.bits, 128));
    else if (ir_opcode_class(opcode) == IR_CLASS_CAST)
        ir_convert(opcode, from, to, a.bits, &result.bits);
    else
        result = combine(vm, opcode, a, b);
    if (opcode == IR_TRUNC || opcode == IR_ZEXT)
        result.unset = a.unset;
    for (uint64_t i = 0, mask = vm_mask(vm_width(to)); i < op->lanes; i++)
        cells[op->to + i] =
            (VmCell){(uint64_t)(result.bits >> 64 * i) & mask, (uint64_t)(result.unset >> 64 * i) & mask};
}
