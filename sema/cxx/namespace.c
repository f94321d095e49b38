/* sema/cxx/namespace.c: where declarations go: namespaces, `using` and `extern "C"` (C++17 [basic.namespace],
 * [dcl.link]). A block binds its names as in C; a namespace or a class keeps them in its region. */
#include "sema/cxx/internal.h"

#include "support/text.h"

Place *cxx_place(const Sema *sema)
{
    return (Place *)sema->cxx->place_name->ordinary;
}

Region *cxx_region(const Sema *sema)
{
    return cxx_place(sema)->region;
}

Region *cxx_global_namespace(const Sema *sema)
{
    return sema->cxx->global;
}

void cxx_enter(Sema *sema, Region *region)
{
    Place *place = ARENA_NEW(&sema->tree, Place);
    place->symbol = *symbol_new(sema, &sema->scratch, SYMBOL_NAMESPACE, sema->cxx->place_name, NO_LOC, cxx_void(sema));
    place->region = region;
    place->has_c_linkage = cxx_place(sema) && cxx_place(sema)->has_c_linkage;
    if (cxx_place(sema)) /* the first is the file's scope */
        sema_open_scope(sema);
    sema_bind(sema, &place->symbol);
}

void cxx_enter_in_declaration(Sema *sema, Region *region)
{
    cxx_enter(sema, region);
    sema_scope(sema)->is_in_declaration = true;
}

bool cxx_is_in_block(const Sema *sema)
{
    return cxx_place(sema)->symbol.scope_depth != sema_scope_depth(sema);
}

Region *cxx_open_class(const Sema *sema)
{
    return cxx_place(sema)->is_open_class && !cxx_is_in_block(sema) ? cxx_region(sema) : NULL;
}

Entity *cxx_function(const Sema *sema)
{
    const Body *body = sema->body;
    return body && body->scope_depth > cxx_place(sema)->symbol.scope_depth ? entity_of(body->function->symbol) : NULL;
}

Region *cxx_namespace_around(Region *region)
{
    while (region->kind != REGION_NAMESPACE)
        region = region->parent;
    return region;
}

void region_write_name(Buffer *out, const Region *region)
{
    const Region *parent = region->function ? NULL : region->parent;
    if (parent && parent->tag->name) {
        region_write_name(out, parent);
        buffer_string(out, "::");
    }
    buffer_string(out, region->tag->name ? region->tag->name->text : "{...}");
}

Symbol *cxx_lookup_here(const Sema *sema, const Name *name, bool is_tag)
{
    if (!cxx_is_in_block(sema))
        return map_get(is_tag ? &cxx_region(sema)->tags : &cxx_region(sema)->names, map_key(name));
    Symbol *binding = is_tag ? name->tag : name->ordinary;
    return binding && binding->scope_depth == sema_scope_depth(sema) ? binding : NULL;
}

void cxx_bind_in(Sema *sema, Region *region, Symbol *symbol)
{
    Map *names = symbol->kind == SYMBOL_TAG ? &region->tags : &region->names;
    *map_slot(sema->permanent, names, map_key(symbol->name)) = symbol;
}

void cxx_bind(Sema *sema, Symbol *symbol)
{
    if (cxx_is_in_block(sema))
        sema_bind(sema, symbol);
    else
        cxx_bind_in(sema, cxx_region(sema), symbol);
}

void cxx_bind_new(Sema *sema, Symbol *symbol)
{
    const Symbol *earlier = cxx_lookup_here(sema, symbol->name, false);
    if (earlier && !type_is_error(earlier->type))
        sema_report_clash(sema, DIAG_redeclared, symbol->loc, earlier, NULL);
    else
        cxx_bind(sema, symbol);
}

void cxx_declare_faulty(Sema *sema, Loc loc, Name *name, bool is_type)
{
    const Type *error = sema_error_type(sema);
    Symbol *symbol = symbol_new(sema, sema->permanent, is_type ? SYMBOL_TYPEDEF : SYMBOL_VARIABLE, name, loc, error);
    symbol->is_implicit = symbol->is_used = true;
    if (is_type)
        symbol->aliased = error;
    cxx_bind(sema, symbol);
}

Symbol *cxx_new_alias(Sema *sema, Symbol *original, Symbol *next_overload)
{
    original = symbol_meaning(original);
    Entity *alias = cxx_new_entity(sema, SYMBOL_REDECLARATION, original->name, original->loc, original->type);
    alias->symbol.original = original;
    alias->symbol.next_overload = next_overload;
    return &alias->symbol;
}

Symbol *cxx_new_member_alias(Sema *sema, Symbol *member, Symbol *next_overload)
{
    Entity *alias = entity_of(cxx_new_alias(sema, member, next_overload));
    alias->owner = entity_of(member)->owner;
    alias->protection = entity_of(member)->protection;
    return &alias->symbol;
}

static Symbol *namespace_symbol(Sema *sema, Loc loc, Name *name, const Region *region)
{
    return symbol_new(sema, sema->permanent, SYMBOL_NAMESPACE, name, loc, region_type(region));
}

static Region *new_namespace(Sema *sema, Loc loc, Name *name, bool is_inline)
{
    Region *parent = cxx_region(sema), *region = cxx_new_region(sema, REGION_NAMESPACE, TAG_STRUCT, name, loc);
    region->parent = parent;
    region->is_inline = is_inline;
    if (is_inline || !name)
        VEC_PUSH(sema->permanent, parent->directives, region);
    if (name)
        cxx_bind_new(sema, namespace_symbol(sema, loc, name, region));
    else
        parent->unnamed = region;
    return region;
}

void cxx_enter_namespace(Sema *sema, Loc loc, Name *name, bool is_inline)
{
    if (sema_scope_depth(sema) > LIMIT_NESTING)
        SEMA_REPORT(sema, loc, nested_too_deeply, .text = "namespaces", .count = LIMIT_NESTING);
    const Symbol *earlier = name ? cxx_lookup_here(sema, name, false) : NULL;
    Region *region = !name                                          ? cxx_region(sema)->unnamed
                     : earlier && earlier->kind == SYMBOL_NAMESPACE ? earlier->type->tag->region
                                                                    : NULL;
    cxx_enter(sema, region ? region : new_namespace(sema, loc, name, is_inline));
}

void cxx_enter_linkage(Sema *sema, const Expr *string, bool has_braces)
{
    const char *language = sema_string_text(sema, string, "a language's name");
    if (!text_is(language, "C") && !text_is(language, "C++"))
        SEMA_REPORT(sema, string->loc, unknown_language, .text = language);
    cxx_enter(sema, cxx_region(sema));
    cxx_place(sema)->has_c_linkage = text_is(language, "C");
    cxx_place(sema)->implies_extern = !has_braces;
}

static Region *named_namespace(Sema *sema, const Path *path)
{
    Region *region = cxx_qualifier(sema, path, NULL);
    if (!region || region->kind == REGION_NAMESPACE)
        return region;
    SEMA_REPORT(sema, path->loc, not_a_namespace, .name = path->name);
    return NULL;
}

void cxx_alias_namespace(Sema *sema, const Path *alias, const Path *target)
{
    const Region *region = named_namespace(sema, target);
    const Symbol *earlier = cxx_lookup_here(sema, alias->name, false);
    if (region && !(earlier && earlier->type == region_type(region)))
        cxx_bind_new(sema, namespace_symbol(sema, alias->loc, alias->name, region));
}

void cxx_use_namespace(Sema *sema, const Path *path)
{
    Region *region = named_namespace(sema, path);
    if (!region)
        return;
    if (cxx_is_in_block(sema))
        sema_bind(sema, namespace_symbol(sema, path->loc, sema->cxx->directive_name, region));
    else
        VEC_PUSH(sema->permanent, cxx_region(sema)->directives, region);
}

/* A member of the class hides the base's function of the same signature ([namespace.udecl]p15). */
static bool is_among(const Entity *function, Symbol *functions)
{
    FOR_EACH_OVERLOAD (other, functions)
        if (function_of(other) == function ||
            (function->owner->kind == REGION_CLASS && cxx_same_signature(function_of(other), function)))
            return true;
    return false;
}

static void use_symbols(Sema *sema, const Path *path)
{
    const Name *key = path->role == ROLE_CONVERSION ? sema->cxx->conversion_name : path->name;
    Symbol *earlier = cxx_lookup_here(sema, key, false), *meaning = symbol_meaning(path->symbol);
    bool overloads = meaning->kind == SYMBOL_FUNCTION && (!earlier || symbol_meaning(earlier)->kind == SYMBOL_FUNCTION);
    if (!overloads) {
        Symbol *alias = cxx_new_alias(sema, meaning, NULL);
        alias->loc = path->loc;
        if (!earlier || symbol_meaning(earlier) != meaning)
            cxx_bind_new(sema, alias);
        return;
    }
    Symbol *functions = earlier;
    FOR_EACH_OVERLOAD (found, path->symbol)
        if (!is_among(function_of(found), earlier))
            functions = cxx_new_alias(sema, found, functions);
    if (functions != earlier && path->role != ROLE_CONVERSION)
        cxx_bind(sema, functions);
}

void cxx_use_name(Sema *sema, Path *path)
{
    Region *class = cxx_open_class(sema);
    const Region *from = path->qualifier;
    if (path->is_faulty)
        return;
    if (!from || (class ? class_distance(class, from) <= 0 : from->kind == REGION_CLASS)) {
        if (!class || !class->is_faulty)
            SEMA_REPORT(sema, path->loc, bad_using, .text = class ? "a base class" : "a namespace");
    } else if (class && from == class->base && path->name == from->tag->name) {
        class->inherits_constructors = true;
    } else if (!path->symbol) {
        cxx_report_missing(sema, path, false);
    } else {
        if (class)
            cxx_check_access(sema, path->loc, path->symbol, from, NULL);
        use_symbols(sema, path);
    }
}
