/* ir/interpreter/lifetimes.c: a variable lives only while its block runs (C17 6.2.4p6), which codegen/lifetime.c marks.
 * Its object stays with the frame, but no pointer matches it outside the block, and each new start of the block gives
 * it a new generation. */
#include "ir/interpreter/memory.h"
#include "ir/passes/edit.h"

/* No pointer has this bit in its tag. */
#define IS_OUT_OF_SCOPE ((uint32_t)1 << 31)

/* Other compilers mark a cast of the address, or have opaque pointers. They may keep the address from one start to the
 * next, so their marks are left as hints. */
bool vm_marks_lifetime(const IrModule *module, const IrInstruction *instruction)
{
    IrIntrinsic intrinsic = ir_called_intrinsic(instruction);
    return (intrinsic == IR_INTRINSIC_LIFETIME_START || intrinsic == IR_INTRINSIC_LIFETIME_END) &&
           !module->has_opaque_pointers && ir_match(instruction->operands[2], IR_ALLOCA);
}

void vm_mark_lifetime(Vm *vm, VmCell *variable, bool starts)
{
    uint32_t slot = vm_slot_of(variable->bits);
    VmObject *object = slot < vm->objects.count ? &vm->objects.items[slot] : NULL;
    if (!object || object->kind != VM_STACK || (object->tag & ~IS_OUT_OF_SCOPE) != variable->bits >> VM_OFFSET_BITS)
        return;
    if (!starts) {
        object->tag |= IS_OUT_OF_SCOPE;
        return;
    }
    if (object->tag & IS_OUT_OF_SCOPE) {
        object->generation = object->generation % VM_GENERATIONS + 1;
        object->tag = (uint32_t)object->generation << VM_SLOT_BITS | slot;
        *variable = vm_pointer_to(object);
    }
    memset(object->shadow, 0, object->size);
}
