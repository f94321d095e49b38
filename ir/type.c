/* ir/type.c: makes and interns types (LLVM, "Type System"). */
#include "ir/type.h"

#include "ir/module.h"
#include "support/config/limits.h"

/* A chain of typedefs is flat in the source, but can make a type whose spelling is deep or doubles at every step. */
enum { DEEPEST_TYPE = 2 * LIMIT_NESTING, HEAVIEST_TYPE = 1 << 24 };

static size_t members_size(const IrType *type)
{
    return ir_member_count(type) * sizeof(IrType *);
}

static bool types_are_alike(const void *object, const void *key)
{
    const IrType *a = object;
    const IrType *b = key;
    return a->kind == b->kind && a->element == b->element && a->count == b->count && a->bits == b->bits &&
           a->address_space == b->address_space && a->is_packed == b->is_packed && a->is_variadic == b->is_variadic &&
           a->name == b->name && a->suffix == b->suffix && ir_words_are_equal(a->members, b->members, members_size(a));
}

static IrType *add_type(IrModule *module, IrTypeKind kind)
{
    IrType *type = ARENA_NEW(module->arena, IrType);
    type->kind = kind;
    type->index = module->types.count;
    type->weight = 1;
    VEC_PUSH(module->arena, module->types, type);
    return type;
}

/* Adds an element or a member to the type's depth and weight. Limiting both here bounds every later walk over a
 * type. */
static void count_part(IrModule *module, IrType *type, const IrType *part)
{
    type->depth = MAX(type->depth, part->depth + 1);
    type->weight += part->weight;
    if (type->depth > DEEPEST_TYPE || type->weight > HEAVIEST_TYPE)
        REPORT(&module->context->diagnostics, NO_LOC, ir_type_too_complex, .count = DEEPEST_TYPE,
               .other_count = HEAVIEST_TYPE);
}

IrType *ir_type_like(IrModule *module, const IrType *shape)
{
    uint64_t hash = hash_mix(map_key(shape->element), shape->kind + (shape->count << 8));
    hash = hash_mix(hash, shape->bits + shape->address_space + map_key(shape->name) + 2 * map_key(shape->suffix));
    hash = ir_hash_words(hash, shape->members, members_size(shape));
    void **slot = ir_intern_slot(module->arena, &module->interned_types, hash, shape, types_are_alike);
    if (*slot)
        return *slot;

    IrType *type = *slot = add_type(module, shape->kind);
    type->is_packed = shape->is_packed;
    type->is_variadic = shape->is_variadic;
    type->bits = shape->bits;
    type->address_space = shape->address_space;
    type->count = shape->count;
    type->element = shape->element;
    type->members = arena_copy(module->arena, shape->members, members_size(shape));
    type->name = shape->name;
    type->suffix = shape->suffix;
    if (type->element)
        count_part(module, type, type->element);
    for (size_t i = 0; i < ir_member_count(type); i++)
        count_part(module, type, type->members[i]);
    return type;
}

IrType *ir_integer_type(IrModule *module, unsigned bits)
{
    switch (bits) {
    case 1: return module->i1;
    case 8: return module->i8;
    case 16: return module->i16;
    case 32: return module->i32;
    case 64: return module->i64;
    default: return ir_type_like(module, &(IrType){.kind = IR_TYPE_INTEGER, .bits = bits});
    }
}

static IrType *intern_pointer(IrModule *module, IrType *pointee, unsigned address_space)
{
    return ir_type_like(module, &(IrType){.kind = IR_TYPE_POINTER, .element = pointee, .address_space = address_space});
}

IrType *ir_pointer_type(IrModule *module, IrType *pointee, unsigned address_space)
{
    /* Nothing points to void, so its cache serves `ptr`. */
    IrType **cache = (pointee ? pointee : module->void_type)->pointers;
    if (UNLIKELY(address_space >= COUNT_OF(pointee->pointers) || pointee == module->void_type))
        return intern_pointer(module, pointee, address_space);
    if (UNLIKELY(!cache[address_space]))
        cache[address_space] = intern_pointer(module, pointee, address_space);
    return cache[address_space];
}

IrType *ir_vector_type(IrModule *module, IrType *element, uint64_t count)
{
    return ir_type_like(module, &(IrType){.kind = IR_TYPE_VECTOR, .element = element, .count = count});
}

IrType *ir_array_type(IrModule *module, IrType *element, uint64_t count)
{
    return ir_type_like(module, &(IrType){.kind = IR_TYPE_ARRAY, .element = element, .count = count});
}

IrType *ir_struct_type(IrModule *module, IrType *const *fields, size_t count, bool is_packed)
{
    IrType shape = {.kind = IR_TYPE_STRUCT, .members = (IrType **)fields, .count = count, .is_packed = is_packed};
    return ir_type_like(module, &shape);
}

IrType *ir_function_type(IrModule *module, IrType *result, IrType *const *parameters, size_t count, bool is_variadic)
{
    IrType shape = {.kind = IR_TYPE_FUNCTION, .element = result, .members = (IrType **)parameters, .count = count};
    shape.is_variadic = is_variadic;
    return ir_type_like(module, &shape);
}

IrType *ir_find_struct(const IrModule *module, const Name *name)
{
    return map_get(&module->structs_by_name, map_key(name));
}

IrType *ir_named_struct(IrModule *module, const Name *name)
{
    IrType *type = add_type(module, IR_TYPE_STRUCT);
    type->is_opaque = true;
    type->name = name;
    while (ir_find_struct(module, type->name))
        type->name = ir_suffixed_name(module, name, ".", module->next_struct_suffix++);
    *map_slot(module->arena, &module->structs_by_name, map_key(type->name)) = type;
    return type;
}

void ir_set_fields(IrModule *module, IrType *named_struct, IrType *const *fields, size_t count, bool is_packed)
{
    named_struct->members = arena_copy(module->arena, fields, count * sizeof *fields);
    named_struct->count = count;
    named_struct->is_packed = is_packed;
    named_struct->is_opaque = false;
}
