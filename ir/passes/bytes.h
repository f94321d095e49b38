/* ir/passes/bytes.h: a value as the bytes that a store of it would write. This is how a load gets its value from a
 * store of another type, as through a union, or from a part of one. The target must be little-endian. */
#ifndef CLEF_IR_PASSES_BYTES_H
#define CLEF_IR_PASSES_BYTES_H

#include "ir/passes/edit.h"

/* Whether the `part` that lies `offset` bytes into a `whole` can be taken out and put in without memory. */
bool ir_is_part_of(IrModule *module, IrType *part, uint64_t offset, IrType *whole);
IrValue *ir_extract_bytes(IrBuilder *builder, IrValue *whole, uint64_t offset, IrType *part);
/* `whole` is not looked at if the part is all of it. */
IrValue *ir_insert_bytes(IrBuilder *builder, IrValue *whole, uint64_t offset, IrValue *part);

/* The last member of an aggregate or a vector that starts at or before the offset, which must lie within it. */
uint64_t ir_member_at(IrModule *module, IrType *aggregate, uint64_t offset);
/* The value of this type whose bytes are all `byte`, as memset leaves it; NULL if no constant is. */
IrValue *ir_repeated_byte(IrModule *module, IrType *type, const IrValue *byte);
/* What a load of `type` gives at this offset in a constant; NULL if that is not known. */
IrValue *ir_constant_at(IrModule *module, IrValue *constant, uint64_t offset, IrType *type);

/* A pointer to an opaque struct, such as an image. SPIR-V cannot look into one, nor cheaply choose between two. */
static inline bool ir_is_handle(const IrType *type)
{
    return ir_is_pointer(type) && type->element && type->element->is_opaque;
}

#endif
