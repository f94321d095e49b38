/* codegen/debug/type.c: types, for a debugger (DWARF 4, chapter 5, in LLVM's metadata). A struct gets its members
 * only at the end of the unit, so it can point to itself, and no chain of structs makes this recurse. Other types do
 * recurse, and NOINLINE keeps the arrays of fields out of those frames. */
#include "codegen/debug/info.h"

static IrField size_field(Codegen *gen, uint64_t bytes)
{
    return number_field(gen, "size", (int64_t)(bytes * 8));
}

static const char *encoding_of(const Type *type)
{
    if (type->kind == TYPE_BOOL || type->kind == TYPE_COMPLEX)
        return type->kind == TYPE_BOOL ? "DW_ATE_boolean" : "DW_ATE_complex_float";
    if (type_is_real(type))
        return "DW_ATE_float";
    if (type->size == 1)
        return type->is_signed ? "DW_ATE_signed_char" : "DW_ATE_unsigned_char";
    return type->is_signed ? "DW_ATE_signed" : "DW_ATE_unsigned";
}

/* A handle of OpenCL C shows as a number. */
static NOINLINE IrValue *describe_basic(Codegen *gen, const Type *type)
{
    type_write(&gen->text, type);
    const Name *name = take_name(gen);
    return DEBUG_NODE(gen, "DIBasicType", false, name_field(gen, name), size_field(gen, type->size),
                      word_field(gen, "encoding", encoding_of(type)));
}

static NOINLINE IrValue *derived(Codegen *gen, const char *tag, const Name *name, IrValue *base, uint64_t size)
{
    return DEBUG_NODE(gen, "DIDerivedType", false, word_field(gen, "tag", tag), name_field(gen, name),
                      node_field(gen, "baseType", base), size_field(gen, size));
}

static NOINLINE IrValue *describe_sequence(Codegen *gen, const Type *type, IrValue *element)
{
    bool is_vector = type->kind == TYPE_VECTOR;
    int64_t count = is_vector ? type->width : type->array_kind == ARRAY_FIXED ? (int64_t)type->length : -1;
    IrValue *range = DEBUG_NODE(gen, "DISubrange", false, number_field(gen, "count", count));
    return DEBUG_NODE(gen, "DICompositeType", false, word_field(gen, "tag", "DW_TAG_array_type"),
                      node_field(gen, "baseType", element), size_field(gen, type->size),
                      word_field(gen, "flags", is_vector ? "DIFlagVector" : NO_FLAGS),
                      node_field(gen, "elements", ir_tuple(gen->module, &range, 1)));
}

static NOINLINE IrValue *describe_function(Codegen *gen, const Type *type)
{
    size_t count = 1 + type->parameter_count + type->is_variadic; /* a last NULL stands for the ellipsis */
    IrValue **types = ARENA_ARRAY(&gen->scratch, IrValue *, count);
    types[0] = debug_type(gen, type->base);
    for (uint32_t i = 0; i < type->parameter_count; i++)
        types[i + 1] = debug_type(gen, type->parameters[i]);
    return DEBUG_NODE(gen, "DISubroutineType", false, node_field(gen, "types", ir_tuple(gen->module, types, count)));
}

static NOINLINE IrValue *describe_tag(Codegen *gen, const Tag *tag)
{
    static const char tags[][24] = {[TAG_STRUCT] = "DW_TAG_structure_type",
                                    [TAG_UNION] = "DW_TAG_union_type",
                                    [TAG_ENUM] = "DW_TAG_enumeration_type"};
    VEC_PUSH(gen->arena, gen->debug->pending_tags, tag);
    return DEBUG_NODE(gen, "DICompositeType", true, word_field(gen, "tag", tags[tag->kind]), name_field(gen, tag->name),
                      size_field(gen, 0), word_field(gen, "flags", "DIFlagFwdDecl"), node_field(gen, "elements", NULL));
}

static IrValue *describe_unqualified(Codegen *gen, const Type *type)
{
    if (type->tag)
        return type == type->tag->type ? describe_tag(gen, type->tag) : debug_type(gen, type->tag->type);
    switch (type->kind) {
    case TYPE_VOID: return NULL;
    case TYPE_POINTER: return derived(gen, "DW_TAG_pointer_type", NULL, debug_type(gen, type->base), type->size);
    case TYPE_REFERENCE: return derived(gen, "DW_TAG_reference_type", NULL, debug_type(gen, type->base), type->size);
    case TYPE_ARRAY:
    case TYPE_VECTOR: return describe_sequence(gen, type, debug_type(gen, type->base));
    case TYPE_FUNCTION: return describe_function(gen, type);
    default: return describe_basic(gen, type->plain);
    }
}

/* A typedef name is described as naming the underlying type directly, even if it was declared through other
 * typedefs. */
static IrValue *describe(Codegen *gen, const Type *type)
{
    IrValue *node = describe_unqualified(gen, type);
    if (type->alias && type->kind != TYPE_FUNCTION)
        node = derived(gen, "DW_TAG_typedef", type->alias->name, node, 0);
    if (type->kind != TYPE_ARRAY && type->qualifiers & QUALIFIER_VOLATILE)
        node = derived(gen, "DW_TAG_volatile_type", NULL, node, 0);
    if (type->kind != TYPE_ARRAY && type->qualifiers & QUALIFIER_CONST)
        node = derived(gen, "DW_TAG_const_type", NULL, node, 0);
    return node;
}

IrValue *debug_type(Codegen *gen, const Type *type)
{
    IrValue *node = map_get(&gen->debug->types, map_key(type));
    if (!node) {
        node = describe(gen, type);
        *map_slot(gen->arena, &gen->debug->types, map_key(type)) = node;
    }
    return node;
}

static IrValue *describe_member(Codegen *gen, IrValue *record, const Member *member)
{
    IrValue *type = debug_type(gen, member->type);
    uint64_t bits = member->is_bit_field ? member->bit_width : member->type->size * 8;
    IrValue *unit_start = member->is_bit_field ? ir_integer(gen->module, gen->module->i64, 0) : NULL;
    return DEBUG_NODE(gen, "DIDerivedType", false, word_field(gen, "tag", "DW_TAG_member"),
                      name_field(gen, member->name), node_field(gen, "scope", record),
                      node_field(gen, "baseType", type), number_field(gen, "size", (int64_t)bits),
                      number_field(gen, "offset", (int64_t)(member->offset * 8 + member->bit_offset)),
                      word_field(gen, "flags", member->is_bit_field ? "DIFlagBitField" : NO_FLAGS),
                      node_field(gen, "extraData", unit_start));
}

static IrValue *describe_enumerator(Codegen *gen, const Symbol *enumerator)
{
    return DEBUG_NODE(gen, "DIEnumerator", false, name_field(gen, enumerator->name),
                      number_field(gen, "value", (int64_t)enumerator->initializer->integer));
}

/* describe_tag() made a forward declaration whose last three fields are the size, the flags and the elements. */
static void complete_tag(Codegen *gen, const Tag *tag)
{
    IrValue *node = debug_type(gen, tag->type);
    VEC(IrValue *) elements = {0};
    VEC_FOR_EACH (member, tag->members)
        if (member->name || !member->is_bit_field)
            VEC_PUSH(&gen->scratch, elements, describe_member(gen, node, member));
    VEC_FOR_EACH (enumerator, tag->enumerators)
        VEC_PUSH(&gen->scratch, elements, describe_enumerator(gen, *enumerator));

    IrMetadata *metadata = (IrMetadata *)node;
    IrField *last_three = metadata->fields + metadata->count - 3;
    last_three[0] = size_field(gen, tag->type->size);
    last_three[1] = word_field(gen, "flags", NO_FLAGS);
    set_last_field(node, ir_tuple(gen->module, elements.items, elements.count));
}

void debug_finish_types(Codegen *gen)
{
    while (gen->debug->pending_tags.count) {
        const Tag *tag = VEC_POP(gen->debug->pending_tags);
        if (tag->is_complete)
            complete_tag(gen, tag);
    }
}
