/* sema/decl/tag.c: declares tags, and the members of structs and unions (C17 6.7.2.1, 6.7.2.3).
 * The tag is the `node` of `struct node { struct node *next; }`. It is declared before its members are read, as an
 * incomplete type, which is why a member can point to it. The closing brace completes the type. */
#include "sema/decl/tag.h"

#include "sema/decl/declaration.h"
#include "sema/opencl/restrictions.h"
#include "sema/pedantic.h"

static Tag *declare_tag(Sema *sema, Loc loc, TagKind kind, Name *name)
{
    Tag *tag = type_new_tag(&sema->types, kind, name, loc);
    opencl_check_other_name(sema, loc, name);
    if (name)
        sema_bind(sema, symbol_new(sema, sema->permanent, SYMBOL_TAG, name, loc, tag->type));
    return tag;
}

static bool is_declared_here(const Sema *sema, const Name *name)
{
    /* The predeclared names count as declared in the file. */
    return name && name->tag && MAX(name->tag->scope_depth, FILE_SCOPE) == sema_scope_depth(sema);
}

/* `struct s` without braces means the s that is in sight, and declares one if there is none. But `struct s;` standing
 * alone always means an s of this scope, and hides any outer one (C17 6.7.2.3p7 to p9). */
const Type *sema_tag_reference(Sema *sema, Loc loc, TagKind kind, Name *name, bool stands_alone)
{
    sema->mentioned_tag = NULL;
    if (!name->tag || (stands_alone && !is_declared_here(sema, name))) {
        if (kind == TAG_ENUM)
            SEMA_REPORT(sema, loc, enumeration_without_list, .name = name);
        if (sema_scope(sema)->is_prototype)
            SEMA_REPORT(sema, loc, tag_in_prototype, .name = name);
        return declare_tag(sema, loc, kind, name)->type;
    }
    sema->mentioned_tag = name->tag->type->tag;
    if (name->tag->type->tag->kind == kind)
        return name->tag->type;
    sema_report_clash(sema, DIAG_other_kind_of_tag, loc, name->tag, NULL);
    return sema_error_type(sema);
}

/* A definition completes the tag that this scope has declared, if there is one, so that earlier pointers to it see the
 * members too. */
TagDefinition *sema_begin_tag(Sema *sema, Loc loc, TagKind kind, Name *name, AttributeSet *attributes)
{
    Tag *tag = is_declared_here(sema, name) ? name->tag->type->tag : declare_tag(sema, loc, kind, name);
    if (tag->kind != kind || tag->is_complete || tag->is_being_defined) {
        sema_report_clash(sema, tag->kind != kind ? DIAG_other_kind_of_tag : DIAG_redefined, loc, name->tag, NULL);
        tag = type_new_tag(&sema->types, kind, name, loc);
    } else if (name) {
        name->tag->loc = tag->loc = loc;
    }
    tag->is_being_defined = true;
    sema->mentioned_tag = NULL;
    TagDefinition definition = {tag, attributes, sema->pack_align};
    return arena_copy(&sema->scratch, &definition, sizeof definition);
}

static bool read_bit_field(Sema *sema, Member *member, Expr *width)
{
    Int128 bits;
    if (!opencl_lifts(sema, FEATURE___cl_clang_bitfields)) {
        SEMA_REPORT(sema, member->loc, bit_field_in_opencl);
        return false;
    }
    if (!type_is_integer(member->type) || (member->type->qualifiers & QUALIFIER_ATOMIC)) {
        SEMA_REPORT(sema, member->loc, bad_bit_field_type, .type = member->type);
        return false;
    }
    if (!sema_integer_constant(sema, width, "a bit-field's width", &bits))
        return false;
    /* Only an unnamed bit-field may have the width 0 (C17 6.7.2.1p4). */
    int64_t least = member->name != NULL, most = member->type->kind == TYPE_BOOL ? 1 : (int64_t)member->type->size * 8;
    if (bits < least || bits > most) {
        SEMA_REPORT(sema, width->loc, bad_bit_field_width, .count = least, .other_count = most, .range = width->range);
        return false;
    }
    member->is_bit_field = true;
    member->bit_width = (uint8_t)bits;
    return true;
}

static bool can_be_member(Sema *sema, const Member *member)
{
    const Type *type = member->type;
    if (type->is_variably_modified || (!type_is_complete(type) && !type_is_unsized_array(type))) {
        SEMA_REPORT(sema, member->loc, bad_member_type, .name = member->name, .type = type);
        return false;
    }
    opencl_check_other_name(sema, member->loc, member->name);
    if (type->depth > LIMIT_NESTING)
        SEMA_REPORT(sema, member->loc, nested_too_deeply, .text = "structs and arrays", .count = LIMIT_NESTING);
    return opencl_allows_use(sema, member->loc, type, USE_AS_MEMBER);
}

void sema_add_member(Sema *sema, TagDefinition *definition, Declarator *declarator, Expr *width)
{
    const Specifiers *specifiers = declarator->specifiers;
    if (specifiers_have_storage(specifiers))
        SEMA_REPORT(sema, specifiers->loc, misplaced_storage_class, .text = "a member");
    sema_refuse_function_words(sema, specifiers, "in a member");
    sema_refuse_assembler_name(sema, declarator, "a member");
    Member member = {.name = declarator->name, .loc = declarator->loc, .type = sema_declared_type(sema, declarator)};
    if (width)
        sema_refuse_alignment(sema, specifiers, "a bit-field");
    else
        sema_check_alignment(sema, declarator, member.type);
    if (UNLIKELY(declarator->has_folded_length))
        SEMA_REPORT(sema, declarator->loc, folded_constant, .text = "this array's length");
    member.requested_align = specifiers->align;
    if (declarator->attributes) {
        sema_check_attributes(sema, declarator->attributes, ON_MEMBER, member.type);
        member.requested_align = MAX(member.requested_align, declarator->attributes->of_symbol.align);
        member.is_packed = declarator->attributes->of_symbol.flags & ATTRIBUTE_PACKED;
    }
    if (!type_is_error(member.type) &&
        (!can_be_member(sema, &member) || (width && !read_bit_field(sema, &member, width))))
        member.type = sema_error_type(sema);
    VEC_PUSH(sema->permanent, definition->tag->members, member);
}

/* A member declaration with no declarator. If it is a struct or union without a tag, its members count as those of the
 * one around it (C17 6.7.2.1p13). */
void sema_add_anonymous_member(Sema *sema, TagDefinition *definition, Specifiers *specifiers)
{
    const Type *type = sema_specified_type(sema, specifiers);
    if (type_is_record(type) && !type->tag->name && !type->tag->typedef_name) {
        if (sema->language->c < C_11)
            SEMA_REPORT(sema, specifiers->loc, needs_c11, .text = "an anonymous member");
        sema_add_member(sema, definition, sema_specify(sema, specifiers, NULL), NULL);
    } else if (type->tag) { /* even a new tag is no member (C17 6.7.2.1p2) */
        SEMA_REPORT(sema, specifiers->loc, declares_nothing);
    } else {
        sema_declare_nothing(sema, specifiers);
    }
}

/* Whether one of the first `count` members has a name, or is anonymous and so holds some. */
static bool has_named_member(const Tag *tag, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (tag->members.items[i].name || !tag->members.items[i].is_bit_field)
            return true;
    return false;
}

/* Only the last member of a struct may lack its length (C17 6.7.2.1p18). */
static void check_flexible_arrays(Sema *sema, Tag *tag)
{
    VEC_FOR_EACH (member, tag->members) {
        bool holds_one = member->type->tag && member->type->tag->holds_flexible_array;
        if (holds_one && tag->kind == TAG_UNION)
            tag->holds_flexible_array = true;
        else if (holds_one)
            SEMA_REPORT(sema, member->loc, nested_flexible_array, .type = member->type, .text = "a struct's member");
        if (!type_is_unsized_array(member->type))
            continue;
        if (tag->kind == TAG_UNION || member != &VEC_LAST(tag->members)) {
            member->type = SEMA_ERROR(sema, member->loc, misplaced_flexible_array, .name = member->name)->type;
            continue;
        }
        if (!sema->language->is_cplusplus && !has_named_member(tag, tag->members.count - 1))
            SEMA_REPORT(sema, member->loc, lone_flexible_array, .name = member->name);
        else if (sema_is_opencl(sema))
            SEMA_REPORT(sema, member->loc, flexible_array_in_opencl, .name = member->name);
        else
            sema_require_c99(sema, member->loc, "a flexible array");
        tag->has_flexible_array = tag->holds_flexible_array = true;
    }
}

const Type *sema_end_record(Sema *sema, TagDefinition *definition, AttributeSet *attributes)
{
    Tag *tag = definition->tag;
    Packing packing = {.most_align = definition->pack_align};
    attributes = sema_join_attributes(sema, definition->attributes, attributes);
    if (attributes) {
        sema_check_attributes(sema, attributes, ON_RECORD, NULL);
        packing.is_packed = attributes->of_symbol.flags & ATTRIBUTE_PACKED;
        packing.least_align = attributes->of_symbol.align;
        tag->is_transparent_union =
            tag->kind == TAG_UNION && (attributes->of_symbol.flags & ATTRIBUTE_TRANSPARENT_UNION);
    }
    if (!has_named_member(tag, tag->members.count))
        REPORT_IN_C(sema, tag->loc, no_named_member, .type = tag->type);
    check_flexible_arrays(sema, tag);
    sema_complete_record(sema, tag, &packing);
    tag->is_being_defined = false;
    sema->mentioned_tag = NULL;
    return tag->type;
}
