/* codegen/types.h: the IR type of each C type. Address spaces have SPIR's numbers on every target, so that a runtime
 * can tell them apart; LLVM's CPU back ends treat them all as one memory. */
#ifndef CLEF_CODEGEN_TYPES_H
#define CLEF_CODEGEN_TYPES_H

#include "codegen/state.h"

/* Where a member is in its record's IR type. Adjacent bit-fields share one array of bytes. */
typedef struct LoweredMember {
    uint32_t field;
    uint32_t unit_size;   /* a bit-field is read and written through an integer of this many bytes, */
    uint64_t unit_offset; /* which starts here */
} LoweredMember;

/* What codegen remembers of a C type. */
typedef struct LoweredType {
    IrType *memory;  /* set once the type is complete */
    IrType *pointee; /* a record's named struct, which may be opaque still */
    union {
        const LoweredMember *members; /* of a record */
        const AbiPlan *plan;          /* of a function */
    };
    const AbiPlan *kernel_plan;
} LoweredType;

/* The entry may move when another type is lowered. */
LoweredType *lowered_type(Codegen *gen, const Type *type);
IrType *lower_new_type(Codegen *gen, const Type *type);

/* What an object of the type is in memory. A bool or void is an i8, and a variable array is its elements. */
static inline IrType *memory_type(Codegen *gen, const Type *type)
{
    uint32_t id = type->plain->id;
    if (LIKELY(id < gen->lowered_types.count && gen->lowered_types.items[id].memory))
        return gen->lowered_types.items[id].memory;
    return lower_new_type(gen, type);
}

/* What a value of the type is. A bool is an i1, a complex number is a struct of its parts, and a struct, union or array
 * is a pointer to private memory that holds it and is aligned for it. */
IrType *value_type(Codegen *gen, const Type *type);
/* Like memory_type(), but a struct need not have its fields yet. */
IrType *pointee_type(Codegen *gen, const Type *type);
/* i8 addrspace(n)* */
IrType *byte_pointer_type(Codegen *gen, unsigned address_space);

static inline unsigned lower_space(AddressSpace space)
{
    return space_spir_number(space);
}

static inline bool is_variable_array(const Type *type)
{
    return type->is_variably_modified && type_has_variable_size(type);
}

/* codegen/record.c */
IrType *record_name_type(Codegen *gen, const Type *record);
IrType *lower_record(Codegen *gen, const Type *record);
const LoweredMember *lowered_member(Codegen *gen, const Type *record, const Member *member);
/* Gives their fields to the structs that have only been pointed at. */
void complete_named_records(Codegen *gen);

#endif
