/* codegen/expr/atomic.c: atomic accesses (C17 7.17.7). An object is accessed as an integer of its size. If no
 * integer has that size, it goes through the functions of libatomic, which take addresses. If the processor
 * lacks the instructions, it goes through those that take integers, such as __atomic_fetch_add_4. Those are what GCC
 * calls, whereas each version of llc would call others. */
#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"

static bool fits_an_integer(const Type *type)
{
    return is_power_of_two(type->size) && type->size <= 16;
}

static Address as_integer(Codegen *gen, Address address, const Type *type)
{
    return address_as(gen, address, ir_integer_type(gen->module, (unsigned)type->size * 8));
}

/* Whether a value of the type is already the integer that is accessed. Any other gets there by way of memory. */
static bool is_own_bits(const Type *type)
{
    return type_is_integer(type) && type->kind != TYPE_BOOL;
}

static IrValue *load_bits(Codegen *gen, Address address, const Type *type)
{
    return load_whole(gen, as_integer(gen, address, type));
}

static void store_bits(Codegen *gen, IrValue *bits, Address address, const Type *type)
{
    store_whole(gen, bits, as_integer(gen, address, type));
}

static IrValue *to_bits(Codegen *gen, IrValue *value, const Type *type)
{
    return is_own_bits(type) ? value : load_bits(gen, emit_spill(gen, value, type), type);
}

static IrValue *from_bits(Codegen *gen, IrValue *bits, const Type *type)
{
    if (is_own_bits(type))
        return bits;
    Address temporary = emit_temporary(gen, type);
    store_bits(gen, bits, temporary, type);
    return emit_load(gen, temporary, type);
}

/* The number of C's memory_order, which libatomic takes. memory_order_relaxed is 0. */
static IrValue *memory_order(Codegen *gen, IrOrdering ordering)
{
    static const uint8_t numbers[] = {[IR_ACQUIRE] = 2, [IR_RELEASE] = 3, [IR_ACQ_REL] = 4, [IR_SEQ_CST] = 5};
    return ir_i32(gen->module, numbers[ordering]);
}

static IrValue *byte_address(Codegen *gen, Address address)
{
    return ir_pointer_cast(&gen->builder, address.pointer, byte_pointer_type(gen, IR_PRIVATE));
}

/* Calls name(size, addresses..., ordering), and for a comparison, with a second ordering. */
static IrValue *call_library(Codegen *gen, const char *name, const Type *type, const Address *addresses, size_t count,
                             IrAtomic orderings)
{
    IrValue *arguments[6] = {size_constant(gen, type->size)};
    size_t total = 1;
    for (size_t i = 0; i < count; i++)
        arguments[total++] = byte_address(gen, addresses[i]);
    arguments[total++] = memory_order(gen, orderings.ordering);
    if (orderings.failure_ordering)
        arguments[total++] = memory_order(gen, orderings.failure_ordering);
    IrType *result = orderings.failure_ordering ? gen->module->i1 : gen->module->void_type;
    return emit_runtime_call(gen, name, result, arguments, total);
}

static bool lacks_instructions(const Codegen *gen, uint64_t size)
{
    return size <= 8 && size > target_largest_atomic(gen->target);
}

/* Even without exclusive access, one load or store of a register is never torn. */
static bool is_one_access(const Codegen *gen, const Type *type)
{
    return type->size <= gen->target->pointer_size;
}

static void fence_if(Codegen *gen, bool is_needed)
{
    if (is_needed)
        ir_fence(&gen->builder, (IrAtomic){.ordering = IR_SEQ_CST});
}

/* Integers narrower than a register are widened by the caller (AAPCS 6.5). */
static IrValue *widened(Codegen *gen, IrValue *bits, uint64_t size)
{
    return size < 4 ? ir_integer_cast(&gen->builder, bits, gen->module->i32, false) : bits;
}

static IrValue *call_sized(Codegen *gen, const char *name, uint64_t size, IrType *result, IrValue **arguments,
                           size_t count)
{
    return emit_runtime_call(gen, arena_format(gen->arena, "__atomic_%s_%d", name, (int)size), result, arguments,
                             count);
}

IrValue *emit_atomic_update(Codegen *gen, Address object, uint64_t size, IrValue *change, IrAtomic how)
{
    static const char names[][12] = {
        [IR_RMW_XCHG] = "exchange", [IR_RMW_ADD] = "fetch_add", [IR_RMW_SUB] = "fetch_sub",  [IR_RMW_AND] = "fetch_and",
        [IR_RMW_OR] = "fetch_or",   [IR_RMW_XOR] = "fetch_xor", [IR_RMW_NAND] = "fetch_nand"};
    if (!lacks_instructions(gen, size) || how.operation >= COUNT_OF(names) || !*names[how.operation])
        return ir_atomic_rmw(&gen->builder, object.pointer, change, object.align, access_flags(object), how);
    IrValue *arguments[] = {byte_address(gen, object), widened(gen, change, size), memory_order(gen, how.ordering)};
    return call_sized(gen, names[how.operation], size, change->type, arguments, COUNT_OF(arguments));
}

static IrValue *load_without_instructions(Codegen *gen, Address object, const Type *type, IrOrdering ordering)
{
    if (!is_one_access(gen, type)) {
        IrValue *arguments[] = {byte_address(gen, object), memory_order(gen, ordering)};
        return call_sized(gen, "load", type->size, gen->module->i64, arguments, COUNT_OF(arguments));
    }
    object.is_volatile = true;
    IrValue *bits = load_bits(gen, object, type);
    fence_if(gen, ordering != IR_MONOTONIC);
    return bits;
}

static void store_without_instructions(Codegen *gen, IrValue *bits, Address object, const Type *type,
                                       IrOrdering ordering)
{
    if (!is_one_access(gen, type)) {
        IrValue *arguments[] = {byte_address(gen, object), bits, memory_order(gen, ordering)};
        call_sized(gen, "store", type->size, gen->module->void_type, arguments, COUNT_OF(arguments));
        return;
    }
    object.is_volatile = true;
    fence_if(gen, ordering != IR_MONOTONIC);
    store_bits(gen, bits, object, type);
    fence_if(gen, ordering == IR_SEQ_CST);
}

IrValue *emit_atomic_load(Codegen *gen, Address object, const Type *type, IrOrdering ordering)
{
    IrAtomic atomic = {.ordering = ordering};
    if (!fits_an_integer(type)) {
        Address addresses[] = {object, emit_temporary(gen, type)};
        call_library(gen, "__atomic_load", type, addresses, 2, atomic);
        return emit_load(gen, addresses[1], type);
    }
    if (lacks_instructions(gen, type->size))
        return from_bits(gen, load_without_instructions(gen, object, type, ordering), type);
    IrValue *pointer = as_integer(gen, object, type).pointer;
    return from_bits(gen, ir_atomic_load(&gen->builder, pointer, object.align, access_flags(object), atomic), type);
}

void emit_atomic_store(Codegen *gen, IrValue *value, Address object, const Type *type, IrOrdering ordering)
{
    IrAtomic atomic = {.ordering = ordering};
    if (!fits_an_integer(type)) {
        Address addresses[] = {object, emit_spill(gen, value, type)};
        call_library(gen, "__atomic_store", type, addresses, 2, atomic);
        return;
    }
    if (lacks_instructions(gen, type->size)) {
        store_without_instructions(gen, to_bits(gen, value, type), object, type, ordering);
        return;
    }
    IrValue *pointer = as_integer(gen, object, type).pointer;
    ir_atomic_store(&gen->builder, to_bits(gen, value, type), pointer, object.align, access_flags(object), atomic);
}

IrValue *emit_atomic_exchange(Codegen *gen, IrValue *value, Address object, const Type *type, IrOrdering ordering)
{
    IrAtomic atomic = {.ordering = ordering, .operation = IR_RMW_XCHG};
    if (!fits_an_integer(type)) {
        Address given = emit_spill(gen, value, type);
        Address addresses[] = {object, given, emit_temporary(gen, type)};
        call_library(gen, "__atomic_exchange", type, addresses, 3, atomic);
        return emit_load(gen, addresses[2], type);
    }
    Address integer = as_integer(gen, object, type);
    return from_bits(gen, emit_atomic_update(gen, integer, type->size, to_bits(gen, value, type), atomic), type);
}

IrValue *emit_atomic_compare_exchange(Codegen *gen, Address object, const Type *type, Address expected,
                                      IrValue *desired, unsigned flags, IrAtomic orderings)
{
    if (!fits_an_integer(type)) {
        Address addresses[] = {object, expected, emit_spill(gen, desired, type)};
        return call_library(gen, "__atomic_compare_exchange", type, addresses, 3, orderings);
    }
    if (lacks_instructions(gen, type->size)) {
        IrValue *arguments[] = {byte_address(gen, object), byte_address(gen, expected),
                                widened(gen, to_bits(gen, desired, type), type->size),
                                memory_order(gen, orderings.ordering), memory_order(gen, orderings.failure_ordering)};
        return call_sized(gen, "compare_exchange", type->size, gen->module->i1, arguments, COUNT_OF(arguments));
    }
    IrValue *pointer = as_integer(gen, object, type).pointer;
    IrValue *old_bits = load_bits(gen, expected, type);
    IrValue *outcome = ir_cmpxchg(&gen->builder, pointer, old_bits, to_bits(gen, desired, type), object.align,
                                  flags | access_flags(object), orderings);
    IrValue *has_succeeded = ir_extract_value(&gen->builder, outcome, 1);

    /* After a success another thread may own `expected`, so it must not be written. */
    Destination failed = {.name = "cmpxchg.failed"}, end = {.name = "cmpxchg.end"};
    branch_on_value(gen, has_succeeded, true, &end, &failed);
    store_bits(gen, ir_extract_value(&gen->builder, outcome, 0), expected, type);
    emit_destination(gen, &end);
    return has_succeeded;
}
