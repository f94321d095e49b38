/* ir/interpreter/constants.c: types and constants as cells, and the program's variables as objects. A variable is made
 * when a constant first names it, and filled afterwards, since its first value may name others in turn. */
#include "ir/interpreter/memory.h"
#include "ir/passes/analysis/alias.h"
#include "ir/passes/bytes.h"

enum { MOST_CELLS_OF_VALUE = 1024, DEEPEST_CONSTANT = 200 };

static uint32_t count_cells(Vm *vm, IrType *type, int depth)
{
    if (!ir_is_aggregate(type) && !ir_is_vector(type))
        return vm_is_wide(type) ? 2 : vm_width(type) > 0 && vm_width(type) <= 64;
    if (ir_is_vector(type) && vm_is_wide(type->element))
        return 0;
    uint64_t count = 0;
    for (uint64_t i = 0; i < type->count; i++) {
        uint32_t part = depth < DEEPEST_CONSTANT ? count_cells(vm, ir_member_type(type, i), depth + 1) : 0;
        if (part == 0 || (count += part) > MOST_CELLS_OF_VALUE)
            return 0;
    }
    return (uint32_t)count;
}

uint32_t vm_cell_count(Vm *vm, IrType *type)
{
    return count_cells(vm, type, 0);
}

uint64_t vm_member_offset(Vm *vm, IrType *type, uint64_t index)
{
    return ir_is_vector(type) ? index * vm_width(type) / 8 : ir_offset_of(vm->module, type, index);
}

/* A static variable of the function `k` is called "k.name", and a string ".str". */
static const char *name_in_source(Vm *vm, const IrGlobal *global)
{
    const char *name = global->name ? global->name->text : ".", *dot = strchr(name, '.');
    if (dot == name || (name[0] == '_' && name[1] == '_'))
        return NULL;
    name = dot && (dot[1] < '0' || dot[1] > '9') ? dot + 1 : name;
    return arena_string(&vm->arena, name, strcspn(name, "."));
}

static VmObject *make_global(Vm *vm, IrGlobal *global)
{
    if (global->value.kind == IR_FUNCTION) {
        VmObject *object = vm_new_object(vm, VM_FUNCTION, IR_PRIVATE, 0);
        if (object)
            object->function = (IrFunction *)global;
        return object;
    }
    IrVariable *variable = (IrVariable *)global;
    unsigned space = MIN(global->value.type->address_space, IR_GENERIC);
    bool is_defined = variable->initializer && ir_is_sized(vm->module, global->value_type);
    VmObject *object = vm_new_object(vm, VM_STATIC, space, is_defined ? ir_size_of(vm->module, global->value_type) : 0);
    if (!object)
        return NULL;
    vm_describe_object(vm, object, is_defined ? global->value_type : NULL, name_in_source(vm, global));
    object->is_read_only = variable->is_constant || space == IR_CONSTANT;
    if (space == IR_LOCAL)
        VEC_PUSH(&vm->arena, vm->local_variable_slots, object->tag & VM_SLOT_COUNT);
    else if (is_defined)
        VEC_PUSH(&vm->arena, vm->unfilled, variable);
    return object;
}

static uint64_t address_of(Vm *vm, IrGlobal *global)
{
    uint64_t *known = map_get(&vm->globals, map_key(global));
    if (known || (global->linkage == IR_LINKAGE_EXTERN_WEAK && ir_is_declaration(global)))
        return known ? *known : 0;
    uint64_t address = vm_pointer_to(make_global(vm, global)).bits;
    if (address)
        *map_slot(&vm->arena, &vm->globals, map_key(global)) = arena_copy(&vm->arena, &address, sizeof address);
    return address;
}

static uint64_t scalar_bits(Vm *vm, const IrValue *constant, int depth)
{
    if (constant->kind == IR_INTEGER || constant->kind == IR_FLOAT)
        return ir_unsigned_value(constant);
    if (constant->kind == IR_VARIABLE || constant->kind == IR_FUNCTION)
        return address_of(vm, (IrGlobal *)constant);
    if (ir_is_leaf_constant(constant))
        return 0;
    if (constant->kind == IR_ALIAS && depth < DEEPEST_CONSTANT)
        return scalar_bits(vm, ((const IrVariable *)constant)->initializer, depth + 1);
    const IrInstruction *expression =
        constant->kind == IR_EXPRESSION && depth < DEEPEST_CONSTANT ? (IrInstruction *)constant : NULL;
    IrOpcode opcode = expression && vm_cell_count(vm, expression->operands[0]->type) == 1 ? constant->opcode : IR_RET;
    uint64_t first = opcode != IR_RET ? scalar_bits(vm, expression->operands[0], depth + 1) : 0, offset = 0;
    if (opcode == IR_GETELEMENTPTR && ir_add_constant_offset(vm->module, expression, &offset))
        return vm_advance(first, (int64_t)offset, 1);
    if (opcode == IR_ADD || opcode == IR_SUB)
        offset = scalar_bits(vm, expression->operands[1], depth + 1);
    else if (!ir_is_address_cast(opcode) && opcode != IR_TRUNC && opcode != IR_ZEXT)
        vm_fault(vm, VM_ALWAYS, "uses a kind of constant that the interpreter does not have");
    return (opcode == IR_SUB ? first - offset : first + offset) & vm_mask(vm_width(constant->type));
}

/* Codegen builds vectors on poison, and fills with it the lane that a vector of three does not use. */
VmCell *vm_constant(Vm *vm, const IrValue *constant, VmCell *cells)
{
    IrType *type = constant->type;
    if (!ir_is_aggregate(type) && !ir_is_vector(type)) {
        *cells = (VmCell){scalar_bits(vm, constant, 0), constant->kind == IR_UNDEF ? vm_mask(vm_width(type)) : 0};
        if (vm_is_wide(type))
            cells[1] =
                (VmCell){constant->kind == IR_INTEGER ? (uint64_t)(ir_scalar_bits(constant) >> 64) : 0, cells->unset};
        return cells + 1 + vm_is_wide(type);
    }
    if (constant->kind == IR_EXPRESSION) {
        const IrValue *source = constant->opcode == IR_BITCAST ? ((const IrInstruction *)constant)->operands[0] : NULL;
        const IrValue *plain = source ? ir_constant_at(vm->module, (IrValue *)source, 0, type) : NULL;
        if (!plain || plain->kind == IR_EXPRESSION)
            vm_fault(vm, VM_ALWAYS, "uses a kind of constant that the interpreter does not have");
        constant = plain && plain->kind != IR_EXPRESSION ? plain : ir_zero(vm->module, type);
    }
    for (uint64_t i = 0; i < type->count; i++)
        cells = vm_constant(vm, ir_element(vm->module, constant, i), cells);
    return cells;
}

/* The object's bytes start as zeros. */
static void fill(Vm *vm, uint32_t slot, uint64_t offset, const IrValue *constant)
{
    IrType *type = constant->type;
    uint8_t *bytes = vm->objects.items[slot].bytes + offset;
    if (constant->kind == IR_DATA) {
        uint64_t size = type->element->bits / 8; /* the data are packed, but a layout may leave gaps in an array */
        uint64_t stride = ir_is_vector(type) ? size : ir_size_of(vm->module, type->element);
        for (uint64_t i = 0; i < type->count; i++)
            memcpy(bytes + i * stride, (const uint8_t *)((const IrData *)constant)->bytes + i * size, size);
    } else if (constant->kind == IR_INTEGER || constant->kind == IR_FLOAT) {
        memcpy(bytes, ((const IrScalar *)constant)->words, (type->bits + 7) / 8);
    } else if (constant->kind == IR_AGGREGATE) {
        for (uint64_t i = 0; i < type->count; i++)
            fill(vm, slot, offset + vm_member_offset(vm, type, i), ((const IrAggregate *)constant)->elements[i]);
    } else if (!ir_is_leaf_constant(constant) && vm_cell_count(vm, type) > 0) {
        VmCell *cells = ARENA_ARRAY(&vm->launch_arena, VmCell, vm_cell_count(vm, type));
        vm_constant(vm, constant, cells);
        vm_write_value(vm, type, cells, bytes);
    }
}

void vm_fill_variables(Vm *vm)
{
    while (vm->unfilled.count > 0) {
        IrVariable *variable = VEC_POP(vm->unfilled);
        fill(vm, vm_slot_of(address_of(vm, &variable->global)), 0, variable->initializer);
    }
}
