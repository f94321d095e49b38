/* codegen/expr/place.h: addresses and lvalues, and reading and writing them. Values are as value_type() says. */
#ifndef CLEF_CODEGEN_EXPR_PLACE_H
#define CLEF_CODEGEN_EXPR_PLACE_H

#include "codegen/types.h"

/* A pointer, with what a load or a store through it must be told. The alignment can be less than the type's own, as
 * for a member of a packed struct. */
typedef struct Address {
    IrValue *pointer;
    uint32_t align;
    bool is_volatile;
} Address;

/* What an lvalue designates. Only a bit-field, and several lanes of a vector, are more than an address. */
typedef struct Place {
    Address address; /* of the object; of the bit-field's storage unit; of the whole vector */
    const Type *type;
    const uint8_t *lanes; /* type->width of them, or NULL */
    uint8_t bit_shift, bit_width;
} Place;

static inline unsigned access_flags(Address address)
{
    return address.is_volatile ? IR_VOLATILE : 0;
}

/* The address in a pointer to an object of `type`, or in the value of an aggregate. */
static inline Address address_of(IrValue *pointer, const Type *type)
{
    return (Address){pointer, MAX(type->align, 1), type->qualifiers & QUALIFIER_VOLATILE};
}

/* codegen/expr/memory.c: plain accesses, which are never atomic. */
Address emit_temporary(Codegen *gen, const Type *type);
/* The same address, as that of a `type`. */
Address address_as(Codegen *gen, Address address, IrType *type);
/* The address in the value of a pointer to `type`. One that was first met while an enumeration was incomplete stays an
 * i32*, whatever size the enumeration came to have. */
Address pointee_address(Codegen *gen, IrValue *pointer, const Type *type);
Address address_at_byte(Codegen *gen, Address address, uint64_t offset, IrType *type);
/* A field of an IR struct, or a constant element of an IR array or vector. */
Address address_of_part(Codegen *gen, Address whole, uint64_t index);
/* One instruction, on whichever IR type the address points at. */
IrValue *load_whole(Codegen *gen, Address from);
void store_whole(Codegen *gen, IrValue *value, Address to);
/* The value of a C type. An aggregate is copied only if its address will not do as its value. */
IrValue *emit_load(Codegen *gen, Address from, const Type *type);
void emit_store(Codegen *gen, IrValue *value, Address to, const Type *type);
void emit_copy(Codegen *gen, Address to, Address from, uint64_t size);
void emit_clear(Codegen *gen, Address address, uint64_t size);
/* An address at which the value can be read. */
Address emit_spill(Codegen *gen, IrValue *value, const Type *type);

/* codegen/expr/place.c */
Place emit_place(Codegen *gen, const Expr *lvalue);
Place member_place(Codegen *gen, Address object, const Type *record, const Member *member);
Address variable_address(Codegen *gen, Symbol *variable);
/* These two are atomic if the place's type is. Writing gives the value as the place now holds it. */
IrValue *read_place(Codegen *gen, const Place *place);
IrValue *write_place(Codegen *gen, const Place *place, IrValue *value);

/* codegen/expr/atomic.c: atomic accesses to an object of any type and size. */
IrValue *emit_atomic_load(Codegen *gen, Address object, const Type *type, IrOrdering ordering);
void emit_atomic_store(Codegen *gen, IrValue *value, Address object, const Type *type, IrOrdering ordering);
IrValue *emit_atomic_exchange(Codegen *gen, IrValue *value, Address object, const Type *type, IrOrdering ordering);
/* An atomicrmw on an object that has the type of `change`. It gives the old value. */
IrValue *emit_atomic_update(Codegen *gen, Address object, uint64_t size, IrValue *change, IrAtomic how);
/* Gives an i1. On failure, `expected` gets what the object holds. `flags` is IR_WEAK or 0. */
IrValue *emit_atomic_compare_exchange(Codegen *gen, Address object, const Type *type, Address expected,
                                      IrValue *desired, unsigned flags, IrAtomic orderings);

#endif
