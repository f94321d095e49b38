/* ir/passes/bytes.c: parts of vectors by their lanes, and parts of numbers by shifts and masks. Every type that is made
 * here is one that SPIR-V has: integers of 8 to 64 bits, and vectors of 2, 3, 4, 8 or 16 of the program's own lanes. */
#include "ir/passes/bytes.h"

enum { MOST_LANES = 16 };

/* Numbers and vectors of them with no spare bits, unlike i1 and x86_fp80. */
static bool is_plain_bits(IrType *type)
{
    const IrType *scalar = ir_scalar_type(type);
    return scalar->bits >= 8 && is_power_of_two(scalar->bits);
}

static bool is_same_bytes(IrModule *module, IrType *a, IrType *b)
{
    if (a == b || ir_is_handle(a) || ir_is_handle(b))
        return a == b;
    if (ir_is_pointer(a) && ir_is_pointer(b))
        return a->address_space == b->address_space;
    if (ir_is_pointer(a) || ir_is_pointer(b))
        return ir_is_pointer(a) ? b == ir_size_type(module, a->address_space)
                                : a == ir_size_type(module, b->address_space);
    return is_plain_bits(a) && is_plain_bits(b) && ir_bits_of(module, a) == ir_bits_of(module, b);
}

static IrValue *same_bytes(IrBuilder *builder, IrValue *value, IrType *to)
{
    bool is_pointer = ir_is_pointer(value->type);
    return ir_cast(builder,
                   is_pointer == ir_is_pointer(to) ? IR_BITCAST
                   : is_pointer                    ? IR_PTRTOINT
                                                   : IR_INTTOPTR,
                   value, to);
}

/* The lanes of `whole` that the part lies on: its element type, or a vector of that. NULL if it does not fill them. */
static IrType *lanes_under(IrModule *module, IrType *part, uint64_t offset, IrType *whole)
{
    if (!ir_is_vector(whole) || !is_plain_bits(whole) || whole->count > MOST_LANES)
        return NULL;
    uint64_t lane_size = whole->element->bits / 8, size = ir_stored_size_of(module, part), count = size / lane_size;
    if (offset % lane_size != 0 || size % lane_size != 0 || (count != 3 && !is_power_of_two(count)))
        return NULL;
    IrType *lanes = count == 1 ? whole->element : ir_vector_type(module, whole->element, count);
    return is_same_bytes(module, part, lanes) ? lanes : NULL;
}

/* The integer type that has the same bytes; NULL if there is none. */
static IrType *as_integer(IrModule *module, IrType *type)
{
    uint64_t size = ir_stored_size_of(module, type);
    IrType *integer = size <= 8 && is_power_of_two(size) ? ir_integer_type(module, 8 * (unsigned)size) : NULL;
    return integer && is_same_bytes(module, type, integer) ? integer : NULL;
}

bool ir_is_part_of(IrModule *module, IrType *part, uint64_t offset, IrType *whole)
{
    if (part == whole)
        return offset == 0;
    if (ir_is_aggregate(part) || ir_is_aggregate(whole) || ir_is_big_endian(module))
        return false;
    uint64_t size = ir_stored_size_of(module, part), whole_size = ir_stored_size_of(module, whole);
    if (size >= whole_size || offset > whole_size - size)
        return size == whole_size && offset == 0 && is_same_bytes(module, part, whole);
    return lanes_under(module, part, offset, whole) || (as_integer(module, part) && as_integer(module, whole));
}

IrValue *ir_extract_bytes(IrBuilder *builder, IrValue *whole, uint64_t offset, IrType *part)
{
    IrModule *module = builder->module;
    if (part == whole->type || ir_stored_size_of(module, part) == ir_stored_size_of(module, whole->type))
        return same_bytes(builder, whole, part);
    IrType *lanes = lanes_under(module, part, offset, whole->type);
    if (!lanes) {
        IrValue *bits = same_bytes(builder, whole, as_integer(module, whole->type));
        if (offset > 0)
            bits = ir_binary(builder, IR_LSHR, 0, bits, ir_integer(module, bits->type, 8 * (int64_t)offset));
        return same_bytes(builder, ir_cast(builder, IR_TRUNC, bits, as_integer(module, part)), part);
    }
    int first = (int)(offset / (whole->type->element->bits / 8)), mask[MOST_LANES];
    if (!ir_is_vector(lanes))
        return same_bytes(builder, ir_extract_element(builder, whole, ir_i32(module, first)), part);
    for (int i = 0; i < (int)lanes->count; i++)
        mask[i] = first + i;
    return same_bytes(builder, ir_shuffle(builder, whole, NULL, mask, lanes->count), part);
}

static IrValue *insert_bits(IrBuilder *builder, IrValue *whole, uint64_t offset, IrValue *part)
{
    IrModule *module = builder->module;
    IrType *wide = as_integer(module, whole->type), *narrow = as_integer(module, part->type);
    IrValue *bits = ir_cast(builder, IR_ZEXT, same_bytes(builder, part, narrow), wide);
    if (offset > 0)
        bits = ir_binary(builder, IR_SHL, 0, bits, ir_integer(module, wide, 8 * (int64_t)offset));
    uint64_t others = ~(UINT64_MAX >> (64 - narrow->bits) << 8 * offset);
    IrValue *kept = ir_binary(builder, IR_AND, 0, same_bytes(builder, whole, wide), ir_scalar(module, wide, others));
    return same_bytes(builder, ir_binary(builder, IR_OR, 0, kept, bits), whole->type);
}

IrValue *ir_insert_bytes(IrBuilder *builder, IrValue *whole, uint64_t offset, IrValue *part)
{
    IrModule *module = builder->module;
    if (part->type == whole->type || ir_stored_size_of(module, part->type) == ir_stored_size_of(module, whole->type))
        return same_bytes(builder, part, whole->type);
    IrType *lanes = lanes_under(module, part->type, offset, whole->type);
    if (!lanes)
        return insert_bits(builder, whole, offset, part);
    part = same_bytes(builder, part, lanes);
    int first = (int)(offset / (whole->type->element->bits / 8)), width = (int)whole->type->count;
    if (!ir_is_vector(lanes))
        return ir_insert_element(builder, whole, part, ir_i32(module, first));
    int widening[MOST_LANES], blending[MOST_LANES];
    for (int i = 0; i < width; i++) {
        bool is_new = i >= first && i < first + (int)lanes->count;
        widening[i] = is_new ? i - first : -1;
        blending[i] = is_new ? width + i : i;
    }
    return ir_shuffle(builder, whole, ir_shuffle(builder, part, NULL, widening, (size_t)width), blending,
                      (size_t)width);
}

IrValue *ir_repeated_byte(IrModule *module, IrType *type, const IrValue *byte)
{
    if (byte->kind != IR_INTEGER || ir_is_handle(type))
        return NULL;
    if (ir_is_zero(byte))
        return ir_zero(module, type);
    const uint64_t ones = 0x0101010101010101;
    return is_plain_bits(type) && ir_scalar_type(type)->bits <= 64
               ? ir_scalar(module, type, ir_unsigned_value(byte) * ones)
               : NULL;
}

uint64_t ir_member_at(IrModule *module, IrType *aggregate, uint64_t offset)
{
    if (aggregate->kind != IR_TYPE_STRUCT)
        return offset / MAX(ir_size_of(module, aggregate->element), 1);
    uint32_t count;
    COUNT_BEFORE(count, (uint32_t)aggregate->count, ir_offset_of(module, aggregate, i) <= offset);
    return count - 1;
}

/* A number that is made of several elements of an array, or of a part of one. */
static IrValue *number_in_data(IrModule *module, const IrValue *data, uint64_t offset, IrType *type)
{
    if (!is_plain_bits(type) || ir_is_vector(type) || type->bits > 64 || ir_is_big_endian(module))
        return NULL;
    uint64_t bits = 0;
    for (uint64_t i = type->bits / 8; i-- > 0;)
        bits = bits << 8 | ((const IrData *)data)->bytes[offset + i];
    return ir_scalar(module, type, bits);
}

IrValue *ir_constant_at(IrModule *module, IrValue *constant, uint64_t offset, IrType *type)
{
    uint64_t size = ir_stored_size_of(module, type);
    while (constant->type != type || offset != 0) {
        IrType *whole = constant->type;
        uint64_t whole_size = ir_stored_size_of(module, whole);
        if (size == 0 || size > whole_size || offset > whole_size - size || ir_is_handle(type))
            return NULL;
        if (constant->kind == IR_ZERO)
            return ir_zero(module, type);
        if (constant->kind == IR_DATA)
            return number_in_data(module, constant, offset, type);
        if ((constant->kind == IR_INTEGER || constant->kind == IR_FLOAT) && !ir_is_vector(type) &&
            is_same_bytes(module, type, whole) && !ir_is_pointer(type))
            return ir_fold_cast(module, IR_BITCAST, constant, type);
        if (constant->kind != IR_AGGREGATE || (ir_is_vector(whole) && !is_plain_bits(whole)))
            return NULL;
        uint64_t index = ir_member_at(module, whole, offset);
        if (index >= whole->count)
            return NULL;
        offset -= whole->kind == IR_TYPE_STRUCT ? ir_offset_of(module, whole, index)
                                                : index * ir_size_of(module, whole->element);
        constant = ir_element(module, constant, index);
    }
    return constant;
}
