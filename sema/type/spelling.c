/* sema/type/spelling.c: writes a type as its user would (C17 6.7.7), with typedef names where they were used.
 * A declarator reads inside out, so each type has a part before the name and a part after it: for a pointer to an
 * array, `int (*` and `)[3]`. */
#include "sema/cxx/entity.h"

const char *basic_type_name(TypeKind kind, bool is_opencl)
{
    static const char short_names[BASIC_TYPE_COUNT][8] = {
        [TYPE_BOOL] = "bool",     [TYPE_SCHAR] = "char", [TYPE_UCHAR] = "uchar",
        [TYPE_USHORT] = "ushort", [TYPE_UINT] = "uint",  [TYPE_ULONG] = "ulong",
    };
    static const char names[BASIC_TYPE_COUNT][20] = {
        "<error>",     "void",
        "_Bool",       "char",
        "signed char", "unsigned char",
        "short",       "unsigned short",
        "int",         "unsigned int",
        "long",        "unsigned long",
        "long long",   "unsigned long long",
        "__int128",    "unsigned __int128",
        "half",        "float",
        "double",      "long double",
        "__float128",  "sampler_t",
        "event_t",     "clk_event_t",
        "queue_t",     "reserve_id_t",
    };
    return is_opencl && short_names[kind][0] ? short_names[kind] : names[kind];
}

const char *space_name(AddressSpace space)
{
    static const char names[][9] = {"", "private", "global", "constant", "local", "generic"};
    return names[space];
}

const char *access_name(Access access)
{
    static const char names[][11] = {"none", "read_only", "write_only", "read_write"};
    return names[access];
}

const char *image_name(ImageShape shape)
{
    static const char names[][25] = {
        "image1d",
        "image1d_array",
        "image1d_buffer",
        "image2d",
        "image2d_array",
        "image2d_depth",
        "image2d_array_depth",
        "image2d_msaa",
        "image2d_array_msaa",
        "image2d_msaa_depth",
        "image2d_array_msaa_depth",
        "image3d",
    };
    return names[shape];
}

/* A word is set off from a word before it, but not from punctuation. */
static void write_word(Buffer *out, const char *word)
{
    if (buffer_size(out) > 0 && !strchr(" *^&('\"\n", out->cursor[-1]))
        buffer_char(out, ' ');
    buffer_string(out, word);
}

/* Whether to write atomic_int, as OpenCL C does, and not `_Atomic int`. A type with an address space must be OpenCL
 * C's. */
static bool has_atomic_name(const Type *type)
{
    bool is_in_name = type->alias && (type->alias->type->qualifiers & QUALIFIER_ATOMIC);
    return (type->qualifiers & QUALIFIER_ATOMIC) && !is_in_name && type->space != SPACE_NONE && type_is_number(type);
}

static void write_qualifiers(Buffer *out, const Type *type)
{
    static const char words[][9] = {"const", "volatile", "restrict", "_Atomic"};
    const Type *named = type->alias ? type->alias->type : NULL;
    if (type->space != SPACE_NONE && !(named && named->space == type->space))
        write_word(out, space_name(type->space));
    unsigned implied = (named ? named->qualifiers : 0) | (has_atomic_name(type) ? QUALIFIER_ATOMIC : 0);
    for (unsigned i = 0; i < COUNT_OF(words); i++)
        if (type->qualifiers & ~implied & 1U << i)
            write_word(out, words[i]);
}

static void write_tag(Buffer *out, const Tag *tag)
{
    static const char keywords[][7] = {"struct", "union", "enum"};
    if (tag->region && tag->name) {
        write_word(out, "");
        region_write_name(out, tag->region);
        return;
    }
    if (!tag->name && tag->typedef_name) {
        write_word(out, tag->typedef_name->text);
        return;
    }
    write_word(out, keywords[tag->kind]);
    write_word(out, tag->name ? tag->name->text : "{...}");
}

static void write_specifier(Buffer *out, const Type *type)
{
    if (has_atomic_name(type)) {
        write_word(out, "atomic_");
        buffer_string(out, type->alias ? type->alias->name->text : basic_type_name(type->kind, true));
    } else if (type->alias) {
        write_word(out, type->alias->name->text);
    } else if (type->tag) {
        write_tag(out, type->tag);
    } else if (type->kind == TYPE_VECTOR && type->is_gnu_vector) {
        write_word(out, basic_type_name(type->base->kind, false));
        buffer_format(out, " __attribute__((vector_size(%u)))", (unsigned)type->size);
    } else if (type->kind == TYPE_VECTOR) {
        write_word(out, basic_type_name(type->base->kind, true));
        buffer_unsigned(out, type->width);
    } else if (type->kind == TYPE_COMPLEX) {
        write_word(out, "_Complex");
        write_word(out, basic_type_name(type->base->kind, false));
    } else if (type->kind == TYPE_IMAGE) {
        write_word(out, access_name(type->access));
        write_word(out, image_name(type->shape));
        buffer_string(out, "_t");
    } else if (type->kind == TYPE_PIPE) {
        write_word(out, access_name(type->access));
        write_word(out, "pipe");
        type_write(out, type->base);
    } else {
        write_word(out, basic_type_name(type->kind, type->is_bool_keyword));
    }
}

static bool is_written_with_prefix(const Type *type)
{
    return !type->alias && (type->kind == TYPE_POINTER || type->kind == TYPE_BLOCK || type->kind == TYPE_REFERENCE);
}

static bool is_written_with_suffix(const Type *type)
{
    return !type->alias && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION);
}

static void write_before_name(Buffer *out, const Type *type)
{
    if (is_written_with_suffix(type)) {
        write_before_name(out, type->base);
    } else if (is_written_with_prefix(type)) {
        write_before_name(out, type->base);
        if (is_written_with_suffix(type->base))
            write_word(out, "(");
        write_word(out, type->kind == TYPE_POINTER ? "*" : type->kind == TYPE_BLOCK ? "^" : "&");
        write_qualifiers(out, type);
    } else {
        write_qualifiers(out, type);
        write_specifier(out, type);
    }
}

static void write_parameters(Buffer *out, const Type *function)
{
    buffer_char(out, '(');
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        buffer_string(out, i ? ", " : "");
        type_write(out, function->parameters[i]);
    }
    if (function->is_variadic)
        buffer_string(out, function->parameter_count ? ", ..." : "...");
    else if (function->has_prototype && function->parameter_count == 0)
        buffer_string(out, "void");
    buffer_char(out, ')');
    if (function->has_other_pcs)
        buffer_string(out, " __attribute__((pcs))");
}

static void write_after_name(Buffer *out, const Type *type)
{
    for (; is_written_with_prefix(type) || is_written_with_suffix(type); type = type->base) {
        if (type->kind == TYPE_FUNCTION)
            write_parameters(out, type);
        else if (type->kind != TYPE_ARRAY)
            buffer_string(out, is_written_with_suffix(type->base) ? ")" : "");
        else if (type->array_kind == ARRAY_FIXED)
            buffer_format(out, "[%llu]", (unsigned long long)type->length);
        else
            buffer_string(out, type->array_kind == ARRAY_VARIABLE ? "[*]" : "[]");
    }
}

void type_write_declaration(Buffer *out, const Type *type, const char *name)
{
    write_before_name(out, type);
    if (name)
        write_word(out, name);
    else if (type->kind == TYPE_FUNCTION && !type->alias)
        write_word(out, "");
    write_after_name(out, type);
}

void type_write(Buffer *out, const Type *type)
{
    type_write_declaration(out, type, NULL);
}
