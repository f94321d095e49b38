/* sema/cxx/lookup.c: finds what a name means (C++17 [basic.lookup]).
 * A name still points at its innermost local binding. Regions are searched outwards, and the local binding wins as soon
 * as it is deeper than the region at hand, which lets a class in a function stand between two blocks. */
#include "sema/cxx/internal.h"
#include "support/suggest.h"

typedef VEC(const Region *) Regions;

typedef struct Search {
    Sema *sema;
    Loc loc;
    const Name *name;
    Sought sought;
    Symbol *found;
} Search;

static bool is_sought(const Symbol *symbol, Sought sought)
{
    return sought == SEEK_ANYTHING || symbol_is_type(symbol) ||
           (sought == SEEK_QUALIFIER && symbol->kind == SYMBOL_NAMESPACE);
}

static Symbol *declared_in(const Region *region, const Name *name, Sought sought)
{
    Symbol *ordinary = map_get(&region->names, map_key(name)), *tag = map_get(&region->tags, map_key(name));
    return ordinary && is_sought(ordinary, sought) && !(tag && sought == SEEK_TAG) ? ordinary : tag;
}

static bool is_function(const Symbol *symbol)
{
    return symbol_meaning(symbol)->kind == SYMBOL_FUNCTION;
}

static Symbol *with_function(Sema *sema, Symbol *functions, Symbol *added)
{
    FOR_EACH_OVERLOAD (known, functions)
        if (symbol_meaning(known) == symbol_meaning(added))
            return functions;
    return cxx_new_alias(sema, added, functions);
}

static Symbol *with_functions(Sema *sema, Symbol *functions, Symbol *added)
{
    if (!functions)
        return added;
    FOR_EACH_OVERLOAD (function, added)
        functions = with_function(sema, functions, function);
    return functions;
}

static bool mean_the_same(const Symbol *a, const Symbol *b)
{
    bool are_types = (symbol_is_type(a) && symbol_is_type(b)) || (a->kind == SYMBOL_NAMESPACE && a->kind == b->kind);
    return symbol_meaning(a) == symbol_meaning(b) || (are_types && a->type->canonical == b->type->canonical);
}

static void search_namespace(Search *search, const Region *region)
{
    Symbol *symbol = declared_in(region, search->name, search->sought), *earlier = search->found;
    if (!symbol)
        return;
    if (!earlier || (is_function(earlier) && is_function(symbol))) {
        search->found = with_functions(search->sema, earlier, symbol);
    } else if (!mean_the_same(earlier, symbol) && search->loc != NO_LOC) {
        SEMA_REPORT(search->sema, search->loc, ambiguous_name, .name = search->name);
        SEMA_REPORT(search->sema, earlier->loc, declared_here, .name = search->name);
        SEMA_REPORT(search->sema, symbol->loc, declared_here, .name = search->name);
        search->loc = NO_LOC;
    }
}

static bool add_region(Sema *sema, Regions *regions, const Region *region)
{
    VEC_FOR_EACH (known, *regions)
        if (*known == region)
            return false;
    VEC_PUSH(&sema->scratch, *regions, region);
    return true;
}

/* Using-directives are transitive ([namespace.udir]p4). */
static void nominate(Sema *sema, Regions *nominated, const Region *region)
{
    uint32_t next = nominated->count;
    for (add_region(sema, nominated, region); next < nominated->count; next++)
        VEC_FOR_EACH (other, nominated->items[next]->directives)
            add_region(sema, nominated, *other);
}

static bool encloses(const Region *outer, const Region *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

/* A directive is followed only from a namespace that lacks the name itself ([namespace.qual]p2). */
static Symbol *lookup_in_namespace(Search *search, const Region *region)
{
    Regions regions = {0};
    add_region(search->sema, &regions, region);
    for (uint32_t i = 0; i < regions.count; i++) {
        region = regions.items[i];
        search_namespace(search, region);
        bool has_name = declared_in(region, search->name, search->sought);
        VEC_FOR_EACH (other, region->directives)
            if (!has_name || (*other)->is_inline)
                add_region(search->sema, &regions, *other);
    }
    return search->found;
}

Symbol *cxx_lookup_in(Sema *sema, Loc loc, const Region *region, const Name *name, Sought sought)
{
    if (region->kind == REGION_NAMESPACE && region->directives.count)
        return lookup_in_namespace(&(Search){sema, loc, name, sought, NULL}, region);
    for (; region; region = region->base) {
        Symbol *symbol = declared_in(region, name, sought);
        if (symbol)
            return symbol;
    }
    return NULL;
}

static Symbol *local_binding(const Name *name, Sought sought)
{
    Symbol *ordinary = name->ordinary, *tag = name->tag;
    while (ordinary && !is_sought(ordinary, sought))
        ordinary = ordinary->hidden;
    if (!tag || !ordinary)
        return tag ? tag : ordinary;
    return tag->scope_depth + (sought == SEEK_TAG) > ordinary->scope_depth ? tag : ordinary;
}

/* A nominated namespace's names count as declared in the nearest namespace around both it and the directive. */
Symbol *cxx_lookup(Sema *sema, Loc loc, Name *name, Sought sought)
{
    Search search = {sema, loc, name, sought, NULL};
    Symbol *local = local_binding(name, sought);
    Regions nominated = {0};
    for (const Symbol *directive = sema->cxx->directive_name->ordinary; directive; directive = directive->hidden)
        nominate(sema, &nominated, directive->type->tag->region);

    for (const Region *region = cxx_region(sema); region && !search.found; region = region->parent) {
        if (local && local->scope_depth > region->depth)
            return local;
        if (region->kind != REGION_NAMESPACE) {
            search.found = cxx_lookup_in(sema, loc, region, name, sought);
            continue;
        }
        search_namespace(&search, region);
        VEC_FOR_EACH (other, region->directives)
            nominate(sema, &nominated, *other);
        VEC_FOR_EACH (other, nominated)
            if (*other != region && encloses(region, *other))
                search_namespace(&search, *other);
    }
    return search.found ? search.found : local;
}

static const char *nearest_member(const Region *class, const Name *name)
{
    Suggestion suggestion = {.written = name->text};
    for (; class; class = class->base) {
        VEC_FOR_EACH (field, class->fields)
            if ((*field)->symbol.name)
                suggestion_consider(&suggestion, (*field)->symbol.name->text);
        VEC_FOR_EACH (method, class->methods)
            if ((*method)->role == ROLE_PLAIN)
                suggestion_consider(&suggestion, (*method)->symbol.name->text);
    }
    return suggestion.best;
}

static bool may_lack_names(const Region *region)
{
    for (; region; region = region->parent)
        if (region->is_faulty)
            return true;
    return false;
}

void cxx_report_missing(Sema *sema, Path *path, bool wants_type)
{
    const Region *region = path->qualifier;
    if (path->is_faulty || may_lack_names(region ? region : cxx_region(sema)))
        return;
    path->is_faulty = true;
    if (!region || !region->parent)
        sema_report_undeclared(sema, path->loc, path->name, wants_type);
    else if (region->kind == REGION_CLASS && !region->tag->is_complete && !region->tag->is_being_defined)
        SEMA_REPORT(sema, path->loc, incomplete_value, .type = region_type(region));
    else
        SEMA_REPORT(sema, path->loc, no_such_member, .type = region_type(region), .name = path->name,
                    .suggestion = nearest_member(region, path->name));
}

Region *cxx_qualifier(Sema *sema, const Path *path, const Region *object)
{
    if (path->is_faulty)
        return NULL;
    const Region *first = path->qualifier ? path->qualifier : object;
    Symbol *found = first ? cxx_lookup_in(sema, path->loc, first, path->name, SEEK_QUALIFIER) : NULL;
    if (!found && !path->qualifier)
        found = cxx_lookup(sema, path->loc, path->name, SEEK_QUALIFIER);
    if (!found) {
        Path missing = *path;
        cxx_report_missing(sema, &missing, true);
        return NULL;
    }
    cxx_check_type_access(sema, path->loc, found, path->qualifier);
    const Type *type = found->type;
    if (type->tag && type->tag->region && type->tag->region->kind != REGION_KEYWORD_TYPE)
        return type->tag->region;
    if (!type_is_error(type))
        SEMA_REPORT(sema, path->loc, bad_qualifier_name, .name = path->name);
    return NULL;
}

const Type *cxx_named_type(Sema *sema, Path *path)
{
    if (!path->symbol || !symbol_is_type(path->symbol)) {
        if (path->symbol)
            SEMA_REPORT(sema, path->loc, name_of_other_class, .name = path->name, .text = "not a type");
        else
            cxx_report_missing(sema, path, true);
        return sema_error_type(sema);
    }
    cxx_check_type_access(sema, path->loc, path->symbol, path->qualifier);
    symbol_meaning(path->symbol)->is_used = true;
    return path->symbol->type;
}

static void associate(Sema *sema, Regions *regions, const Type *type)
{
    while (type->base && !type->tag)
        type = type->base;
    Region *own = type->tag ? type->tag->region : NULL;
    if (!own || !own->parent)
        return;
    if (own->parent->kind == REGION_CLASS)
        add_region(sema, regions, own->parent);
    for (Region *region = own; region; region = region->base) {
        add_region(sema, regions, region);
        const Region *around = cxx_namespace_around(region);
        while (add_region(sema, regions, around) && around->is_inline)
            around = around->parent;
    }
}

Symbol *cxx_add_associated(Sema *sema, Symbol *functions, const Name *name, ExprList arguments)
{
    Regions regions = {0};
    VEC_FOR_EACH (argument, arguments)
        associate(sema, &regions, (*argument)->type);
    for (uint32_t i = 0; i < regions.count; i++) {
        const Region *region = regions.items[i];
        VEC_FOR_EACH (inner, region->directives)
            if ((*inner)->is_inline)
                add_region(sema, &regions, *inner);
        VEC_FOR_EACH (friend, region->friends)
            if ((*friend)->symbol.name == name && (*friend)->owner->kind == REGION_NAMESPACE)
                functions = with_function(sema, functions, &(*friend)->symbol);
        Symbol *declared = region->kind == REGION_NAMESPACE ? map_get(&region->names, map_key(name)) : NULL;
        if (declared && declared != functions && is_function(declared))
            functions = with_functions(sema, functions, declared);
    }
    return functions;
}
