/* ir/constant.c: makes and interns constants (LLVM, "Constants"). Every constant is an IrValue followed by plain words,
 * so one table interns them all. */
#include "ir/fold.h"
#include "ir/module.h"

/* Most integers in a program are from -1 to 64. Each type keeps those in an array, which saves hashing them. */
enum { FIRST_SMALL_INTEGER = -1, SMALL_INTEGERS = 66 };

/* A constant that is being looked for: its IrValue, and the words that would follow it. */
typedef struct Key {
    IrValue head;
    const void *body;
    size_t body_size;
} Key;

/* The bytes that follow the IrValue of a constant expression. */
static size_t body_size(const IrValue *value)
{
    const IrInstruction *expression = (const IrInstruction *)value;
    return ir_instruction_size(value->opcode, 0, expression->operand_count) - sizeof *value;
}

/* Where pointers have 32 bits, there is padding before a number's words. */
static size_t body_offset(IrValueKind kind)
{
    return kind == IR_INTEGER || kind == IR_FLOAT ? offsetof(IrScalar, words) : sizeof(IrValue);
}

static bool constant_has_key(const void *object, const void *opaque_key)
{
    const IrValue *value = object;
    const Key *key = opaque_key;
    if (value->type != key->head.type || value->kind != key->head.kind || value->opcode != key->head.opcode ||
        value->flags != key->head.flags)
        return false;
    if (value->kind == IR_EXPRESSION && body_size(value) != key->body_size)
        return false;
    return ir_words_are_equal((const char *)value + body_offset(value->kind), key->body, key->body_size);
}

static IrValue *make(IrModule *module, IrValue head, const void *body, size_t size)
{
    IrValue *value = arena_alloc(module->arena, body_offset(head.kind) + size);
    *value = head;
    if (size)
        memcpy((char *)value + body_offset(head.kind), body, size);
    return value;
}

static IrValue *intern(IrModule *module, IrValue head, const void *body, size_t size)
{
    uint64_t hash = ir_hash_words(hash_mix(map_key(head.type), head.kind + (head.opcode << 8)), body, size);
    Key key = {head, body, size};
    void **slot = ir_intern_slot(module->arena, &module->interned_values, hash, &key, constant_has_key);
    if (!*slot)
        *slot = make(module, head, body, size);
    return *slot;
}

static size_t word_count(const IrType *type)
{
    return div_round_up(type->bits, 64);
}

/* Clears the bits of `words` that are above the type's width. */
static IrValue *intern_scalar(IrModule *module, IrType *type, uint64_t *words)
{
    size_t count = word_count(type);
    words[count - 1] &= UINT64_MAX >> (count * 64 - type->bits);
    IrValue head = {.type = type, .kind = ir_is_integer(type) ? IR_INTEGER : IR_FLOAT};
    return intern(module, head, words, count * sizeof *words);
}

/* A scalar whose lowest words are `low` and whose other words are all `fill`. */
static IrValue *extended_scalar(IrModule *module, IrType *type, const uint64_t *low, size_t low_count, uint64_t fill)
{
    ArenaMark mark = arena_mark(&module->scratch);
    uint64_t *words = arena_alloc(&module->scratch, word_count(type) * sizeof *words);
    for (size_t i = 0; i < word_count(type); i++)
        words[i] = i < low_count ? low[i] : fill;
    IrValue *scalar = intern_scalar(module, type, words);
    arena_rewind(&module->scratch, mark);
    return scalar;
}

IrValue *ir_scalar_from_words(IrModule *module, IrType *type, const uint64_t *words)
{
    return extended_scalar(module, type, words, word_count(type), 0);
}

IrValue *ir_scalar(IrModule *module, IrType *type, UInt128 bits)
{
    if (ir_is_vector(type))
        return ir_constant_splat(module, type, ir_scalar(module, type->element, bits));
    uint64_t words[] = {(uint64_t)bits, (uint64_t)(bits >> 64)};
    return type->bits <= 128 ? intern_scalar(module, type, words) : extended_scalar(module, type, words, 2, 0);
}

static IrValue *intern_integer(IrModule *module, IrType *type, int64_t number)
{
    if (ir_is_vector(type))
        return ir_constant_splat(module, type, ir_integer(module, type->element, number));
    uint64_t word = (uint64_t)number;
    if (type->bits <= 64)
        return intern_scalar(module, type, &word);
    return extended_scalar(module, type, &word, 1, number < 0 ? UINT64_MAX : 0);
}

IrValue *ir_integer(IrModule *module, IrType *type, int64_t number)
{
    uint64_t place = (uint64_t)number - FIRST_SMALL_INTEGER;
    if (place >= SMALL_INTEGERS) /* a number below the first has wrapped round to a large place */
        return intern_integer(module, type, number);
    if (UNLIKELY(!type->small_integers))
        type->small_integers = ARENA_ARRAY(module->arena, IrValue *, SMALL_INTEGERS);
    if (UNLIKELY(!type->small_integers[place]))
        type->small_integers[place] = intern_integer(module, type, number);
    return type->small_integers[place];
}

IrValue *ir_i32(IrModule *module, int32_t number)
{
    return ir_integer(module, module->i32, number);
}

IrValue *ir_bool(IrModule *module, bool truth)
{
    return ir_integer(module, module->i1, truth);
}

UInt128 ir_scalar_bits(const IrValue *scalar)
{
    const uint64_t *words = ((const IrScalar *)scalar)->words;
    return scalar->type->bits > 64 ? (UInt128)words[1] << 64 | words[0] : words[0];
}

IrValue *ir_zero(IrModule *module, IrType *type)
{
    if (!type->zero)
        type->zero = type->bits ? ir_scalar(module, type, 0) : make(module, (IrValue){type, IR_ZERO, 0, 0, 0}, NULL, 0);
    return type->zero;
}

bool ir_is_zero(const IrValue *value)
{
    if (value->kind != IR_INTEGER && value->kind != IR_FLOAT)
        return value->kind == IR_ZERO;
    for (size_t i = 0; i < word_count(value->type); i++)
        if (((const IrScalar *)value)->words[i])
            return false;
    return true;
}

IrValue *ir_undef(IrModule *module, IrType *type)
{
    return intern(module, (IrValue){.type = type, .kind = IR_UNDEF}, NULL, 0);
}

IrValue *ir_poison(IrModule *module, IrType *type)
{
    return intern(module, (IrValue){.type = type, .kind = IR_POISON}, NULL, 0);
}

IrValue *ir_aggregate(IrModule *module, IrType *type, IrValue *const *elements)
{
    for (size_t i = 0; i < type->count; i++)
        if (!ir_is_zero(elements[i]))
            return intern(module, (IrValue){.type = type, .kind = IR_AGGREGATE}, elements,
                          type->count * sizeof *elements);
    return ir_zero(module, type);
}

IrValue *ir_struct(IrModule *module, IrValue *const *fields, size_t count, bool is_packed)
{
    ArenaMark mark = arena_mark(&module->scratch);
    IrType **types = ARENA_ARRAY(&module->scratch, IrType *, count);
    for (size_t i = 0; i < count; i++)
        types[i] = fields[i]->type;
    IrType *type = ir_struct_type(module, types, count, is_packed);
    arena_rewind(&module->scratch, mark);
    return ir_aggregate(module, type, fields);
}

IrValue *ir_constant_splat(IrModule *module, IrType *vector_type, IrValue *element)
{
    ArenaMark mark = arena_mark(&module->scratch);
    IrValue **elements = ARENA_ARRAY(&module->scratch, IrValue *, vector_type->count);
    for (size_t i = 0; i < vector_type->count; i++)
        elements[i] = element;
    IrValue *vector = ir_aggregate(module, vector_type, elements);
    arena_rewind(&module->scratch, mark);
    return vector;
}

bool ir_is_data_element(const IrType *element)
{
    return element->bits >= 8 && element->bits <= 64 && is_power_of_two(element->bits);
}

IrValue *ir_data(IrModule *module, IrType *array_type, const void *bytes)
{
    size_t size = array_type->count * (array_type->element->bits / 8);
    for (size_t i = 0; i < size; i++)
        if (((const uint8_t *)bytes)[i])
            return make(module, (IrValue){.type = array_type, .kind = IR_DATA}, bytes, size);
    return ir_zero(module, array_type);
}

uint64_t ir_data_element(const IrValue *data, uint64_t index)
{
    size_t size = data->type->element->bits / 8;
    const uint8_t *bytes = ((const IrData *)data)->bytes + index * size;
    uint64_t bits = 0;
    while (size-- > 0)
        bits = bits << 8 | bytes[size];
    return bits;
}

IrValue *ir_element(IrModule *module, const IrValue *constant, uint64_t index)
{
    IrType *type = ir_member_type(constant->type, index);
    switch (constant->kind) {
    case IR_ZERO: return ir_zero(module, type);
    case IR_UNDEF: return ir_undef(module, type);
    case IR_POISON: return ir_poison(module, type);
    case IR_AGGREGATE: return ((const IrAggregate *)constant)->elements[index];
    case IR_DATA: return ir_scalar(module, type, ir_data_element(constant, index));
    default: return NULL;
    }
}

IrValue *ir_block_address(IrModule *module, IrFunction *function, IrBlock *block)
{
    IrType *type = ir_pointer_to(module, module->i8, 0);
    module->has_block_addresses = true;
    const void *body[] = {function, block};
    return intern(module, (IrValue){.type = type, .kind = IR_BLOCK_ADDRESS}, body, sizeof body);
}

IrValue *ir_inline_asm(IrModule *module, IrType *type, const Name *code, const Name *constraints, unsigned flags)
{
    const Name *body[] = {code, constraints};
    return intern(module, (IrValue){.type = type, .kind = IR_INLINE_ASM, .flags = (uint16_t)flags}, body, sizeof body);
}

IrValue *ir_expression(IrModule *module, const IrInstruction *shape)
{
    IrValue head = {shape->value.type, IR_EXPRESSION, shape->value.opcode, shape->value.flags, 0};
    return intern(module, head, &shape->value + 1, body_size(&shape->value));
}
