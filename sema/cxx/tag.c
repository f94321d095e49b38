/* sema/cxx/tag.c: the names of classes and enumerations, which are type names by themselves, and enumerations, which
 * are types of their own (C++17 [class.name], [dcl.type.elab], [dcl.enum]). */
#include "sema/cxx/internal.h"

static TagKind tag_kind(int kind)
{
    return kind == TAG_CLASS ? TAG_STRUCT : (TagKind)kind;
}

/* In the innermost scope if `namespace` is NULL. */
static Region *declare_tag(Sema *sema, Loc loc, TagKind kind, Name *name, Region *namespace)
{
    Region *region = cxx_new_region(sema, kind == TAG_ENUM ? REGION_ENUMERATION : REGION_CLASS, kind, name, loc);
    region->parent = namespace ? namespace : cxx_region(sema);
    region->function = namespace ? NULL : cxx_function(sema);
    if (region->function || region->parent->depth != FILE_SCOPE)
        region->depth = sema_scope_depth(sema);
    if (!name)
        return region;
    if (region->function)
        region->discriminator = cxx_count_local(sema, region->function, name);
    Entity *entity = cxx_new_entity(sema, SYMBOL_TAG, name, loc, region_type(region));
    entity->owner = region->function ? cxx_namespace_around(region) : region->parent;
    if (namespace)
        cxx_bind_in(sema, namespace, &entity->symbol);
    else
        cxx_bind(sema, &entity->symbol);
    return region;
}

static bool is_tag_of_kind(Sema *sema, Loc loc, const Symbol *found, TagKind kind)
{
    if (found->type->tag && found->type->tag->kind == kind && symbol_meaning(found)->kind == SYMBOL_TAG)
        return true;
    sema_report_clash(sema, DIAG_other_kind_of_tag, loc, symbol_meaning(found), NULL);
    return false;
}

/* A tag that is first met in a class or among parameters belongs to the namespace around ([basic.scope.pdecl]p7). */
const Type *cxx_tag_reference(Sema *sema, int kind, Path *path, bool stands_alone)
{
    const Symbol *found = path->qualifier ? cxx_lookup_in(sema, path->loc, path->qualifier, path->name, SEEK_TAG)
                          : stands_alone  ? cxx_lookup_here(sema, path->name, true)
                                          : cxx_lookup(sema, path->loc, path->name, SEEK_TAG);
    if (found)
        return is_tag_of_kind(sema, path->loc, found, tag_kind(kind)) ? found->type : sema_error_type(sema);
    if (path->qualifier || path->is_faulty || kind == TAG_ENUM) {
        cxx_report_missing(sema, path, true);
        return sema_error_type(sema);
    }
    bool stays_here = stands_alone || (cxx_function(sema) && !sema_scope(sema)->is_prototype);
    return region_type(declare_tag(sema, path->loc, tag_kind(kind), path->name,
                                   stays_here ? NULL : cxx_namespace_around(cxx_region(sema))));
}

static const Symbol *earlier_tag(const Sema *sema, const Path *path)
{
    return path->qualifier ? map_get(&path->qualifier->tags, map_key(path->name))
                           : cxx_lookup_here(sema, path->name, true);
}

Region *cxx_tag_to_define(Sema *sema, Loc loc, TagKind kind, const Path *path)
{
    if (!path)
        return declare_tag(sema, loc, kind, NULL, NULL);
    const Symbol *found = earlier_tag(sema, path);
    if (!found && !path->qualifier) {
        const Symbol *other = cxx_lookup_here(sema, path->name, false);
        if (other && (symbol_is_type(other) || other->kind == SYMBOL_NAMESPACE))
            sema_report_clash(sema, DIAG_redeclared, loc, other, NULL);
        return declare_tag(sema, loc, kind, path->name, NULL);
    }
    if (!found) {
        cxx_report_missing(sema, arena_copy(&sema->scratch, path, sizeof *path), true);
    } else if (is_tag_of_kind(sema, loc, found, kind)) {
        Tag *tag = found->type->tag;
        bool is_only_declared = kind == TAG_ENUM ? !tag->enumerators.count : !tag->is_complete;
        if (is_only_declared && !tag->is_being_defined)
            return tag->region;
        sema_report_clash(sema, DIAG_redefined, loc, found, NULL);
    }
    Region *spare = declare_tag(sema, loc, kind, NULL, NULL);
    spare->tag->name = path->name;
    return spare;
}

static void complete_enumeration(Sema *sema, Region *region, const Type *underlying)
{
    region->fixed = underlying->unqualified;
    region->promoted = region->is_scoped ? NULL : sema_promoted_type(sema, cxx_stand_in(sema, NO_LOC, underlying));
    type_complete_tag(&sema->types, region->tag, underlying->kind, underlying->size, underlying->align);
}

/* All declarations of an enumeration agree on its scope and its underlying type ([dcl.enum]p3). */
static void check_same_enumeration(Sema *sema, const Path *path, const Region *earlier, bool is_scoped,
                                   const Type *underlying)
{
    if (!underlying && is_scoped)
        underlying = sema_type(sema, TYPE_INT);
    if (earlier->is_scoped != is_scoped || !underlying ||
        (underlying->plain != earlier->fixed->plain && !type_is_error(underlying)))
        sema_report_clash(sema, DIAG_redeclared, path->loc, earlier_tag(sema, path), NULL);
}

TagDefinition *cxx_begin_enumeration(Sema *sema, Loc loc, const Path *path, bool is_scoped, const Type *underlying)
{
    Region *region = cxx_tag_to_define(sema, path ? path->loc : loc, TAG_ENUM, path);
    if (region->fixed)
        check_same_enumeration(sema, path, region, is_scoped, underlying);
    region->is_scoped = is_scoped;
    if (underlying && (!type_is_integer(underlying) || enumeration_of(underlying))) {
        if (!type_is_error(underlying))
            SEMA_REPORT(sema, loc, bad_underlying_type, .type = underlying);
        underlying = sema_type(sema, TYPE_INT);
    }
    if (underlying || is_scoped)
        complete_enumeration(sema, region, underlying ? underlying : sema_type(sema, TYPE_INT));
    region->tag->is_being_defined = true;
    cxx_enter_in_declaration(sema, region);
    return arena_copy(&sema->scratch, &(TagDefinition){.tag = region->tag}, sizeof(TagDefinition));
}

/* Until the closing brace, an enumerator is a plain integer. */
void cxx_add_enumerator(Sema *sema, TagDefinition *definition, Loc loc, Name *name, Expr *value)
{
    Tag *tag = definition->tag;
    const Type *fixed = tag->region->fixed;
    Symbol *plain = sema_next_enumerator(sema, tag, loc, name, value ? cxx_operand(sema, value) : NULL);
    if (fixed && wrap_integer(fixed, plain->initializer->integer) != plain->initializer->integer)
        SEMA_REPORT(sema, loc, enumerator_out_of_range, .name = name, .type = fixed);
    Entity *enumerator = cxx_new_entity(sema, SYMBOL_ENUMERATOR, name, loc, fixed ? fixed : plain->type);
    enumerator->symbol.initializer = plain->initializer;
    VEC_PUSH(sema->permanent, tag->enumerators, &enumerator->symbol);
    cxx_bind_new(sema, &enumerator->symbol);
}

/* An enumeration is promoted to the first of these types that holds all its values ([conv.prom]p3). */
static const Type *promoted_type(const Sema *sema, const Tag *tag)
{
    static const TypeKind kinds[] = {TYPE_INT, TYPE_UINT, TYPE_LONG, TYPE_ULONG, TYPE_LLONG};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Type *type = sema_type(sema, kinds[i]);
        bool holds_all = true;
        VEC_FOR_EACH (enumerator, tag->enumerators)
            holds_all &= wrap_integer(type, (*enumerator)->initializer->integer) == (*enumerator)->initializer->integer;
        if (holds_all)
            return type;
    }
    return sema_type(sema, TYPE_ULLONG);
}

const Type *cxx_end_enumeration(Sema *sema, TagDefinition *definition, AttributeSet *attributes)
{
    Tag *tag = definition->tag;
    Region *region = tag->region;
    sema_close_scope(sema);
    tag->is_being_defined = false;
    if (!region->fixed) {
        sema_end_enumeration(sema, definition, attributes);
        region->promoted = promoted_type(sema, tag);
    }
    VEC_FOR_EACH (enumerator, tag->enumerators) {
        (*enumerator)->type = tag->type;
        if (!region->is_scoped)
            cxx_bind_new(sema, cxx_new_alias(sema, *enumerator, NULL));
    }
    return tag->type;
}

const Type *cxx_declare_enumeration(Sema *sema, Loc loc, const Path *path, bool is_scoped, const Type *underlying)
{
    const Symbol *found = earlier_tag(sema, path);
    const Region *earlier = found ? enumeration_of(found->type) : NULL;
    if (!earlier || !earlier->fixed)
        return cxx_end_enumeration(sema, cxx_begin_enumeration(sema, loc, path, is_scoped, underlying), NULL);
    check_same_enumeration(sema, path, earlier, is_scoped, underlying);
    return found->type;
}
