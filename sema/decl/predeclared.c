/* sema/decl/predeclared.c: declares each name of predeclared.def, and each builtin, when the source first mentions it.
 * OpenCL C has hundreds of built-in types and functions, and a kernel uses a few. Declaring only those takes the place
 * of a header that every compilation would have to parse. */
#include "sema/decl/predeclared.h"

#include <stdlib.h>

#include "sema/builtin/builtin.h"
#include "sema/decl/tag.h"
#include "sema/node.h"
#include "sema/scope.h"

#include "sema/decl/predeclared.index.h"
#include "support/config/added_features.h"

typedef enum __attribute__((packed)) Meaning {
    MEANS_BASIC,
    MEANS_POINTER_SIZED,
    MEANS_IMAGE,
    MEANS_ENUMERATION,
    MEANS_ENUMERATOR,
    MEANS_NDRANGE,
    MEANS_VA_LIST,
} Meaning;

typedef struct Row {
    char word[30];
    uint16_t since;
    uint8_t feature;
    Meaning meaning;
    uint8_t value; /* a TypeKind, an ImageShape, or an enumerator's */
    bool is_atomic, has_vectors;
} Row;

static const Row rows[] = {
#define BASIC(kind) .meaning = MEANS_BASIC, .value = TYPE_##kind
#define POINTER_SIZED(kind) .meaning = MEANS_POINTER_SIZED, .value = TYPE_##kind
#define IMAGE(shape) .meaning = MEANS_IMAGE, .value = IMAGE_##shape
#define ENUMERATION .meaning = MEANS_ENUMERATION
#define ENUMERATOR(number) .meaning = MEANS_ENUMERATOR, .value = (number)
#define NDRANGE .meaning = MEANS_NDRANGE
#define VA_LIST .meaning = MEANS_VA_LIST
#define ATOMIC .is_atomic = true,
#define ALWAYS .since = NOT_OPENCL
#define SINCE(version) .since = (version)
#define NEEDS(name) , .feature = FEATURE_##name
#define HAS_VECTORS , .has_vectors = true
#define NAME(name, meaning, gate) {.word = #name, meaning, gate},
#include "sema/decl/predeclared.def"
};

enum { NAME_IS_PREDECLARED = 1 }; /* in Name.symbol_flags */

/* Vectors have no rows of their own: float4 is the row of float, with `width` set to 4. For any other name it is 1. */
static const Row *find_row(Sema *sema, const Name *name, unsigned *width)
{
    *width = 1;
    int row = word_first_row(&NAME_index, name);
    if (row != NO_ROW)
        return &rows[row];
    size_t stem = name->length;
    while (stem > 0 && name->text[stem - 1] >= '1' && name->text[stem - 1] <= '9')
        stem--;
    if (stem == name->length || stem < strlen("int") || name->length > strlen("double16") || !sema_is_opencl(sema))
        return NULL;
    *width = 0;
    for (const char *digit = name->text + stem; *digit; digit++)
        *width = *width * 10 + (unsigned)(*digit - '0');
    if (!is_vector_width(*width))
        return NULL;
    row = word_first_row(&NAME_index, name_intern(&sema->context->names, name->text, stem));
    return row != NO_ROW && rows[row].has_vectors ? &rows[row] : NULL;
}

static bool is_available(const Sema *sema, const Row *row)
{
    return sema->language->opencl >= row->since && (!row->feature || sema_has_feature(sema, row->feature));
}

const char *sema_missing_gate(Sema *sema, ClVersion since, Feature feature)
{
    if (sema->language->opencl < since)
        return arena_format(sema->permanent, "OpenCL C %d.%d (-cl-std=CL%d.%d)", since / 100, since / 10 % 10,
                            since / 100, since / 10 % 10);
    return feature && !sema_has_feature(sema, feature) ? language_feature_macro(sema->language, feature) : NULL;
}

typedef struct Field {
    const char *name;
    const Type *type;
} Field;

static const Type *record_of(Sema *sema, const char *name, const Field *fields, size_t count)
{
    NameTable *names = &sema->context->names;
    Tag *tag = type_new_tag(&sema->types, TAG_STRUCT, name ? name_of(names, name) : NULL, NO_LOC);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(sema->permanent, tag->members,
                 (Member){.name = name_of(names, fields[i].name), .type = fields[i].type});
    sema_complete_record(sema, tag, &(Packing){0});
    return tag->type;
}

static const Type *ndrange_type(Sema *sema, const Name *name)
{
    const Type *sizes = type_array(&sema->types, sema->types.size_type, 3);
    const Field fields[] = {{"workDimension", sema_type(sema, TYPE_UINT)},
                            {"globalWorkOffset", sizes},
                            {"globalWorkSize", sizes},
                            {"localWorkSize", sizes}};
    const Type *type = record_of(sema, NULL, fields, COUNT_OF(fields));
    type->tag->typedef_name = name;
    return type;
}

/* A va_list can be passed to the C library, so its layout is the ABI's (AAPCS 8.1.4; x86-64 psABI 3.5.7). */
static const Type *make_va_list(Sema *sema)
{
    const Type *pointer = sema_pointer_to(sema, sema_type(sema, TYPE_VOID)), *offset = sema_type(sema, TYPE_UINT);
    if (sema->target->va_list_form == VA_LIST_POINTER_IN_STRUCT)
        return record_of(sema, "__va_list", &(Field){"__ap", pointer}, 1);
    if (sema->target->va_list_form == VA_LIST_POINTER)
        return pointer;
    const Field fields[] = {
        {"gp_offset", offset}, {"fp_offset", offset}, {"overflow_arg_area", pointer}, {"reg_save_area", pointer}};
    return type_array(&sema->types, record_of(sema, "__va_list_tag", fields, COUNT_OF(fields)), 1);
}

const Type *sema_va_list_type(Sema *sema)
{
    if (!sema->va_list_type)
        sema->va_list_type = make_va_list(sema);
    return sema->va_list_type;
}

static const Type *type_of_row(Sema *sema, const Row *row, Name *name, unsigned width)
{
    switch (row->meaning) {
    case MEANS_POINTER_SIZED: return row->value == TYPE_INT ? sema->types.ptrdiff_type : sema->types.size_type;
    case MEANS_IMAGE: /* a declaration settles the access */
        return type_image(&sema->types, (ImageShape)row->value, ACCESS_NONE);
    case MEANS_ENUMERATION: {
        Tag *tag = type_new_tag(&sema->types, TAG_ENUM, name, NO_LOC);
        type_complete_tag(&sema->types, tag, TYPE_UINT, 4, 4);
        if (sema->language->opencl >= CL_2_0 && !name->tag)
            name->tag = symbol_new(sema, sema->permanent, SYMBOL_TAG, name, NO_LOC, tag->type);
        return tag->type;
    }
    case MEANS_NDRANGE: return ndrange_type(sema, name);
    case MEANS_VA_LIST: return sema_va_list_type(sema);
    default: return type_vector(&sema->types, sema_type(sema, (TypeKind)row->value), width);
    }
}

static Symbol *symbol_of_row(Sema *sema, const Row *row, Name *name, unsigned width)
{
    if (row->meaning == MEANS_ENUMERATOR)
        return sema_new_enumerator(sema, name, NO_LOC, sema_type(sema, TYPE_INT), row->value);
    Symbol *symbol = symbol_new(sema, sema->permanent, SYMBOL_TYPEDEF, name, NO_LOC, NULL);
    const Type *type = type_of_row(sema, row, name, width);
    symbol->aliased = row->is_atomic ? type_qualified(&sema->types, type, QUALIFIER_ATOMIC, SPACE_NONE) : type;
    symbol->type = type_is_opaque(type) ? type : type_alias(&sema->types, symbol, symbol->aliased, 0);
    return symbol;
}

void sema_predeclare(Sema *sema, Name *name)
{
    if (name->symbol_flags & NAME_IS_PREDECLARED)
        return;
    name->symbol_flags |= NAME_IS_PREDECLARED;
    unsigned width;
    const Row *row = find_row(sema, name, &width);
    if (row) {
        name->ordinary = is_available(sema, row) ? symbol_of_row(sema, row, name, width) : NULL;
        return;
    }
    int first_row = builtin_first_row(sema, name);
    if (first_row != NO_ROW) {
        name->ordinary = symbol_new(sema, sema->permanent, SYMBOL_BUILTIN, name, NO_LOC, sema_type(sema, TYPE_VOID));
        name->ordinary->first_row = first_row;
    }
}

const Type *sema_predeclared_type(Sema *sema, const char *name)
{
    Name *interned = name_of(&sema->context->names, name);
    sema_predeclare(sema, interned);
    const Symbol *symbol = interned->ordinary;
    while (symbol && symbol->scope_depth != PREDECLARED_SCOPE)
        symbol = symbol->hidden;
    return symbol && symbol->kind == SYMBOL_TYPEDEF ? symbol->type : NULL;
}

const char *predeclared_gate(Sema *sema, const Name *name)
{
    unsigned width;
    const Row *row = sema_is_opencl(sema) ? find_row(sema, name, &width) : NULL;
    if (!row && sema_is_opencl(sema) && name_is(name, "pipe"))
        return sema_missing_gate(sema, CL_2_0, NO_FEATURE);
    return row ? sema_missing_gate(sema, row->since, row->feature) : builtin_name_gate(sema, name);
}

void predeclared_suggest(Sema *sema, Suggestion *suggestion, bool wants_type)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if ((row->meaning != MEANS_ENUMERATOR) != wants_type)
            continue;
        bool is_keyword_of_c = row->has_vectors && row->word[0] != 'u' && !row->feature;
        if (is_available(sema, row) || is_keyword_of_c)
            suggestion_consider(suggestion, row->word);
        for (unsigned width = 2; width <= 16 && row->has_vectors && is_available(sema, row); width++)
            if (is_vector_width(width))
                suggestion_consider(suggestion, arena_format(&sema->scratch, "%s%u", row->word, width));
    }
}

bool type_is_pointer_sized_name(const Type *type)
{
    for (; type->alias; type = type->alias->aliased) {
        int row = word_first_row(&NAME_index, type->alias->name);
        if (row != NO_ROW && rows[row].meaning == MEANS_POINTER_SIZED)
            return true;
    }
    return false;
}
