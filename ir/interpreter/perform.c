/* ir/interpreter/perform.c: the instructions with effects that have no operation of their own: variables, atomics,
 * fences, and the intrinsics for memory and for `...`. One work-item runs at a time, so an atomic is a load and a
 * store. */
#include "ir/interpreter/memory.h"
#include "ir/passes/edit.h"

/* x86-64's va_list (System V ABI, 3.5.7), with no argument left in a register. */
enum { VA_LIST_SIZE = 24, VA_STACK_AREA = 8, VA_USED_REGISTERS = 48, VA_USED_VECTOR_REGISTERS = 176 };

bool vm_can_perform(const IrInstruction *instruction)
{
    switch (ir_called_intrinsic(instruction)) {
    case IR_INTRINSIC_LIFETIME_START:
    case IR_INTRINSIC_LIFETIME_END:
    case IR_INTRINSIC_MEMCPY:
    case IR_INTRINSIC_MEMMOVE:
    case IR_INTRINSIC_MEMSET:
    case IR_INTRINSIC_STACKSAVE:
    case IR_INTRINSIC_STACKRESTORE:
    case IR_INTRINSIC_VA_START:
    case IR_INTRINSIC_VA_COPY: return true;
    default: break;
    }
    IrOpcode opcode = instruction->value.opcode;
    if (opcode != IR_CMPXCHG && opcode != IR_ATOMICRMW)
        return opcode == IR_ALLOCA || opcode == IR_FENCE;
    const IrType *type = instruction->operands[1]->type;
    return (ir_is_integer(type) && !vm_is_wide(type)) || ir_is_pointer(type) || ir_is_real(type);
}

static void make_variable(Vm *vm, const VmOp *op, VmCell *cells)
{
    const IrInstruction *alloca = op->instruction;
    IrType *type = ir_named_type(alloca);
    const IrNotes *notes = ir_find_notes(VEC_LAST(vm->item->frames).function->source, alloca);
    uint64_t element_size = ir_size_of(vm->module, type), size = element_size;
    if (alloca->operand_count > 0 && cells[op->a].unset)
        vm_use_unset(vm, &cells[op->a], "is the length of an array");
    if (alloca->operand_count > 0 && __builtin_mul_overflow(element_size, cells[op->a].bits, &size))
        size = UINT64_MAX;
    VmObject *object = vm_new_variable(vm, alloca->operand_count > 0 ? NULL : type, size,
                                       notes && notes->name ? notes->name->text : NULL);
    if (object && alloca->operand_count > 0)
        object->element_size = element_size;
    cells[op->to] = vm_pointer_to(object);
}

static uint64_t update_real(IrAtomicOperation operation, const IrType *type, uint64_t old, uint64_t operand)
{
    if (operation == IR_RMW_FADD || operation == IR_RMW_FSUB)
        return ir_real_result(operation == IR_RMW_FADD ? IR_FADD : IR_FSUB, type->kind, old, operand);
    ir_intrinsic_result(operation == IR_RMW_FMAX ? IR_INTRINSIC_MAXNUM : IR_INTRINSIC_MINNUM, type,
                        (uint64_t[3]){old, operand}, &old);
    return old;
}

static uint64_t update(IrAtomicOperation operation, IrType *type, uint64_t old, uint64_t operand)
{
    bool is_less = vm_signed(old, 64 - vm_width(type)) < vm_signed(operand, 64 - vm_width(type));
    switch (operation) {
    case IR_RMW_XCHG: return operand;
    case IR_RMW_ADD: return old + operand;
    case IR_RMW_SUB: return old - operand;
    case IR_RMW_AND: return old & operand;
    case IR_RMW_NAND: return ~(old & operand);
    case IR_RMW_OR: return old | operand;
    case IR_RMW_XOR: return old ^ operand;
    case IR_RMW_MAX: return is_less ? operand : old;
    case IR_RMW_MIN: return is_less ? old : operand;
    case IR_RMW_UMAX: return MAX(old, operand);
    case IR_RMW_UMIN: return MIN(old, operand);
    default: return update_real(operation, type, old, operand);
    }
}

static void perform_atomic(Vm *vm, const VmOp *op, VmCell *cells)
{
    const IrInstruction *instruction = op->instruction;
    IrType *type = instruction->operands[1]->type;
    uint8_t size = (uint8_t)((vm_width(type) + 7) / 8);
    VmOp access = {VM_LOAD, size, 1, .c = VM_IS_ATOMIC | (ir_is_pointer(type) ? VM_MOVES_POINTER : 0),
                   .mask = size - 1U};
    VmCell pointer = cells[op->a], operand = cells[op->b], old, updated;
    if (op->loc != NO_LOC) /* in the library, the builtin's own order counts */
        vm->item->order = ir_atomic_of(instruction)->ordering == IR_MONOTONIC ? 0 : VM_ACQUIRES | VM_RELEASES;
    bool is_valid = vm_reach(vm, pointer, size, access.mask, VM_WRITES);
    vm_load(vm, &access, pointer, &old);
    if (instruction->value.opcode == IR_CMPXCHG) {
        updated = cells[op->c];
        is_valid =
            !is_valid || old.bits == operand.bits; /* a loop that retries must not go on for ever after a fault */
        cells[op->to + 1] = (VmCell){is_valid, (old.unset | operand.unset) != 0};
    } else {
        IrAtomicOperation operation = ir_atomic_of(instruction)->operation;
        updated = (VmCell){update(operation, type, old.bits, operand.bits),
                           operand.unset | (operation == IR_RMW_XCHG ? 0 : old.unset)};
    }
    access.c |= VM_WRITES;
    if (is_valid)
        vm_store(vm, &access, pointer, &updated);
    cells[op->to] = old;
}

static void start_arguments(Vm *vm, VmCell list)
{
    uint8_t *bytes = vm_bytes_to_write(vm, list, VA_LIST_SIZE);
    if (!bytes)
        return;
    memset(bytes, 0, VA_LIST_SIZE);
    memcpy(bytes, (uint32_t[]){VA_USED_REGISTERS, VA_USED_VECTOR_REGISTERS}, 2 * sizeof(uint32_t));
    memcpy(bytes + VA_STACK_AREA, &VEC_LAST(vm->item->frames).more_arguments.bits, sizeof(uint64_t));
}

void vm_perform(Vm *vm, const VmOp *op, VmCell *cells)
{
    switch (op->instruction->value.opcode) {
    case IR_ALLOCA: make_variable(vm, op, cells); return;
    case IR_FENCE:
        if (op->loc != NO_LOC) /* a builtin's has been noted at its call, with its flags */
            vm_note_fence(vm, VM_ACQUIRES | VM_RELEASES, VM_LOCAL_FENCE | VM_GLOBAL_FENCE);
        return;
    case IR_CALL: break;
    default: perform_atomic(vm, op, cells); return;
    }
    IrIntrinsic intrinsic = ir_called_intrinsic(op->instruction);
    if (op->instruction->operand_count > 3 && cells[op->c].unset)
        vm_use_unset(vm, &cells[op->c], "is a size");
    switch (intrinsic) {
    case IR_INTRINSIC_LIFETIME_START: vm_mark_lifetime(vm, &cells[op->b], true); break;
    case IR_INTRINSIC_LIFETIME_END: vm_mark_lifetime(vm, &cells[op->b], false); break;
    case IR_INTRINSIC_MEMSET: vm_fill(vm, cells[op->a], cells[op->b], cells[op->c].bits); break;
    /* The "address" of the stack's top is how many variables are on it. */
    case IR_INTRINSIC_STACKSAVE: cells[op->to] = (VmCell){vm->item->objects.count, 0}; break;
    case IR_INTRINSIC_STACKRESTORE:
        vm_drop_variables(vm,
                          (uint32_t)MAX(MIN(cells[op->a].bits, UINT32_MAX), VEC_LAST(vm->item->frames).first_object));
        break;
    case IR_INTRINSIC_VA_START: start_arguments(vm, cells[op->a]); break;
    default:
        vm_copy(vm, cells[op->a], cells[op->b], intrinsic == IR_INTRINSIC_VA_COPY ? VA_LIST_SIZE : cells[op->c].bits);
    }
}
