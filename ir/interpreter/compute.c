/* ir/interpreter/compute.c: the arithmetic that has no operation of its own: division, conversions, halves, lanes that
 * are picked at run time, and intrinsics. ir/scalar.h gives the results. Where LLVM's is poison, any value will do. */
#include "ir/interpreter/memory.h"
#include "ir/passes/edit.h"

void vm_fail_to_divide(Vm *vm, bool is_by_zero)
{
    vm_fault(vm, VM_ALWAYS, is_by_zero ? "divides by zero" : "divides the least integer by -1, which overflows");
}

static uint64_t divide(Vm *vm, IrOpcode opcode, unsigned width, uint64_t dividend, VmCell divisor)
{
    IrInteger a = ir_read_integer(dividend, width),
              b = ir_read_integer(divisor.unset && !divisor.bits ? 1 : divisor.bits, width);
    if (ir_has_integer_result(opcode, width, a, b))
        return (uint64_t)ir_integer_result(opcode, a, b);
    vm_fail_to_divide(vm, b.as_unsigned == 0);
    return 0;
}

static uint64_t compute_lane(Vm *vm, const IrInstruction *instruction, const IrType *from, const IrType *to, VmCell a,
                             VmCell b)
{
    IrOpcode opcode = instruction->value.opcode;
    UInt128 converted;
    switch (opcode) {
    case IR_UDIV:
    case IR_UREM:
    case IR_SDIV:
    case IR_SREM: return divide(vm, opcode, from->bits, a.bits, b);
    case IR_FADD:
    case IR_FSUB:
    case IR_FMUL:
    case IR_FDIV:
    case IR_FREM: return ir_real_result(opcode, from->kind, a.bits, b.bits);
    case IR_FCMP: return ir_reals_compare(instruction->detail, from->kind, a.bits, b.bits);
    case IR_INTTOPTR: return vm_import_pointer(vm, a.bits);
    default: ir_convert(opcode, from, to, a.bits, &converted); return (uint64_t)converted;
    }
}

/* This tries the intrinsic on zeros, to learn whether ir/scalar.h has it for this type. */
static bool can_compute_intrinsic(IrIntrinsic intrinsic, IrType *type)
{
    uint64_t zeros[3] = {0}, results[2];
    return ir_is_integer_reduction(intrinsic) || ir_intrinsic_result(intrinsic, ir_scalar_type(type), zeros, results) ||
           ir_overflow_result(intrinsic, type, zeros, results);
}

bool vm_can_compute(const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    if (instruction->operand_count <= (opcode == IR_CALL))
        return false;
    IrType *from = instruction->operands[opcode == IR_CALL]->type, *to = instruction->value.type;
    switch (opcode) {
    case IR_CALL: return can_compute_intrinsic(ir_called_intrinsic(instruction), from);
    case IR_BITCAST:
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
    case IR_INTTOPTR: return true;
    case IR_FPEXT:
    case IR_FPTRUNC: return ir_is_real(ir_scalar_type(from)) && ir_is_real(ir_scalar_type(to));
    case IR_FCMP:
    case IR_FPTOSI:
    case IR_FPTOUI: return ir_is_real(ir_scalar_type(from));
    case IR_SITOFP:
    case IR_UITOFP: return ir_is_real(ir_scalar_type(to));
    default:
        return ir_opcode_class(opcode) == IR_CLASS_FLOAT_BINARY ? ir_is_real(ir_scalar_type(to))
                                                                : ir_is_integer_division(opcode);
    }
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
        vm_fault(vm, is_insertion ? vm_bounds_or_stop(vm) : VM_BOUNDS, "%s lane %lld of a vector of %d",
                 is_insertion ? "writes" : "reads", (long long)index.bits, (int)count);
    if (!is_insertion) {
        cells[op->to] = index.bits < count ? cells[op->a + index.bits] : (VmCell){0};
        cells[op->to].unset |= index.unset != 0;
        return;
    }
    memmove(&cells[op->to], &cells[op->a], count * sizeof *cells);
    if (index.bits < count)
        cells[op->to + index.bits] = cells[op->b];
}

static void compute_overflow(const VmOp *op, VmCell *cells, IrIntrinsic intrinsic, const IrType *type)
{
    bool is_unset = cells[op->a].unset | cells[op->b].unset;
    uint64_t results[2] = {0};
    ir_overflow_result(intrinsic, type, (uint64_t[]){cells[op->a].bits, cells[op->b].bits}, results);
    cells[op->to] = (VmCell){results[0], is_unset};
    cells[op->to + 1] = (VmCell){results[1], is_unset};
}

static VmCell reduce(IrIntrinsic intrinsic, const IrType *vector, const VmCell *lanes)
{
    VmCell total = lanes[0];
    for (uint64_t i = 1; i < vector->count; i++)
        total = (VmCell){ir_reduction_step(intrinsic, vector->element, total.bits, lanes[i].bits),
                         total.unset | lanes[i].unset};
    return total;
}

/* An operand that is missing, or is only a flag, has been given the first one's cells. */
static void compute_intrinsic(const VmOp *op, VmCell *cells)
{
    IrIntrinsic intrinsic = ((IrFunction *)op->instruction->operands[0])->intrinsic;
    IrType *whole = op->instruction->operands[1]->type, *type = ir_scalar_type(whole);
    if (ir_is_aggregate(op->instruction->value.type)) {
        compute_overflow(op, cells, intrinsic, type);
    } else if (ir_is_integer_reduction(intrinsic)) {
        cells[op->to] = reduce(intrinsic, whole, &cells[op->a]);
    } else {
        for (uint64_t i = 0, mask = vm_mask(type->bits), result = 0; i < op->lanes; i++) {
            const VmCell a = cells[op->a + i], b = cells[op->b + i], c = cells[op->c + i];
            ir_intrinsic_result(intrinsic, type, (uint64_t[]){a.bits, b.bits, c.bits}, &result);
            cells[op->to + i] = (VmCell){result & mask, a.unset | b.unset | c.unset ? mask : 0};
        }
    }
}

void vm_compute(Vm *vm, const VmOp *op, VmCell *cells)
{
    const IrInstruction *instruction = op->instruction;
    IrOpcode opcode = instruction->value.opcode;
    if (opcode == IR_CALL) {
        compute_intrinsic(op, cells);
        return;
    }
    IrType *from = ir_scalar_type(instruction->operands[0]->type), *to = ir_scalar_type(instruction->value.type);
    if (opcode == IR_BITCAST) {
        recut(&cells[op->to], op->lanes, vm_width(to), &cells[op->a], vm_width(from));
    } else if (opcode == IR_EXTRACTELEMENT || opcode == IR_INSERTELEMENT) {
        move_lane(vm, op, cells);
    } else {
        for (uint64_t i = 0, mask = vm_mask(vm_width(to)); i < op->lanes; i++) {
            const VmCell a = cells[op->a + i], b = cells[op->b + i];
            cells[op->to + i] =
                (VmCell){compute_lane(vm, instruction, from, to, a, b) & mask, a.unset | b.unset ? mask : 0};
        }
    }
}
