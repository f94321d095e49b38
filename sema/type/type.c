/* sema/type/type.c: makes and interns types, and gives them their sizes on the target. */
#include "sema/type/type.h"

#include "sema/symbol.h"
#include "support/hash.h"

static Type *new_type(Types *types, const Type *model)
{
    Type *type = arena_copy(types->arena, model, sizeof *model);
    type->plain = type->canonical = type->unqualified = type;
    type->pointer = type->requalified = type->next_variant = type->next_interned = NULL;
    type->id = ++types->count;
    /* `const struct s` can be made before the struct has a size. The tag lists such copies, so that type_complete_tag()
     * can fill them all in. */
    if (type->tag && !type->tag->is_complete) {
        type->next_variant = type->tag->variants;
        type->tag->variants = type;
    }
    return type;
}

static uint64_t hash_type(const Type *type)
{
    TypeKind kind = type->tag ? TYPE_STRUCT : type->kind; /* an enumeration learns its kind late */
    uint64_t small = kind | type->qualifiers << 8 | type->space << 16 | (uint64_t)type->width << 24;
    uint64_t hash = hash_mix(small << 32, map_key(type->base));
    hash = hash_mix(hash, type->alias ? map_key(type->alias) : map_key(type->tag));
    if (type->kind != TYPE_FUNCTION)
        return hash_mix(hash, type->length) | 1;
    for (uint32_t i = 0; i < type->parameter_count; i++)
        hash = hash_mix(hash, map_key(type->parameters[i]));
    return hash | 1;
}

static bool same_parameters(const Type *a, const Type *b)
{
    if (a->parameter_count != b->parameter_count || a->has_prototype != b->has_prototype ||
        a->is_variadic != b->is_variadic || a->has_other_pcs != b->has_other_pcs)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->parameters[i] != b->parameters[i])
            return false;
    return true;
}

/* The parts of a type are interned already, so comparing their pointers is enough, and nothing recurses. */
static bool same_structure(const Type *a, const Type *b)
{
    return a->kind == b->kind && a->qualifiers == b->qualifiers && a->space == b->space && a->base == b->base &&
           a->alias == b->alias && a->tag == b->tag && a->width == b->width && a->is_gnu_vector == b->is_gnu_vector &&
           a->array_kind == b->array_kind && a->shape == b->shape && a->access == b->access &&
           (a->kind == TYPE_FUNCTION ? same_parameters(a, b) : a->length == b->length);
}

/* The one type like `model`. If it is new, the caller links it to its plain, canonical and unqualified forms. */
static Type *intern(Types *types, const Type *model, bool *is_new)
{
    void **slot = map_slot(types->arena, &types->interned, hash_type(model));
    *is_new = false;
    for (Type *type = *slot; type; type = type->next_interned)
        if (same_structure(type, model))
            return type;
    Type *type = new_type(types, model);
    type->next_interned = *slot;
    *slot = type;
    *is_new = true;
    return type;
}

static uint64_t basic_size(const Options *options, TypeKind kind)
{
    bool is_opencl = options->language.opencl != NOT_OPENCL;
    switch (kind) {
    case TYPE_ERROR:
    case TYPE_VOID: return 0;
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_SCHAR:
    case TYPE_UCHAR: return 1;
    case TYPE_SHORT:
    case TYPE_USHORT:
    case TYPE_HALF: return 2;
    case TYPE_INT:
    case TYPE_UINT:
    case TYPE_FLOAT: return 4;
    case TYPE_LONG:
    case TYPE_ULONG: return is_opencl ? 8 : options->target.long_size;
    case TYPE_LLONG:
    case TYPE_ULLONG: return is_opencl ? 16 : 8; /* OpenCL C, "Reserved Data Types" */
    case TYPE_DOUBLE: return 8;
    case TYPE_LONG_DOUBLE: return options->target.long_double_size;
    case TYPE_INT128:
    case TYPE_UINT128:
    case TYPE_FLOAT128: return 16;
    default: return options->target.pointer_size;
    }
}

static bool basic_is_signed(const Options *options, TypeKind kind)
{
    if (kind == TYPE_CHAR)
        return options->language.opencl != NOT_OPENCL || options->target.char_is_signed;
    return kind == TYPE_SCHAR || kind == TYPE_SHORT || kind == TYPE_INT || kind == TYPE_LONG || kind == TYPE_LLONG ||
           kind == TYPE_INT128;
}

void types_init(Types *types, Arena *arena, const Options *options)
{
    *types = (Types){.arena = arena, .options = options};
    for (int i = 0; i < BASIC_TYPE_COUNT; i++) {
        TypeKind kind = (TypeKind)i;
        uint64_t size = basic_size(options, kind);
        Type model = {.kind = kind, .width = 1, .size = size, .align = (uint32_t)MAX(size, 1)};
        model.is_signed = basic_is_signed(options, kind);
        model.is_bool_keyword = kind == TYPE_BOOL && (options->language.opencl || options->language.is_cplusplus);
        types->basic[kind] = new_type(types, &model);
    }
    types->size_type = type_integer_of_size(types, options->target.pointer_size, false);
    types->ptrdiff_type = type_integer_of_size(types, options->target.pointer_size, true);
    types->wchar_type = type_integer_of_size(types, 4, options->target.wchar_is_signed);
}

const Type *type_integer_of_size(const Types *types, uint64_t size, bool is_signed)
{
    if (size == 1 && is_signed)
        return types->basic[types->basic[TYPE_CHAR]->is_signed ? TYPE_CHAR : TYPE_SCHAR];
    if (size == 16) /* OpenCL C's long long is as large, but is reserved */
        return types->basic[is_signed ? TYPE_INT128 : TYPE_UINT128];
    static const TypeKind kinds[] = {TYPE_SCHAR, TYPE_SHORT, TYPE_INT, TYPE_LONG, TYPE_LLONG};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (types->basic[kinds[i]]->size == size)
            return types->basic[is_signed ? kinds[i] : kind_unsigned(kinds[i])];
    return types->basic[TYPE_ERROR];
}

const Type *type_unsigned(const Types *types, const Type *integer)
{
    if (integer->kind == TYPE_CHAR)
        return types->basic[TYPE_UCHAR];
    return types->basic[integer->is_signed ? kind_unsigned(integer->kind) : integer->kind];
}

/* A pointer, array, vector or the like, shaped as `model` says, of `base`. It has no typedef name of its own. */
static const Type *derive(Types *types, const Type *model, const Type *base)
{
    if (type_is_error(base))
        return base;
    Type wanted = *model;
    wanted.base = base;
    wanted.alias = NULL;
    wanted.is_variably_modified = base->is_variably_modified || model->array_kind == ARRAY_VARIABLE;
    /* A walk over a type stops at a pointer to a struct, or it would never end for a linked list. */
    wanted.depth = model->kind == TYPE_POINTER && base->tag ? 1 : base->depth + 1;
    if (model->kind == TYPE_ARRAY) {
        wanted.qualifiers = base->qualifiers;
        wanted.space = base->space;
        wanted.align = base->align;
        wanted.size = model->array_kind == ARRAY_FIXED ? base->size * model->length : 0;
    }
    bool is_new;
    Type *type = intern(types, &wanted, &is_new);
    if (!is_new)
        return type;
    if (base->canonical != base)
        type->plain = type->canonical = derive(types, model, base->canonical);
    if (model->kind == TYPE_ARRAY && base->unqualified != base) {
        type->unqualified = derive(types, model, base->unqualified);
        type->plain = type->unqualified->plain;
    }
    return type;
}

/* As in GCC, an atomic type is aligned to its size if the machine can exchange that much at once. */
static uint32_t atomic_align(const Types *types, const Type *type)
{
    bool is_lock_free = is_power_of_two(type->size) && type->size <= 2 * (uint64_t)types->options->target.pointer_size;
    return is_lock_free ? MAX(type->align, (uint32_t)type->size) : type->align;
}

/* To qualify an array is to qualify its elements (C17 6.7.3p10), as after `typedef int A[3]; const A a;`. The array
 * keeps its typedef name, and that name's alignment, unless the name itself brings qualifiers. */
static const Type *requalified_array(Types *types, const Type *array, unsigned qualifiers, AddressSpace space)
{
    const Type *bare = derive(types, array, type_requalified(types, array->base, qualifiers, space));
    const Type *named = array->unqualified;
    if (!named->alias)
        return bare;
    if (!qualifiers && space == SPACE_NONE)
        return named;
    Type wanted = *bare;
    wanted.alias = named->alias;
    wanted.align = named->align;
    bool is_new;
    Type *result = intern(types, &wanted, &is_new);
    result->plain = bare->plain;
    result->canonical = bare->canonical;
    result->unqualified = named;
    return result;
}

static bool is_qualified_by(const Type *type, unsigned qualifiers, AddressSpace space)
{
    return type->qualifiers == qualifiers && type->space == space;
}

static const Type *requalified(Types *types, const Type *type, unsigned qualifiers, AddressSpace space)
{
    if (type_is_error(type) || type->kind == TYPE_FUNCTION)
        return type;
    if (type->kind == TYPE_ARRAY)
        return requalified_array(types, type, qualifiers, space);

    /* For the sake of messages, the result keeps the typedef name, unless that would bring back a qualifier that is
     * being removed. */
    const Type *source = type->unqualified;
    const Type *named = type->alias ? type->alias->type : NULL;
    if (named && !(named->qualifiers & ~qualifiers) && (named->space == SPACE_NONE || named->space == space))
        source = named;
    if (is_qualified_by(source, qualifiers, space))
        return source;

    Type wanted = *source;
    wanted.qualifiers = (uint8_t)qualifiers;
    wanted.space = space;
    if (qualifiers & QUALIFIER_ATOMIC)
        wanted.align = atomic_align(types, source);
    bool is_new;
    Type *result = intern(types, &wanted, &is_new);
    if (is_new) {
        result->plain = source->plain;
        result->unqualified = source->unqualified;
        if (source != source->plain)
            result->canonical = type_requalified(types, source->plain, qualifiers, space);
    }
    return result;
}

/* Each type remembers its last answer, since the same one is usually asked for again and again. */
const Type *type_requalified(Types *types, const Type *type, unsigned qualifiers, AddressSpace space)
{
    if (is_qualified_by(type, qualifiers, space))
        return type;
    if (!type->requalified || !is_qualified_by(type->requalified, qualifiers, space))
        ((Type *)type)->requalified = requalified(types, type, qualifiers, space);
    return type->requalified;
}

const Type *type_qualified(Types *types, const Type *type, unsigned qualifiers, AddressSpace space)
{
    return type_requalified(types, type, type->qualifiers | qualifiers, space == SPACE_NONE ? type->space : space);
}

static const Type *pointer_sized(Types *types, TypeKind kind, const Type *base, Access access)
{
    uint8_t size = types->options->target.pointer_size;
    return derive(types, &(Type){.kind = kind, .width = 1, .size = size, .align = size, .access = access}, base);
}

const Type *type_pointer(Types *types, const Type *pointee)
{
    if (!pointee->pointer)
        ((Type *)pointee)->pointer = pointer_sized(types, TYPE_POINTER, pointee, ACCESS_NONE);
    return pointee->pointer;
}

const Type *type_reference(Types *types, const Type *referee)
{
    return pointer_sized(types, TYPE_REFERENCE, referee, ACCESS_NONE);
}

const Type *type_block(Types *types, const Type *function)
{
    return pointer_sized(types, TYPE_BLOCK, function, ACCESS_NONE);
}

const Type *type_pipe(Types *types, const Type *packet, Access access)
{
    return pointer_sized(types, TYPE_PIPE, packet, access);
}

const Type *type_complex(Types *types, const Type *part)
{
    return derive(types, &(Type){.kind = TYPE_COMPLEX, .width = 1, .size = 2 * part->size, .align = part->align},
                  part->plain);
}

static const Type *vector_of(Types *types, const Type *element, unsigned width, bool is_gnu)
{
    Type model = {.kind = TYPE_VECTOR, .width = (uint8_t)width, .is_gnu_vector = is_gnu};
    model.is_signed = element->is_signed;
    /* The size is a power of two, so a float3 is as large as a float4 (OpenCL C, "Alignment of Types"). */
    for (model.size = MAX(element->size, 1); model.size < element->size * width;)
        model.size *= 2;
    uint8_t limit = types->options->target.largest_vector_alignment;
    model.align =
        (uint32_t)(limit && types->options->language.opencl == NOT_OPENCL ? MIN(model.size, limit) : model.size);
    return derive(types, &model, types->basic[element->kind]);
}

const Type *type_vector(Types *types, const Type *element, unsigned width)
{
    return width == 1 ? element : vector_of(types, element, width, false);
}

const Type *type_gnu_vector(Types *types, const Type *element, unsigned width)
{
    return vector_of(types, element, width, true);
}

const Type *type_with_element(Types *types, const Type *shape, const Type *element)
{
    return shape->kind == TYPE_VECTOR ? vector_of(types, element, shape->width, shape->is_gnu_vector) : element;
}

const Type *type_array(Types *types, const Type *element, uint64_t length)
{
    return derive(types, &(Type){.kind = TYPE_ARRAY, .width = 1, .length = length}, element);
}

const Type *type_unsized_array(Types *types, const Type *element)
{
    return derive(types, &(Type){.kind = TYPE_ARRAY, .width = 1, .array_kind = ARRAY_UNSIZED}, element);
}

const Type *type_variable_array(Types *types, const Type *element, Symbol *length_variable)
{
    Type model = {.kind = TYPE_ARRAY, .width = 1, .array_kind = ARRAY_VARIABLE, .length_variable = length_variable};
    return derive(types, &model, element);
}

/* A new type needs its own copy of the parameters, and a twin without typedef names as its canonical form. */
static const Type *intern_function(Types *types, const Type *model)
{
    bool is_new;
    Type *type = intern(types, model, &is_new);
    if (!is_new)
        return type;
    size_t size = model->parameter_count * sizeof(const Type *);
    type->parameters = size ? arena_copy(types->arena, model->parameters, size) : NULL;
    type->depth = model->base->depth + 1;
    bool is_canonical = model->base == model->base->canonical;
    for (uint32_t i = 0; i < model->parameter_count; i++) {
        is_canonical &= model->parameters[i] == model->parameters[i]->canonical;
        type->depth = MAX(type->depth, model->parameters[i]->depth + 1);
    }
    if (is_canonical)
        return type;

    const Type **parameters = arena_alloc(types->arena, size);
    for (uint32_t i = 0; i < model->parameter_count; i++)
        parameters[i] = model->parameters[i]->canonical;
    Type canonical = *model;
    canonical.base = model->base->canonical;
    canonical.parameters = parameters;
    type->plain = type->canonical = intern_function(types, &canonical);
    return type;
}

const Type *type_function(Types *types, const Type *result, const Type *const *parameters, uint32_t count,
                          bool is_variadic)
{
    Type model = {.kind = TYPE_FUNCTION, .width = 1, .align = 1, .base = result, .has_prototype = true};
    model.parameters = parameters;
    model.parameter_count = count;
    model.is_variadic = is_variadic;
    return intern_function(types, &model);
}

const Type *type_unprototyped_function(Types *types, const Type *result)
{
    return intern_function(types, &(Type){.kind = TYPE_FUNCTION, .width = 1, .align = 1, .base = result});
}

const Type *type_with_other_pcs(Types *types, const Type *function)
{
    Type model = {.kind = TYPE_FUNCTION, .width = 1, .align = 1, .base = function->base, .has_other_pcs = true};
    model.has_prototype = function->has_prototype;
    model.parameters = function->parameters;
    model.parameter_count = function->parameter_count;
    return intern_function(types, &model);
}

const Type *type_image(Types *types, ImageShape shape, Access access)
{
    uint8_t size = types->options->target.pointer_size;
    Type model = {.kind = TYPE_IMAGE, .width = 1, .size = size, .align = size, .shape = shape, .access = access};
    bool is_new;
    return intern(types, &model, &is_new);
}

const Type *type_alias(Types *types, const Symbol *alias, const Type *type, uint32_t align)
{
    if (type_is_error(type))
        return type;
    Type *named = new_type(types, type);
    named->alias = alias;
    named->plain = type->plain;
    named->canonical = type->canonical;
    if (type->unqualified != type)
        named->unqualified = type->unqualified;
    if (align)
        named->align = align;
    return named;
}

/* Tags are not interned: two structs with the same members are still different types (C17 6.7.2.3p5). */
Tag *type_new_tag(Types *types, TagKind kind, const Name *name, Loc loc)
{
    Tag *tag = ARENA_NEW(types->arena, Tag);
    *tag = (Tag){.kind = kind, .name = name, .loc = loc};
    TypeKind type_kind = kind == TAG_STRUCT ? TYPE_STRUCT : kind == TAG_UNION ? TYPE_UNION : TYPE_UINT;
    tag->type = new_type(types, &(Type){.kind = type_kind, .width = 1, .align = 1, .tag = tag});
    return tag;
}

void type_complete_tag(Types *types, Tag *tag, TypeKind kind, uint64_t size, uint32_t align)
{
    for (Type *type = tag->variants; type; type = type->next_variant) {
        type->kind = kind;
        type->is_signed = basic_is_signed(types->options, kind);
        type->size = size;
        type->align = MAX(type->align, align);
        type->depth = tag->depth + 1;
        if (type->qualifiers & QUALIFIER_ATOMIC)
            type->align = atomic_align(types, type);
    }
    tag->is_complete = true;
}
