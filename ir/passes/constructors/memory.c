/* ir/passes/constructors/memory.c: the evaluator's memory: objects of bytes, and the way between bytes and constants
 * (LLVM, "Pointer Aliasing Rules" and "Linkage Types"). */
#include <stdarg.h>
#include <stdio.h>

#include "ir/passes/constructors/machine.h"

enum { MEMORY_BUDGET = 256 << 20, DEEPEST_NESTING = 1000 };
enum { BYTES_IN_A_STEP = 64, BYTES_OF_A_CONSTANT = 96 };

noreturn void ir_give_up(IrMachine *machine, const char *format, ...)
{
    enum { LONGEST_REASON = 512 };
    char *reason = arena_alloc(machine->module->arena, LONGEST_REASON);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, LONGEST_REASON, format, arguments);
    va_end(arguments);
    machine->obstacle = reason;
    heap_escape(machine->arena.heap, OUTCOME_STOPPED);
}

const char *ir_symbol_name(const IrGlobal *global)
{
    return global->name ? global->name->text : "(unnamed)";
}

static void spend_memory(IrMachine *machine, uint64_t size)
{
    uint64_t constants = machine->module->interned_values.count - machine->first_constant;
    machine->memory += MIN(size, (uint64_t)MEMORY_BUDGET + 1);
    if (machine->memory + constants * BYTES_OF_A_CONSTANT > MEMORY_BUDGET)
        ir_give_up(machine, "it passes the memory budget of %d MiB", MEMORY_BUDGET >> 20);
}

void ir_spend_steps(IrMachine *machine, uint64_t steps)
{
    machine->steps += MIN(steps, (uint64_t)machine->most_steps + 1);
    if (machine->steps > machine->most_steps)
        ir_give_up(machine, "it passes the budget of %u steps", machine->most_steps);
    spend_memory(machine, 0);
}

static void *allocate(IrMachine *machine, uint64_t size)
{
    spend_memory(machine, size);
    return arena_zeroed(&machine->arena, size);
}

IrObject *ir_object_new(IrMachine *machine, uint64_t size)
{
    IrObject *object = allocate(machine, sizeof *object);
    object->size = size;
    object->start = (IrAddress){{.type = machine->module->void_type, .kind = IR_ARGUMENT}, object, 0};
    return object;
}

IrValue *ir_address(IrMachine *machine, IrObject *object, int64_t offset)
{
    IrObject *home = object ? object : machine->nowhere;
    if (offset == 0)
        return &home->start.value;
    void **slot = map_slot(&machine->arena, &home->addresses, (uint64_t)offset);
    if (!*slot) {
        spend_memory(machine, BYTES_OF_A_CONSTANT);
        *slot = arena_copy(&machine->arena, &(IrAddress){home->start.value, object, offset}, sizeof(IrAddress));
    }
    return *slot;
}

IrValue *ir_address_of_global(IrMachine *machine, IrGlobal *global)
{
    if (global->thread_model != IR_NOT_THREAD_LOCAL)
        ir_give_up(machine, "it uses the thread-local '%s'", ir_symbol_name(global));
    IrObject *object = map_get(&machine->objects, map_key(global));
    if (!object) {
        object = ir_object_new(machine, ir_size_of(machine->module, global->value_type));
        object->global = global;
        *map_slot(&machine->arena, &machine->objects, map_key(global)) = object;
    }
    return &object->start.value;
}

static void store_number(IrObject *object, uint64_t offset, uint64_t size, const uint64_t *words)
{
    for (uint64_t i = 0; i < size; i++)
        object->bytes[offset + i] = (uint8_t)(words[i / 8] >> i % 8 * 8);
    if (object->pointers)
        memset(object->pointers + offset, 0, size * sizeof *object->pointers);
}

static void prepare_for_pointers(IrMachine *machine, IrObject *object)
{
    if (!object->pointers)
        object->pointers = allocate(machine, object->size * sizeof *object->pointers);
}

static void store_address(IrMachine *machine, IrObject *object, uint64_t offset, uint64_t size, IrAddress *address)
{
    if (size > sizeof(uint64_t))
        ir_give_up(machine, "it uses a pointer of more than 64 bits");
    if (!address->object) {
        store_number(object, offset, size, &(uint64_t){(uint64_t)address->offset});
        return;
    }
    prepare_for_pointers(machine, object);
    for (uint64_t i = 0; i < size; i++) {
        object->pointers[offset + i] = address;
        object->bytes[offset + i] = (uint8_t)i;
    }
}

static void clear(IrObject *object, uint64_t offset, uint64_t size, uint8_t byte)
{
    memset(object->bytes + offset, byte, size);
    if (object->pointers)
        memset(object->pointers + offset, 0, size * sizeof *object->pointers);
}

static bool has_members(const IrType *type)
{
    return ir_is_aggregate(type) || ir_is_vector(type);
}

/* The lanes of a vector have no padding between them, and may be smaller than a byte. */
static uint64_t member_bit_offset(IrModule *module, IrType *type, uint64_t index)
{
    return ir_is_vector(type) ? index * ir_bits_of(module, type->element) : 8 * ir_offset_of(module, type, index);
}

static bool is_bit_vector(IrMachine *machine, IrType *type)
{
    if (!ir_is_vector(type) || ir_bits_of(machine->module, type->element) % 8 == 0)
        return false;
    if (type->element != machine->module->i1)
        ir_give_up(machine, "it keeps a vector of odd-sized integers in memory");
    return true;
}

void ir_machine_descend(IrMachine *machine)
{
    ir_spend_steps(machine, 1);
    if (++machine->depth > DEEPEST_NESTING)
        ir_give_up(machine, "its calls or types are nested more than %d deep", DEEPEST_NESTING);
}

/* Writes a value as bytes of an object. `value` is one of the machine's, or any constant of the module. */
static void encode(IrMachine *machine, IrObject *object, uint64_t offset, IrType *type, IrValue *value)
{
    IrModule *module = machine->module;
    uint64_t size = ir_stored_size_of(module, type);
    if (value->kind == IR_ZERO || value->kind == IR_UNDEF || value->kind == IR_POISON) {
        clear(object, offset, size, 0);
    } else if (value->kind == IR_DATA) {
        clear(object, offset, size, 0);
        memcpy(object->bytes + offset, ((const IrData *)value)->bytes, size);
    } else if (value->kind == IR_INTEGER || value->kind == IR_FLOAT) {
        store_number(object, offset, size, ((const IrScalar *)value)->words);
    } else if (ir_as_address(value)) {
        store_address(machine, object, offset, size, ir_as_address(value));
    } else if (value->kind != IR_AGGREGATE) {
        encode(machine, object, offset, type, ir_machine_constant(machine, value));
    } else if (is_bit_vector(machine, type)) {
        clear(object, offset, size, 0);
        for (uint64_t i = 0; i < type->count; i++)
            object->bytes[offset + i / 8] |= (ir_element(module, value, i) == ir_bool(module, true)) << i % 8;
    } else {
        ir_machine_descend(machine);
        for (uint64_t i = 0; i < type->count; i++)
            encode(machine, object, offset + member_bit_offset(module, type, i) / 8, ir_member_type(type, i),
                   ((const IrAggregate *)value)->elements[i]);
        machine->depth--;
    }
}

static bool holds_pointer(const IrObject *object, uint64_t offset, uint64_t size)
{
    for (uint64_t i = 0; object->pointers && i < size; i++)
        if (object->pointers[offset + i])
            return true;
    return false;
}

/* NULL unless these bytes are exactly one address. */
static IrAddress *address_at(IrMachine *machine, const IrObject *object, uint64_t offset, uint64_t size)
{
    IrAddress *address = object->pointers[offset];
    for (uint64_t i = 0; address && i < size; i++)
        if (object->pointers[offset + i] != address || object->bytes[offset + i] != i)
            return NULL;
    return address && size == ir_address_size(machine, address) ? address : NULL;
}

static IrValue *number_at(IrMachine *machine, const IrObject *object, uint64_t offset, IrType *type)
{
    ArenaMark mark = arena_mark(&machine->frames);
    uint64_t size = ir_stored_size_of(machine->module, type);
    uint64_t *words = ARENA_ARRAY(&machine->frames, uint64_t, div_round_up(size, 8));
    for (uint64_t i = 0; i < size; i++)
        words[i / 8] |= (uint64_t)object->bytes[offset + i] << i % 8 * 8;
    IrValue *number = ir_scalar_from_words(machine->module, type, words);
    arena_rewind(&machine->frames, mark);
    return number;
}

static IrValue *address_as_constant(IrMachine *machine, const IrAddress *address, IrType *type)
{
    IrModule *module = machine->module;
    IrGlobal *global = address->object->global;
    if (!global)
        ir_give_up(machine, "it leaves the address of a local variable in a global");
    unsigned space = global->value.type->address_space;
    IrValue *pointer = &global->value;
    if (address->offset != 0) {
        IrValue *offset = ir_integer(module, ir_size_type(module, space), address->offset);
        pointer = ir_fold_pointer_cast(module, pointer, ir_pointer_to(module, module->i8, space));
        pointer = ir_fold_gep_over(module, 0, module->i8, pointer, &offset, 1);
    }
    return ir_is_pointer(type) ? ir_fold_pointer_cast(module, pointer, type)
                               : ir_fold_cast(module, IR_PTRTOINT, pointer, type);
}

/* Who gets a decoded value: the machine wants an IrAddress for a pointer, and the module a constant expression. */
typedef enum Purpose { FOR_MACHINE, FOR_MODULE } Purpose;

static IrValue *decode_scalar(IrMachine *machine, const IrObject *object, uint64_t offset, IrType *type,
                              Purpose purpose)
{
    IrModule *module = machine->module;
    uint64_t size = ir_stored_size_of(module, type);
    if (holds_pointer(object, offset, size)) {
        IrAddress *address = ir_is_floating(type) ? NULL : address_at(machine, object, offset, size);
        return !address ? NULL : purpose == FOR_MACHINE ? &address->value : address_as_constant(machine, address, type);
    }
    if (!ir_is_pointer(type))
        return type->bits ? number_at(machine, object, offset, type) : NULL;
    IrValue *number = number_at(machine, object, offset, ir_size_type(module, type->address_space));
    return purpose == FOR_MACHINE ? ir_address(machine, NULL, ir_signed_value(number))
                                  : ir_fold_cast(module, IR_INTTOPTR, number, type);
}

/* NULL if a part of an address is where the type has no room for all of it. */
static IrValue *decode(IrMachine *machine, const IrObject *object, uint64_t offset, IrType *type, Purpose purpose)
{
    IrModule *module = machine->module;
    if (!has_members(type))
        return decode_scalar(machine, object, offset, type, purpose);
    bool is_plain = !holds_pointer(object, offset, ir_stored_size_of(module, type));
    if (type->kind == IR_TYPE_ARRAY && ir_is_data_element(type->element) && is_plain)
        return ir_data(module, type, object->bytes + offset);

    ir_spend_steps(machine, type->count);
    ir_machine_descend(machine);
    ArenaMark mark = arena_mark(&machine->frames);
    IrValue **members = ARENA_ARRAY(&machine->frames, IrValue *, type->count);
    bool is_whole = true;
    for (uint64_t i = 0; is_whole && i < type->count; i++) {
        if (is_bit_vector(machine, type))
            members[i] = is_plain ? ir_bool(module, object->bytes[offset + i / 8] >> i % 8 & 1) : NULL;
        else
            members[i] = decode(machine, object, offset + member_bit_offset(module, type, i) / 8,
                                ir_member_type(type, i), purpose);
        is_whole = members[i] != NULL;
    }
    IrValue *value = is_whole ? ir_machine_aggregate(machine, type, members) : NULL;
    arena_rewind(&machine->frames, mark);
    machine->depth--;
    return value;
}

static void load_initial_value(IrMachine *machine, IrObject *object)
{
    const IrGlobal *global = object->global;
    const IrVariable *variable = (const IrVariable *)global;
    if (global && (global->value.kind != IR_VARIABLE || !variable->initializer || variable->is_externally_initialized))
        ir_give_up(machine, "it uses '%s', whose value is not known here", ir_symbol_name(global));
    if (global && ir_may_be_replaced(global))
        ir_give_up(machine, "it uses '%s', whose definition may be replaced", ir_symbol_name(global));
    object->bytes = allocate(machine, object->size);
    if (global)
        encode(machine, object, 0, global->value_type, variable->initializer);
}

static const IrAddress *readable(IrMachine *machine, const IrValue *pointer, uint64_t size)
{
    const IrAddress *address = ir_as_address(pointer);
    IrObject *object = address->object;
    if (!object || object->is_dead)
        ir_give_up(machine, "it goes through a pointer to no object");
    if (!object->bytes)
        load_initial_value(machine, object);
    if ((uint64_t)address->offset > object->size || size > object->size - (uint64_t)address->offset)
        ir_give_up(machine, "it goes outside an object");
    ir_spend_steps(machine, size / BYTES_IN_A_STEP);
    return address;
}

/* Another module may supply its own copy of an ODR variable, and that one would lack the stores. */
static const IrAddress *writable(IrMachine *machine, const IrValue *pointer, uint64_t size)
{
    const IrAddress *address = readable(machine, pointer, size);
    IrObject *object = address->object;
    const IrGlobal *global = object->global;
    if (!global || object->is_written)
        return address;
    if (((const IrVariable *)global)->is_constant)
        ir_give_up(machine, "it writes to the constant '%s'", ir_symbol_name(global));
    if ((global->linkage != IR_LINKAGE_EXTERNAL && !ir_has_local_linkage(global)) || global->comdat)
        ir_give_up(machine, "it writes to '%s', whose definition may be replaced", ir_symbol_name(global));
    object->is_written = true;
    VEC_PUSH(&machine->arena, machine->written, object);
    return address;
}

IrValue *ir_machine_load(IrMachine *machine, const IrValue *pointer, IrType *type)
{
    const IrAddress *address = readable(machine, pointer, ir_stored_size_of(machine->module, type));
    IrValue *value = decode(machine, address->object, (uint64_t)address->offset, type, FOR_MACHINE);
    if (!value)
        ir_give_up(machine, "it looks at the bits of an address");
    return value;
}

void ir_machine_store(IrMachine *machine, const IrValue *pointer, IrType *type, IrValue *value)
{
    const IrAddress *address = writable(machine, pointer, ir_stored_size_of(machine->module, type));
    encode(machine, address->object, (uint64_t)address->offset, type, value);
}

void ir_machine_copy(IrMachine *machine, const IrValue *to, const IrValue *from, uint64_t size)
{
    if (size == 0)
        return;
    const IrAddress *source = readable(machine, from, size);
    const IrAddress *target = writable(machine, to, size);
    if (holds_pointer(source->object, (uint64_t)source->offset, size)) {
        prepare_for_pointers(machine, target->object);
        memmove(target->object->pointers + target->offset, source->object->pointers + source->offset,
                size * sizeof(IrAddress *));
    } else if (target->object->pointers) {
        memset(target->object->pointers + target->offset, 0, size * sizeof(IrAddress *));
    }
    memmove(target->object->bytes + target->offset, source->object->bytes + source->offset, size);
}

void ir_machine_fill(IrMachine *machine, const IrValue *to, uint8_t byte, uint64_t size)
{
    if (size == 0)
        return;
    const IrAddress *address = writable(machine, to, size);
    clear(address->object, (uint64_t)address->offset, size, byte);
}

IrValue *ir_reinterpret(IrMachine *machine, IrValue *value, IrType *from, IrType *to)
{
    IrModule *module = machine->module;
    if (from == to || (ir_is_pointer(from) && ir_is_pointer(to)))
        return value;
    if (!ir_is_sized(module, from) || !ir_is_sized(module, to) ||
        ir_stored_size_of(module, to) > ir_stored_size_of(module, from))
        ir_give_up(machine, "a call through a cast takes '%s' for '%s'",
                   ir_type_text(module, from, IR_TYPED_POINTERS).bytes,
                   ir_type_text(module, to, IR_TYPED_POINTERS).bytes);
    const IrValue *place = &ir_object_new(machine, ir_size_of(module, from))->start.value;
    ir_machine_store(machine, place, from, value);
    return ir_machine_load(machine, place, to);
}

/* Whether the constant gives back the object's bytes. It does not if something was stored where the variable's type
 * has padding, as happens in a union. */
static bool has_every_byte(IrMachine *machine, const IrObject *object, IrValue *constant)
{
    IrObject *copy = ir_object_new(machine, object->size);
    ir_machine_store(machine, &copy->start.value, constant->type, constant);
    for (uint64_t i = 0; i < object->size; i++)
        if (copy->bytes[i] != object->bytes[i] || holds_pointer(copy, i, 1) != holds_pointer(object, i, 1))
            return false;
    return true;
}

/* A packed struct of byte arrays and addresses. */
static IrValue *contents_as_runs(IrMachine *machine, const IrObject *object)
{
    IrModule *module = machine->module;
    VEC(IrValue *) runs = {0};
    for (uint64_t offset = 0, size = 0; offset < object->size; offset += size) {
        for (size = 0; offset + size < object->size && !holds_pointer(object, offset + size, 1);)
            size++;
        IrType *type = ir_array_type(module, module->i8, size);
        if (size == 0) {
            size = ir_address_size(machine, object->pointers[offset]);
            type = ir_integer_type(module, (unsigned)(8 * size));
        }
        IrValue *run = size <= object->size - offset ? decode(machine, object, offset, type, FOR_MODULE) : NULL;
        if (!run)
            ir_give_up(machine, "it leaves a part of an address in '%s'", ir_symbol_name(object->global));
        VEC_PUSH(&machine->arena, runs, run);
    }
    return ir_struct(module, runs.items, runs.count, true);
}

IrValue *ir_object_contents(IrMachine *machine, const IrObject *object)
{
    IrValue *constant = decode(machine, object, 0, object->global->value_type, FOR_MODULE);
    return constant && has_every_byte(machine, object, constant) ? constant : contents_as_runs(machine, object);
}
