/* codegen/expr/atomic.c: atomic accesses (C17 7.17.7). An object is accessed as an integer of its size. If no
 * integer has that size, it goes through the functions of libatomic, which take addresses. */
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

/* Calls name(size, addresses..., ordering), and for a comparison, with a second ordering. */
static IrValue *call_library(Codegen *gen, const char *name, const Type *type, const Address *addresses, size_t count,
                             IrAtomic orderings)
{
    IrValue *arguments[6] = {size_constant(gen, type->size)};
    size_t total = 1;
    for (size_t i = 0; i < count; i++)
        arguments[total++] = ir_pointer_cast(&gen->builder, addresses[i].pointer, byte_pointer_type(gen, IR_PRIVATE));
    arguments[total++] = memory_order(gen, orderings.ordering);
    if (orderings.failure_ordering)
        arguments[total++] = memory_order(gen, orderings.failure_ordering);
    IrType *result = orderings.failure_ordering ? gen->module->i1 : gen->module->void_type;
    return emit_runtime_call(gen, name, result, arguments, total);
}

IrValue *emit_atomic_load(Codegen *gen, Address object, const Type *type, IrOrdering ordering)
{
    IrAtomic atomic = {.ordering = ordering};
    if (!fits_an_integer(type)) {
        Address addresses[] = {object, emit_temporary(gen, type)};
        call_library(gen, "__atomic_load", type, addresses, 2, atomic);
        return emit_load(gen, addresses[1], type);
    }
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
    IrValue *pointer = as_integer(gen, object, type).pointer;
    IrValue *bits = to_bits(gen, value, type);
    return from_bits(gen, ir_atomic_rmw(&gen->builder, pointer, bits, object.align, access_flags(object), atomic),
                     type);
}

IrValue *emit_atomic_compare_exchange(Codegen *gen, Address object, const Type *type, Address expected,
                                      IrValue *desired, unsigned flags, IrAtomic orderings)
{
    if (!fits_an_integer(type)) {
        Address addresses[] = {object, expected, emit_spill(gen, desired, type)};
        return call_library(gen, "__atomic_compare_exchange", type, addresses, 3, orderings);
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
