/* sema/builtin/pattern.c: gives each term of vocabulary.def its meaning. */
#include "sema/builtin/pattern.h"

#include "sema/builtin/additions.h"

/* The terms that are one type, or one space, whatever the call. */
static const struct {
    TypeKind kind;
    uint8_t width;
    ImageShape shape;
    AddressSpace space;
} fixed[TERM_COUNT] = {
#define LANES(word, type, count) [TERM_##word] = {.kind = (type), .width = (count)},
#define NUMBER(word, type)                                                                                             \
    LANES(word, type, 1)                                                                                               \
    LANES(word##2, type, 2)                                                                                            \
    LANES(word##3, type, 3) LANES(word##4, type, 4) LANES(word##8, type, 8) LANES(word##16, type, 16)
#define BASIC(word, type, notation) [TERM_##word] = {.kind = (type), .width = 1},
#define IMAGE(word, image) [TERM_##word] = {.kind = TYPE_IMAGE, .shape = (image)},
#define SPACE(word, value) [TERM_##word] = {.space = (value)},
#include "sema/builtin/vocabulary.def"
};

TypeKind term_kind(Term term)
{
    return fixed[term].kind;
}

bool term_is_element(Term term)
{
    TypeKind kind = fixed[term].kind;
    return kind == TYPE_IMAGE || (type_is_number(&(Type){.kind = kind}) && fixed[term].width == 1);
}

unsigned pattern_spaces(const Sema *sema, const Term *pattern)
{
    enum {
        GENERIC = 1 << SPACE_GENERIC,
        CONSTANT = 1 << SPACE_CONSTANT,
        SHARED = 1 << SPACE_GLOBAL | 1 << SPACE_LOCAL,
        PRIVATE = 1 << SPACE_PRIVATE,
        NAMED = SHARED | PRIVATE,
    };
    if (pattern[0] != TERM_pointer_to || !sema_is_opencl(sema))
        return 0;
    bool has_generic = sema_has_feature(sema, FEATURE_generic_address_space);
    switch (pattern[1]) {
    case TERM_default_space: return has_generic ? GENERIC : PRIVATE;
    case TERM_shared_space: return SHARED;
    case TERM_shared_or_generic: return has_generic ? SHARED | GENERIC : SHARED;
    case TERM_atomic_space: return has_generic ? GENERIC : SHARED;
    case TERM_writable_space: return has_generic ? GENERIC : NAMED;
    case TERM_readable_space: return (has_generic ? GENERIC : NAMED) | CONSTANT;
    default: return 1U << fixed[pattern[1]].space;
    }
}

static const Type *pointer_into(Sema *sema, AddressSpace space, const Type *pointee)
{
    return sema_pointer_to(sema, sema_is_opencl(sema) ? type_qualified(&sema->types, pointee, 0, space) : pointee);
}

/* A reference that names no space is like a pointer that names none: generic, if there is such a space. */
static const Type *reference_into(Sema *sema, AddressSpace space, const Type *referee)
{
    if (space != SPACE_NONE || sema_has_feature(sema, FEATURE_generic_address_space))
        referee = pointer_into(sema, space, referee)->base;
    return type_reference(&sema->types, referee);
}

static const Type *or_error(const Sema *sema, const Type *type)
{
    return type ? type : sema_error_type(sema);
}

/* Some targets make va_list an array, which as a parameter is a pointer already. */
static const Type *va_list_parameter(Sema *sema, bool is_address)
{
    const Type *list = sema_va_list_type(sema);
    if (list->kind == TYPE_ARRAY)
        return sema_pointer_to(sema, list->base);
    return is_address ? sema_pointer_to(sema, list) : list;
}

static const Type *block_parameter(Sema *sema, const Type *argument, bool takes_local_memory)
{
    if (argument && argument->kind == TYPE_BLOCK)
        return argument;
    const Type *nothing = sema_type(sema, TYPE_VOID);
    const Type *memory = pointer_into(sema, SPACE_LOCAL, nothing);
    return type_block(&sema->types, type_function(&sema->types, nothing, &memory, takes_local_memory, false));
}

/* In OpenCL C a type goes by its predeclared name, so that messages say `uint` and `size_t`. */
static const Type *under_name(Sema *sema, const char *name, const Type *type)
{
    const Type *named = sema_is_opencl(sema) ? sema_predeclared_type(sema, name) : NULL;
    return named ? named : or_error(sema, type);
}

static const Type *fixed_type(Sema *sema, Term term)
{
    Types *types = &sema->types;
    TypeKind kind = fixed[term].kind;
    switch (term) {
    case TERM_bool: return sema_type(sema, TYPE_BOOL);
    case TERM_uchar:
    case TERM_ushort:
    case TERM_uint:
    case TERM_ulong: return under_name(sema, term_word(term), sema_type(sema, kind));
    case TERM_size_t:
    case TERM_uintptr_t: return under_name(sema, term_word(term), types->size_type);
    case TERM_ptrdiff_t:
    case TERM_intptr_t: return under_name(sema, term_word(term), types->ptrdiff_type);
    case TERM_uint64_t: return lanes_of(sema, type_integer_of_size(types, 8, false), 1);
    case TERM_va_list:
    case TERM_va_list_address: return va_list_parameter(sema, term == TERM_va_list_address);
    default: break;
    }
    if (kind == TYPE_IMAGE)
        return type_image(types, fixed[term].shape, ACCESS_READ);
    return kind ? type_vector(types, sema_type(sema, kind), fixed[term].width)
                : under_name(sema, term_word(term), NULL);
}

/* Of a term without operands. One that depends on no variable is worked out once for each translation unit. */
static const Type *leaf_type(Sema *sema, Term term, const Substitution *substitution)
{
    switch (term) {
    case TERM_gentype: return or_error(sema, substitution->gentype);
    case TERM_othertype: return or_error(sema, substitution->othertype);
    case TERM_any: return substitution->argument ? substitution->argument : sema_type(sema, TYPE_INT);
    case TERM_plain_block:
    case TERM_local_block: return block_parameter(sema, substitution->argument, term == TERM_local_block);
    case TERM_string:
        return pointer_into(sema, substitution->space,
                            type_qualified(&sema->types, sema_type(sema, TYPE_CHAR), QUALIFIER_CONST, SPACE_NONE));
    default: break;
    }
    if (UNLIKELY(term_is_opaque_type(term)))
        return or_error(sema, opaque_type_of(sema_builtins(sema)->additions, term)->type);
    const Type **known = &sema_builtins(sema)->fixed_types[term];
    return *known ? *known : (*known = fixed_type(sema, term));
}

const Type *lanes_of(Sema *sema, const Type *element, unsigned width)
{
    static const Term named[] = {
        [TYPE_UCHAR] = TERM_uchar, [TYPE_USHORT] = TERM_ushort, [TYPE_UINT] = TERM_uint, [TYPE_ULONG] = TERM_ulong};
    if (!type_is_number(element))
        return sema_error_type(sema);
    if (width > 1)
        return type_vector(&sema->types, element->plain, width);
    bool has_name = !element->tag && element->kind < COUNT_OF(named) && named[element->kind];
    return has_name ? leaf_type(sema, named[element->kind], &(Substitution){0}) : element->plain;
}

/* Integers in as many lanes as `type` has, each `size_factor` times as large as its element. */
static const Type *integers_like(Sema *sema, const Type *type, uint64_t size_factor, bool is_signed)
{
    const Type *element = type_element(type);
    uint64_t size = element->size * size_factor;
    if (!type_is_number(element) || size > 8)
        return sema_error_type(sema);
    return lanes_of(sema, type_integer_of_size(&sema->types, size, is_signed), type->width);
}

/* OpenCL C, "Image Read and Write Functions". An array's coordinate has a lane for the layer; three lanes are four. */
static const Type *image_operand(Sema *sema, Term term, const Type *image, const Type *element)
{
    static const struct {
        uint8_t coordinate, gradient, texel;
    } lanes[] = {
        [IMAGE_1D] = {1, 1, 4},
        [IMAGE_1D_ARRAY] = {2, 1, 4},
        [IMAGE_1D_BUFFER] = {1, 1, 4},
        [IMAGE_2D] = {2, 2, 4},
        [IMAGE_2D_ARRAY] = {4, 2, 4},
        [IMAGE_2D_DEPTH] = {2, 2, 1},
        [IMAGE_2D_ARRAY_DEPTH] = {4, 2, 1},
        [IMAGE_2D_MSAA] = {2, 2, 4},
        [IMAGE_2D_ARRAY_MSAA] = {4, 2, 4},
        [IMAGE_2D_MSAA_DEPTH] = {2, 2, 1},
        [IMAGE_2D_ARRAY_MSAA_DEPTH] = {4, 2, 1},
        [IMAGE_3D] = {4, 4, 4},
    };
    if (image->kind != TYPE_IMAGE)
        return sema_error_type(sema);
    if (term == TERM_coordinate_of)
        return lanes_of(sema, element, lanes[image->shape].coordinate);
    return lanes_of(sema, element, term == TERM_texel_of ? lanes[image->shape].texel : lanes[image->shape].gradient);
}

static const Type *apply_unary(Sema *sema, Term term, const Type *type, AddressSpace space)
{
    Types *types = &sema->types;
    switch (term) {
    case TERM_const_of: return type_qualified(types, type, QUALIFIER_CONST, SPACE_NONE);
    case TERM_volatile_of: return type_qualified(types, type, QUALIFIER_VOLATILE, SPACE_NONE);
    case TERM_atomic_of: return type_qualified(types, type, QUALIFIER_ATOMIC, SPACE_NONE);
    case TERM_reference_to: return reference_into(sema, SPACE_NONE, type);
    case TERM_pointer: return pointer_into(sema, space, type);
    case TERM_read_pipe_of: return type_pipe(types, type, ACCESS_READ);
    case TERM_write_pipe_of: return type_pipe(types, type, ACCESS_WRITE);
    case TERM_complex_of: return type_is_real(type) ? type_complex(types, type->plain) : sema_error_type(sema);
    case TERM_element_of: return type->kind == TYPE_VECTOR ? lanes_of(sema, type->base, 1) : type;
    case TERM_signed_of: return integers_like(sema, type, 1, true);
    case TERM_unsigned_of: return integers_like(sema, type, 1, false);
    case TERM_wider_of: return integers_like(sema, type, 2, type->is_signed);
    case TERM_truth_of: return type->width > 1 ? integers_like(sema, type, 1, true) : sema_type(sema, TYPE_INT);
    case TERM_operand_of: return type->kind == TYPE_POINTER ? types->ptrdiff_type : type;
    default: return image_operand(sema, term, type, sema_type(sema, TYPE_FLOAT));
    }
}

const Type *pattern_type(Sema *sema, const Term *pattern, const Substitution *substitution)
{
    Term term = *pattern;
    if (term == TERM_pointer_to || term == TERM_reference_into) {
        const Type *pointee = pattern_type(sema, pattern + 2, substitution);
        AddressSpace named = fixed[pattern[1]].space;
        if (type_is_error(pointee))
            return pointee;
        return (term == TERM_pointer_to ? pointer_into : reference_into)(sema, named ? named : substitution->space,
                                                                         pointee);
    }
    unsigned operand_count = term_operand_count(term);
    if (operand_count == 0)
        return leaf_type(sema, term, substitution);

    const Type *first = pattern_type(sema, pattern + 1, substitution);
    if (type_is_error(first))
        return first;
    if (operand_count == 1)
        return apply_unary(sema, term, first, substitution->space);
    const Type *element = pattern_type(sema, pattern_end(pattern + 1), substitution);
    return term == TERM_shaped_like ? lanes_of(sema, element, first->width) : image_operand(sema, term, first, element);
}
