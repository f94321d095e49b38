/* codegen/constant.c: the initial values of static objects (C17 6.6, 6.7.9). A constant has its C type's IR type where
 * it can. Otherwise it is a packed struct with the same bytes, and its variable takes that type. */
#include "codegen/expr/expr.h"
#include "codegen/global.h"
#include "codegen/opencl/block.h"
#include "codegen/stmt.h"

/* More zero elements in a row than this are not written one by one. */
enum { LONGEST_WRITTEN_GAP = 256 };

/* A packed struct in the making. Each piece is put at an exact offset, with zeros between, so it can stand for any
 * bytes: `int a[1000] = {1}` is <{ [1 x i32] [i32 1], [3996 x i8] zeroinitializer }>. */
typedef struct Pieces {
    VEC(IrValue *) values;
    uint64_t size;
} Pieces;

static void pad_pieces(Codegen *gen, Pieces *pieces, uint64_t size)
{
    if (size <= pieces->size)
        return;
    IrType *padding = ir_array_type(gen->module, gen->module->i8, size - pieces->size);
    VEC_PUSH(&gen->scratch, pieces->values, ir_zero(gen->module, padding));
    pieces->size = size;
}

static void add_piece(Codegen *gen, Pieces *pieces, uint64_t offset, IrValue *value)
{
    pad_pieces(gen, pieces, offset);
    VEC_PUSH(&gen->scratch, pieces->values, value);
    pieces->size = offset + ir_size_of(gen->module, value->type);
}

static IrValue *join_pieces(Codegen *gen, Pieces *pieces, uint64_t size)
{
    pad_pieces(gen, pieces, size);
    return ir_struct(gen->module, pieces->values.items, pieces->values.count, true);
}

/* An array or struct of `type`, if the parts fit it. A NULL part is zero. */
static IrValue *aggregate_of(Codegen *gen, IrType *type, IrValue **parts)
{
    bool fits = true;
    for (uint64_t i = 0; i < type->count; i++) {
        if (!parts[i])
            parts[i] = ir_zero(gen->module, ir_member_type(type, i));
        fits &= parts[i]->type == ir_member_type(type, i);
    }
    if (fits)
        return ir_aggregate(gen->module, type, parts);
    Pieces pieces = {0};
    for (uint64_t i = 0; i < type->count; i++)
        add_piece(gen, &pieces, ir_offset_of(gen->module, type, i), parts[i]);
    return join_pieces(gen, &pieces, ir_size_of(gen->module, type));
}

IrValue *lower_number(Codegen *gen, const Expr *number)
{
    IrModule *module = gen->module;
    IrType *type = number->type->kind == TYPE_BOOL ? module->i1 : memory_type(gen, number->type);
    if (number->kind == EXPR_REAL)
        return ir_float_from_real(module, type, number->real);
    if (ir_is_integer(type))
        return type->bits <= 64 ? ir_integer(module, type, (int64_t)number->integer)
                                : ir_scalar(module, type, (UInt128)number->integer);
    if (number->integer == 0)
        return ir_zero(module, type);
    return ir_fold_cast(module, IR_INTTOPTR, size_constant(gen, (uint64_t)number->integer), type);
}

IrValue *lower_string(Codegen *gen, const Expr *string, uint64_t count)
{
    const Type *element = string->type->base;
    uint64_t size = count * element->size;
    const char *bytes = string->string.bytes;
    if (size > string->string.size)
        bytes = memcpy(arena_zeroed(&gen->scratch, size), bytes, string->string.size);
    return ir_data(gen->module, ir_array_type(gen->module, memory_type(gen, element), count), bytes);
}

static IrValue *string_initializer(Codegen *gen, const Expr *string)
{
    const Type *type = string->type;
    uint64_t written = string->string.size / type->base->size;
    if (type->length <= written + LONGEST_WRITTEN_GAP)
        return lower_string(gen, string, type->length);
    Pieces pieces = {0};
    add_piece(gen, &pieces, 0, lower_string(gen, string, written));
    return join_pieces(gen, &pieces, type->size);
}

IrValue *string_address(Codegen *gen, const Expr *string)
{
    const Type *type = string->type;
    const Name *contents = name_intern(&gen->context->names, string->string.bytes, string->string.size);
    IrVariable *variable = map_get(&gen->strings, map_key(contents));
    if (!variable || variable->global.value_type != memory_type(gen, type)) {
        IrValue *value = lower_string(gen, string, type->length);
        variable = private_constant(gen, ir_name(gen->module, ".str"), value, type->align);
        *map_slot(gen->arena, &gen->strings, map_key(contents)) = variable;
    }
    return &variable->global.value;
}

static bool are_numbers(const InitialValue *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (items[i].value->kind != EXPR_INTEGER && items[i].value->kind != EXPR_REAL)
            return false;
    return true;
}

/* A table of numbers is kept as its bytes. The host, like every target, is little-endian. */
static IrValue *number_table(Codegen *gen, IrType *type, uint64_t start, const InitialValue *items, size_t count)
{
    size_t size = type->element->bits / 8;
    char *bytes = arena_zeroed(&gen->scratch, type->count * size);
    for (size_t i = 0; i < count; i++) {
        const Expr *number = items[i].value;
        uint64_t bits =
            number->kind == EXPR_INTEGER ? (uint64_t)number->integer : ir_unsigned_value(lower_number(gen, number));
        memcpy(bytes + (items[i].index - start) * size, &bits, size);
    }
    return ir_data(gen->module, type, bytes);
}

/* The elements from `start` up to `end`, of which `items` are those that were given. */
static IrValue *array_part(Codegen *gen, IrType *element, uint64_t start, uint64_t end, const InitialValue *items,
                           size_t count)
{
    IrType *type = ir_array_type(gen->module, element, end - start);
    if (ir_is_data_element(element) && are_numbers(items, count))
        return number_table(gen, type, start, items, count);
    IrValue **elements = ARENA_ARRAY(&gen->scratch, IrValue *, end - start);
    for (size_t i = 0; i < count; i++)
        elements[items[i].index - start] = lower_constant(gen, items[i].value);
    return aggregate_of(gen, type, elements);
}

/* The given elements are split into runs wherever a long gap lies between two, and each run is one piece. So the
 * work follows the length of the initialiser, not that of the array. */
static NOINLINE IrValue *array_constant(Codegen *gen, const Expr *value)
{
    const Type *type = value->type;
    IrType *element = memory_type(gen, type->base);
    const InitialValue *items = value->initializer.items;
    size_t count = value->initializer.count;
    Pieces pieces = {0};
    for (size_t first = 0, past; first < count; first = past) {
        past = first + 1;
        while (past < count && items[past].index - items[past - 1].index <= LONGEST_WRITTEN_GAP)
            past++;
        uint64_t start = first == 0 && items[0].index < LONGEST_WRITTEN_GAP ? 0 : items[first].index;
        uint64_t end = items[past - 1].index + 1;
        if (past == count && type->length - end <= LONGEST_WRITTEN_GAP)
            end = type->length;
        IrValue *part = array_part(gen, element, start, end, items + first, past - first);
        if (end - start == type->length)
            return part;
        add_piece(gen, &pieces, start * type->base->size, part);
    }
    return join_pieces(gen, &pieces, type->size);
}

/* `bytes` start at the byte that holds the field's lowest bit. */
static void set_bits(uint8_t *bytes, const Member *field, UInt128 bits)
{
    for (unsigned i = 0; i < field->bit_width; i++)
        bytes[(field->bit_offset + i) / 8] |= (uint8_t)((bits >> i & 1) << (field->bit_offset + i) % 8);
}

/* Joins the bit-fields at `*item` that share one IR field, and moves `*item` past them. */
static NOINLINE IrValue *bit_field_bytes(Codegen *gen, const Expr *value, const InitialValue **item, uint32_t field)
{
    const Type *record = value->type;
    IrType *type = memory_type(gen, record);
    uint8_t *bytes = arena_zeroed(&gen->scratch, type->members[field]->count);
    for (; *item < value->initializer.items + value->initializer.count; ++*item) {
        const Member *member = &record->tag->members.items[(*item)->index];
        if (lowered_member(gen, record, member)->field != field)
            break;
        if ((*item)->value->kind == EXPR_INTEGER)
            set_bits(bytes + member->offset - ir_offset_of(gen->module, type, field), member, (*item)->value->integer);
    }
    return ir_data(gen->module, type->members[field], bytes);
}

static NOINLINE IrValue *struct_constant(Codegen *gen, const Expr *value)
{
    const Type *record = value->type;
    IrType *type = memory_type(gen, record);
    IrValue **fields = ARENA_ARRAY(&gen->scratch, IrValue *, type->count);
    const InitialValue *item = value->initializer.items;
    while (item < value->initializer.items + value->initializer.count) {
        const Member *member = &record->tag->members.items[item->index];
        uint32_t field = lowered_member(gen, record, member)->field;
        fields[field] =
            member->is_bit_field ? bit_field_bytes(gen, value, &item, field) : lower_constant(gen, item++->value);
    }
    return aggregate_of(gen, type, fields);
}

static NOINLINE IrValue *lone_bit_field(Codegen *gen, const Member *field, const Expr *value)
{
    uint8_t bytes[sizeof(Int128)] = {0};
    set_bits(bytes, field, value->kind == EXPR_INTEGER ? value->integer : 0);
    return ir_data(gen->module, ir_array_type(gen->module, gen->module->i8, div_round_up(field->bit_width, 8)), bytes);
}

/* A union's IR type is that of one member. If the initialiser chooses another, the constant needs a type of its own. */
static NOINLINE IrValue *union_constant(Codegen *gen, const Expr *value)
{
    const InitialValue *item = value->initializer.items;
    const Member *member = &value->type->tag->members.items[item->index];
    IrValue *chosen =
        member->is_bit_field ? lone_bit_field(gen, member, item->value) : lower_constant(gen, item->value);
    IrType *type = memory_type(gen, value->type);
    if (type->count && type->members[0] == chosen->type) {
        IrValue *fields[2] = {chosen}; /* the second is its padding, if it has any */
        return aggregate_of(gen, type, fields);
    }
    Pieces pieces = {0};
    add_piece(gen, &pieces, 0, chosen);
    return join_pieces(gen, &pieces, value->type->size);
}

static NOINLINE IrValue *constant_of_parts(Codegen *gen, const Type *type, Expr *const *parts, size_t count)
{
    IrType *lowered = memory_type(gen, type);
    IrValue **values = ARENA_ARRAY(&gen->scratch, IrValue *, lowered->count);
    for (size_t i = 0; i < count; i++)
        values[i] = lower_constant(gen, parts[i]);
    return aggregate_of(gen, lowered, values);
}

static IrValue *object_address(Codegen *gen, const Expr *object)
{
    switch (object->kind) {
    case EXPR_STRING: return string_address(gen, object);
    case EXPR_LABEL: return label_address(gen, object->label);
    default: return global_address(gen, object->symbol);
    }
}

/* The address `offset` bytes into an object. It steps by elements if the object is an array of the wanted type,
 * which drivers and SPIR-V handle best, and otherwise by bytes. */
static IrValue *offset_address(Codegen *gen, IrValue *object, int64_t offset, IrType *wanted)
{
    IrModule *module = gen->module;
    IrType *type = object->type->element;
    if (type->kind == IR_TYPE_ARRAY && type->element == wanted->element) {
        int64_t size = (int64_t)ir_size_of(module, type->element);
        if (size && offset % size == 0) {
            IrValue *indices[] = {size_constant(gen, 0), size_constant(gen, (uint64_t)(offset / size))};
            return ir_fold_gep(module, 0, object, indices, 2);
        }
    }
    if (!offset)
        return object;
    IrValue *index = size_constant(gen, (uint64_t)offset);
    object = ir_fold_pointer_cast(module, object, byte_pointer_type(gen, object->type->address_space));
    return ir_fold_gep(module, 0, object, &index, 1);
}

static IrValue *address_constant(Codegen *gen, ConstantAddress address, IrType *type)
{
    IrModule *module = gen->module;
    if (!address.object) {
        IrValue *number = ir_integer(module, ir_is_pointer(type) ? gen->size_type : type, address.offset);
        return ir_is_pointer(type) ? ir_fold_cast(module, IR_INTTOPTR, number, type) : number;
    }
    IrValue *pointer = offset_address(gen, object_address(gen, address.object), address.offset, type);
    return ir_is_pointer(type) ? ir_fold_pointer_cast(module, pointer, type)
                               : ir_fold_cast(module, IR_PTRTOINT, pointer, type);
}

/* &&one - &&other, under any conversions. */
static IrValue *label_difference(Codegen *gen, const Expr *value, IrType *type)
{
    while (value->kind == EXPR_CONVERT)
        value = value->operand;
    ConstantAddress one, other;
    expr_constant_address(value->left, &one);
    expr_constant_address(value->right, &other);
    IrType *wide = type->bits > gen->size_type->bits ? type : gen->size_type;
    IrValue *minuend = address_constant(gen, one, wide);
    IrValue *difference = ir_fold_binary(gen->module, IR_SUB, minuend, address_constant(gen, other, wide));
    return wide == type ? difference : ir_fold_cast(gen->module, IR_TRUNC, difference, type);
}

/* A constant that holds an address, such as &a[2] (C17 6.6p9). Its bits are not known until the program is linked. */
static NOINLINE IrValue *link_time_constant(Codegen *gen, const Expr *value)
{
    if (value->type->kind == TYPE_BLOCK)
        return emit_block_literal(gen, expr_block_literal(value));
    IrType *type = memory_type(gen, value->type);
    ConstantAddress address;
    return expr_constant_address(value, &address) ? address_constant(gen, address, type)
                                                  : label_difference(gen, value, type);
}

IrValue *lower_constant(Codegen *gen, const Expr *value)
{
    const Type *type = value->type;
    switch (value->kind) {
    case EXPR_INTEGER:
    case EXPR_REAL:
        return type->kind == TYPE_BOOL ? ir_integer(gen->module, gen->module->i8, value->integer != 0)
                                       : lower_number(gen, value);
    case EXPR_ZERO: return ir_zero(gen->module, memory_type(gen, type));
    case EXPR_STRING: return string_initializer(gen, value);
    case EXPR_VECTOR: return constant_of_parts(gen, type, value->list.items, value->list.count);
    case EXPR_COMPLEX: return constant_of_parts(gen, type, (Expr *[]){value->left, value->right}, 2);
    case EXPR_INITIALIZER:
        if (!value->initializer.count)
            return ir_zero(gen->module, memory_type(gen, type));
        if (type->kind == TYPE_ARRAY)
            return array_constant(gen, value);
        return type->kind == TYPE_UNION ? union_constant(gen, value) : struct_constant(gen, value);
    default: return link_time_constant(gen, value);
    }
}
