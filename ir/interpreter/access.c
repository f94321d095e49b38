/* ir/interpreter/access.c: loads, stores and copies. Each checks its address, tells races.c, and moves the bits that
 * say what is unset along with the data. After a fault a load gives 0, and a store does nothing. */
#include "ir/interpreter/memory.h"

enum { FILL_PIECE_SIZE = 128 };

/* The host is little-endian, as every target is. A size that is known here lets memcpy() be one instruction. */
static inline uint64_t read_number(const uint8_t *bytes, unsigned size)
{
    uint32_t word;
    uint64_t number = 0;
    if (size == sizeof word)
        return *(uint32_t *)memcpy(&word, bytes, sizeof word);
    if (size == sizeof number)
        return *(uint64_t *)memcpy(&number, bytes, sizeof number);
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

static inline void write_number(uint8_t *bytes, uint64_t number, unsigned size)
{
    if (size == sizeof(uint32_t))
        memcpy(bytes, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    else if (size == sizeof number)
        memcpy(bytes, &number, sizeof number);
    else
        for (unsigned i = 0; i < size; i++)
            bytes[i] = (uint8_t)(number >> 8 * i);
}

static inline uint64_t read_unset(const VmObject *object, uint64_t offset, unsigned size)
{
    return object->shadow ? (read_number(object->shadow + offset, size) ^ vm_unset_at_start(object)) & vm_mask(8 * size)
                          : 0;
}

/* Gives each of these bytes the same unset bits. */
static void fill_unset(VmObject *object, uint64_t offset, uint64_t unset, uint64_t size)
{
    if (object->shadow)
        memset(object->shadow + offset, (uint8_t)(unset ^ vm_unset_at_start(object)), size);
}

static void copy_unset(VmObject *target, uint64_t offset, const VmObject *source, uint64_t start, uint64_t size)
{
    uint8_t *shadow = memmove(target->shadow + offset, source->shadow + start, size);
    if (target->starts_unset != source->starts_unset)
        for (uint64_t i = 0; i < size; i++)
            shadow[i] ^= UINT8_MAX;
}

/* Many kernels read a little outside a buffer and ignore what they find, which does native code no harm. So when bounds
 * are not checked, such a read gets the bytes that are inside, and zeros for the rest. */
static COLD uint8_t byte_or_zero(const Vm *vm, VmCell pointer, uint64_t distance)
{
    const VmObject *object = vm_checks(vm, VM_BOUNDS) ? NULL : vm_object_at(vm, pointer.bits);
    uint64_t offset = vm_offset_of(pointer.bits) + distance;
    return object && offset < object->size ? object->bytes[offset] : 0;
}

static COLD void load_outside(const Vm *vm, const VmOp *op, VmCell pointer, VmCell *lanes)
{
    for (unsigned i = 0; i < op->lanes; i++) {
        lanes[i] = (VmCell){0};
        for (unsigned byte = 0; byte < op->shift; byte++)
            lanes[i].bits |= (uint64_t)byte_or_zero(vm, pointer, i * op->shift + byte) << 8 * byte;
    }
}

void vm_load(Vm *vm, const VmOp *op, VmCell pointer, VmCell *lanes)
{
    unsigned size = op->shift, count = op->lanes;
    VmObject *object = vm_reach(vm, pointer, (uint64_t)size * count, op->mask, op->c | VM_MAY_OVERRUN);
    if (UNLIKELY(!object)) {
        load_outside(vm, op, pointer, lanes);
        return;
    }
    uint64_t offset = vm_offset_of(pointer.bits);
    if (object->has_races_checked)
        vm_note_access(vm, object, offset, (uint64_t)size * count, op->c, NULL);
    for (unsigned i = 0; i < count; i++, offset += size) {
        lanes[i] = (VmCell){read_number(object->bytes + offset, size), read_unset(object, offset, size)};
        if (UNLIKELY(op->c & VM_MOVES_POINTER) && vm_is_plain_number(lanes[i].bits))
            lanes[i].bits = vm_import_pointer(vm, lanes[i].bits);
    }
}

static COLD void store_unset(Vm *vm, const VmObject *object, uint64_t offset)
{
    if (vm_checks(vm, VM_UNINITIALIZED))
        vm_fault(vm, VM_UNINITIALIZED, "writes a value that was never set to %s",
                 vm_place_name(vm, object, (int64_t)offset));
}

/* A pointer that is left in global memory may outlast the launch, and the host may follow it. */
void vm_store(Vm *vm, const VmOp *op, VmCell pointer, const VmCell *lanes)
{
    unsigned size = op->shift, count = op->lanes;
    VmObject *object = vm_reach(vm, pointer, (uint64_t)size * count, op->mask, op->c);
    uint64_t offset = vm_offset_of(pointer.bits);
    for (unsigned i = 0; object && i < count; i++, offset += size) {
        uint64_t bits = UNLIKELY(op->c & VM_MOVES_POINTER) && !object->shadow ? vm_export_pointer(vm, lanes[i].bits)
                                                                              : lanes[i].bits;
        if (object->has_races_checked)
            vm_note_access(vm, object, offset, size, op->c, &bits);
        write_number(object->bytes + offset, bits, size);
        if (object->shadow)
            write_number(object->shadow + offset, lanes[i].unset ^ vm_unset_at_start(object), size);
        else if (UNLIKELY(lanes[i].unset) && !(op->c & VM_ONLY_COPIES))
            store_unset(vm, object, offset);
    }
}

/* `bytes` are a copy of the first `size` of an object of this type. */
static void export_pointers(Vm *vm, IrType *type, uint8_t *bytes, uint64_t size)
{
    if (ir_is_pointer(type) && size >= sizeof(uint64_t))
        write_number(bytes, vm_export_pointer(vm, read_number(bytes, sizeof(uint64_t))), sizeof(uint64_t));
    if (!ir_is_aggregate(type) || (type->element && !ir_is_aggregate(type->element) && !ir_is_pointer(type->element)))
        return;
    for (uint64_t i = 0, offset; i < type->count && i < size && (offset = ir_offset_of(vm->module, type, i)) < size;
         i++)
        export_pointers(vm, ir_member_type(type, i), bytes + offset, size - offset);
}

static VmObject *reach_bytes(Vm *vm, VmCell pointer, uint64_t size, unsigned access, const void *written)
{
    VmObject *object = vm_reach(vm, pointer, size, 0, access);
    if (object && object->has_races_checked && size > 0)
        vm_note_access(vm, object, vm_offset_of(pointer.bits), size, access, written);
    return object;
}

void vm_copy(Vm *vm, VmCell to, VmCell from, uint64_t size)
{
    uint64_t start = vm_offset_of(from.bits), offset = vm_offset_of(to.bits);
    const VmObject *source = size > 0 ? reach_bytes(vm, from, size, VM_MAY_OVERRUN, NULL) : NULL;
    VmObject *target = size > 0 ? reach_bytes(vm, to, size, VM_WRITES, source ? source->bytes + start : NULL) : NULL;
    if (!target)
        return;
    if (source)
        memmove(target->bytes + offset, source->bytes + start, size);
    for (uint64_t i = 0; !source && !vm_checks(vm, VM_BOUNDS) && i < size; i++)
        target->bytes[offset + i] = byte_or_zero(vm, from, i);
    if (target->shadow && source && source->shadow)
        copy_unset(target, offset, source, start, size);
    else if (target->shadow)
        fill_unset(target, offset, 0, size);
    else if (source && source->shadow && source->type && start == 0)
        export_pointers(vm, source->type, target->bytes + offset, size);
}

/* races.c must see the new bytes, so it is told of them piece by piece. */
void vm_fill(Vm *vm, VmCell to, VmCell byte, uint64_t size)
{
    uint8_t written[FILL_PIECE_SIZE];
    memset(written, (int)byte.bits, sizeof written);
    VmObject *target = size > 0 ? vm_reach(vm, to, size, 0, VM_WRITES) : NULL;
    if (!target)
        return;
    uint64_t offset = vm_offset_of(to.bits);
    for (uint64_t done = 0; target->has_races_checked && done < size; done += sizeof written)
        vm_note_access(vm, target, offset + done, MIN(size - done, sizeof written), VM_WRITES, written);
    memset(target->bytes + offset, (int)byte.bits, size);
    fill_unset(target, offset, byte.unset, size);
}

const void *vm_bytes_to_read(Vm *vm, VmCell pointer, uint64_t size)
{
    const VmObject *object = reach_bytes(vm, pointer, size, 0, NULL);
    return object ? object->bytes + vm_offset_of(pointer.bits) : NULL;
}

void *vm_bytes_to_write(Vm *vm, VmCell pointer, uint64_t size)
{
    VmObject *object = reach_bytes(vm, pointer, size, VM_WRITES, NULL);
    if (object)
        fill_unset(object, vm_offset_of(pointer.bits), 0, size);
    return object ? object->bytes + vm_offset_of(pointer.bits) : NULL;
}

bool vm_has_unset_number(Vm *vm, VmCell pointer, uint64_t size)
{
    const VmObject *object = vm_object_at(vm, pointer.bits);
    uint64_t offset = vm_offset_of(pointer.bits);
    IrType *type = object && object->shadow && offset < object->size ? object->type : NULL;
    while (type && type->kind == IR_TYPE_ARRAY)
        type = type->element;
    if (!type || ir_is_aggregate(type))
        return false;
    uint64_t stride = ir_size_of(vm->module, type),
             used = ir_is_vector(type) ? type->count * vm_width(type) / 8 : stride;
    for (uint64_t i = offset; i < object->size && i - offset < size; i++)
        if (read_unset(object, i, 1) && i % stride < used)
            return true;
    return false;
}

const char *vm_string_at(Vm *vm, VmCell pointer)
{
    const VmObject *object = vm_reach(vm, pointer, 1, 0, 0);
    uint64_t offset = vm_offset_of(pointer.bits);
    if (!object)
        return NULL;
    uint64_t size = strnlen((const char *)object->bytes + offset, object->size - offset) + 1;
    const char *text = vm_bytes_to_read(vm, pointer, size);
    for (uint64_t i = 0; text && object->shadow && i < size; i++)
        if (read_unset(object, offset + i, 1))
            vm_use_unset(vm, &(VmCell){0, 1}, "is part of a string");
    return text;
}

void *vm_export_struct(Vm *vm, VmCell pointer, uint64_t size)
{
    const void *bytes = vm_bytes_to_read(vm, pointer, size);
    uint8_t *copy = bytes ? arena_copy(&vm->launch_arena, bytes, size) : NULL;
    IrType *type = copy ? vm_object_at(vm, pointer.bits)->type : NULL;
    if (type && vm_offset_of(pointer.bits) == 0)
        export_pointers(vm, type, copy, size);
    return copy;
}

VmCell *vm_read_value(Vm *vm, IrType *type, const void *bytes, VmCell *cells)
{
    if (vm_is_wide(type))
        return vm_read_value(vm, ir_vector_type(vm->module, vm->module->i64, 2), bytes, cells);
    if (!ir_is_aggregate(type) && !ir_is_vector(type)) {
        uint64_t bits = read_number(bytes, (vm_width(type) + 7) / 8) & vm_mask(vm_width(type));
        *cells = (VmCell){ir_is_pointer(type) ? vm_import_pointer(vm, bits) : bits, 0};
        return cells + 1;
    }
    for (uint64_t i = 0; i < type->count; i++)
        cells =
            vm_read_value(vm, ir_member_type(type, i), (const uint8_t *)bytes + vm_member_offset(vm, type, i), cells);
    return cells;
}

const VmCell *vm_write_value(Vm *vm, IrType *type, const VmCell *cells, void *bytes)
{
    if (vm_is_wide(type))
        return vm_write_value(vm, ir_vector_type(vm->module, vm->module->i64, 2), cells, bytes);
    if (!ir_is_aggregate(type) && !ir_is_vector(type)) {
        write_number(bytes, cells->bits, (vm_width(type) + 7) / 8);
        return cells + 1;
    }
    for (uint64_t i = 0; i < type->count; i++)
        cells = vm_write_value(vm, ir_member_type(type, i), cells, (uint8_t *)bytes + vm_member_offset(vm, type, i));
    return cells;
}
