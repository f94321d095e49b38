/* sema/cxx/name.c: names, `this`, members and literals as expressions (C++17 [expr.prim], [expr.ref], [lex.literal]),
 * and the operands that are not evaluated. */
#include "sema/cxx/internal.h"

enum { MOST_CHAINED_ARROWS = 256 };

/* NULL where there is no `this`. */
static Expr *this_pointer(Sema *sema, Loc loc)
{
    const Entity *function = cxx_function(sema);
    if (function && function->has_this)
        return sema_value(sema, expr_symbol(sema, loc, sema->body->function->parameters.items[0]));
    if (function || !cxx_place(sema)->has_self)
        return NULL;
    Expr *self = cxx_region(sema)->self, *use = expr_conversion(sema, CONVERT_NOTHING, self->type, self);
    use->loc = loc;
    use->range = (Range){loc, loc};
    return use;
}

Expr *cxx_this(Sema *sema, Loc loc)
{
    Expr *pointer = this_pointer(sema, loc);
    return pointer ? pointer : SEMA_ERROR(sema, loc, no_this);
}

Expr *cxx_null(Sema *sema, Loc loc, bool is_nullptr)
{
    return expr_integer(sema, loc, is_nullptr ? cxx_keyword_type(sema, KEYWORD_NULLPTR) : sema_type(sema, TYPE_LONG),
                        0);
}

/* The type of the literal's units, where C gives it `type`. */
static const Type *unit_type(const Sema *sema, const Type *type)
{
    if (type->tag || type->kind == TYPE_CHAR)
        return type;
    return cxx_keyword_type(sema, type->size == 2 ? KEYWORD_CHAR16 : KEYWORD_CHAR32);
}

Expr *cxx_character(Sema *sema, Spelling spelling)
{
    Expr *character = sema_character(sema, spelling);
    if (expr_is_error(character))
        return character;
    bool is_plain = spelling.text[0] == '\'';
    const Type *type = is_plain ? sema_type(sema, TYPE_CHAR) : unit_type(sema, character->type);
    if (wrap_integer(type, character->integer) == character->integer) /* 'ab' stays an int */
        character->type = type;
    return character;
}

Expr *cxx_string(Sema *sema, const Spellings *pieces)
{
    Expr *string = sema_string(sema, pieces);
    if (!expr_is_error(string))
        string->type =
            type_array(&sema->types, cxx_qualified(sema, unit_type(sema, string->type->base), QUALIFIER_CONST),
                       string->type->length);
    return string;
}

static Expr *through_reference(Sema *sema, Expr *object)
{
    if (object->type->kind != TYPE_REFERENCE)
        return object;
    return cxx_object_at(sema, expr_conversion(sema, CONVERT_LOAD, cxx_pointer(sema, object->type->base), object));
}

Expr *cxx_variable(Sema *sema, Loc loc, Symbol *variable)
{
    return through_reference(sema, expr_symbol(sema, loc, variable));
}

static Expr *stored_field(Sema *sema, Loc loc, Expr *object, const Entity *field)
{
    for (; field->holder; field = field->held)
        object = cxx_field_of(sema, loc, object, field->holder->member, field->holder->is_mutable);
    return cxx_field_of(sema, loc, object, field->member, field->is_mutable);
}

Expr *cxx_field(Sema *sema, Loc loc, Expr *object, const Entity *field)
{
    if (!field->owner->tag->is_complete) /* so this is not evaluated */
        return sema_object_at_zero(sema, loc, without_reference(field->symbol.type));
    return through_reference(sema, stored_field(sema, loc, cxx_as_class(sema, object, field->owner), field));
}

static Expr *overloads(Sema *sema, const Path *path, Expr *object, const Region *named)
{
    Callee *callee = ARENA_NEW(&sema->tree, Callee);
    *callee = (Callee){.path = *path, .object = object, .named = named};
    callee->expr = (Expr){.kind = EXPR_OVERLOADS, .loc = path->loc, .type = cxx_void(sema), .symbol = path->symbol};
    callee->expr.range = (Range){object && object->range.first ? object->range.first : path->loc, path->loc};
    if (!path->symbol)
        callee->expr.symbol = symbol_new(sema, &sema->tree, SYMBOL_FUNCTION, path->name, path->loc, cxx_void(sema));
    return &callee->expr;
}

/* A class or a default argument in a function cannot reach that function's variables. */
static Expr *named_variable(Sema *sema, Loc loc, Symbol *variable)
{
    Expr *expr = cxx_variable(sema, loc, variable);
    if (cxx_has_placeholder(sema, variable->type))
        return SEMA_ERROR(sema, loc, type_not_deduced_yet, .name = variable->name);
    if (variable->duration != DURATION_AUTOMATIC || variable->scope_depth > cxx_place(sema)->symbol.scope_depth ||
        sema->cxx->unevaluated_depth || expr_is_error(expr))
        return expr;
    expr = cxx_value(sema, expr);
    return expr_is_number(expr) ? expr : SEMA_ERROR(sema, loc, local_out_of_reach, .name = variable->name);
}

/* `object` is NULL if there is none. */
static Expr *found_name(Sema *sema, const Path *path, Expr *object, const Region *named)
{
    Symbol *symbol = symbol_meaning(path->symbol);
    Loc loc = path->loc;
    if (symbol->kind == SYMBOL_FUNCTION || symbol->kind == SYMBOL_BUILTIN)
        return overloads(sema, path, object, named);
    if (symbol_is_type(symbol) || symbol->kind == SYMBOL_NAMESPACE)
        return SEMA_ERROR(sema, loc, name_of_other_class, .name = path->name, .text = "not a value");
    bool is_field = symbol->kind == SYMBOL_FIELD;
    cxx_check_access(sema, loc, path->symbol, named, is_field && object ? class_of(object->type) : NULL);
    if (symbol_has(symbol, ATTRIBUTE_DEPRECATED))
        SEMA_REPORT(sema, loc, deprecated, .name = path->name);
    if (symbol->kind == SYMBOL_ENUMERATOR)
        return sema_enumerator_value(sema, loc, symbol);
    if (!is_field)
        return named_variable(sema, loc, symbol);
    const Entity *field = entity_of(symbol);
    if (!object && sema->cxx->unevaluated_depth)
        object = sema_object_at_zero(sema, loc, region_type(field->owner));
    return object ? cxx_field(sema, loc, object, field) : SEMA_ERROR(sema, loc, needs_object, .name = path->name);
}

Expr *cxx_name(Sema *sema, Path *path)
{
    if (path->role != ROLE_PLAIN && !path->is_faulty) {
        Expr *self = this_pointer(sema, path->loc);
        return self ? cxx_member(sema, cxx_object_at(sema, self), path)
                    : SEMA_ERROR(sema, path->loc, needs_object, .name = path->name);
    }
    if (!path->symbol) /* the types of a call's arguments may yet lead to it */
        return path->is_faulty ? expr_error(sema, path->loc) : overloads(sema, path, NULL, NULL);
    const Entity *entity = entity_of(path->symbol);
    if (!entity || entity->owner->kind != REGION_CLASS)
        return found_name(sema, path, NULL, NULL);
    Expr *self = this_pointer(sema, path->loc);
    const Region *own = self ? class_of(self->type->base) : NULL;
    bool is_own = class_distance(own, entity->owner) >= 0;
    bool is_qualified_field = path->qualifier && symbol_meaning(path->symbol)->kind == SYMBOL_FIELD;
    if (is_qualified_field && path->follows_ampersand && !is_own)
        return cxx_refuse(sema, path->loc, "pointers to members");
    const Region *named = path->qualifier ? path->qualifier : is_own ? own : NULL;
    Expr *expr = found_name(sema, path, is_own ? cxx_object_at(sema, self) : NULL, named);
    if (is_qualified_field)
        sema->cxx->qualified_field = expr;
    return expr;
}

Expr *cxx_arrow(Sema *sema, Loc loc, Expr *pointer)
{
    for (int i = 0; class_of(pointer->type) && i < MOST_CHAINED_ARROWS; i++) {
        Expr *next = cxx_try_operator(sema, loc, "->", pointer, (ExprList){0});
        if (!next)
            break;
        pointer = next;
    }
    Expr *object = sema_dereference(sema, loc, cxx_value(sema, pointer));
    object->is_implicit = true;
    object->range = pointer->range;
    return object;
}

static Expr *destructor_of(Sema *sema, Expr *object, Path *path)
{
    const Region *class = class_of(object->type), *named = class_of(path->type);
    if (object->type->plain != path->type->plain && !(path->qualifier && class_distance(class, named) > 0))
        return SEMA_ERROR(sema, path->loc, wrong_destructor, .name = path->name, .type = object->type->unqualified);
    path->symbol = named && named->destructor ? &named->destructor->symbol : NULL;
    return overloads(sema, path, object, named);
}

static Symbol *conversion_to(Sema *sema, const Region *class, const Type *type)
{
    Symbol *matching = NULL;
    FOR_EACH_OVERLOAD (found, cxx_conversion_functions(sema, class)) {
        if (function_of(found)->declared->base->canonical != type->canonical)
            continue;
        matching = cxx_new_member_alias(sema, found, matching);
    }
    return matching;
}

Expr *cxx_member(Sema *sema, Expr *object, Path *path)
{
    if (object->kind == EXPR_OVERLOADS)
        object = cxx_value(sema, object);
    if (expr_is_error(object) || path->is_faulty)
        return expr_error(sema, path->loc);
    if (path->role == ROLE_DESTRUCTOR)
        return destructor_of(sema, cxx_materialize(sema, object), path);
    Region *class = class_of(object->type);
    if (!class)
        return sema_member(sema, path->loc, object, path->name);
    if (path->qualifier && class_distance(class, path->qualifier) < 0)
        return SEMA_ERROR(sema, path->loc, not_a_base, .type = region_type(path->qualifier),
                          .other_type = region_type(class));
    Region *named = path->qualifier ? path->qualifier : class;
    path->symbol = path->role == ROLE_CONVERSION ? conversion_to(sema, named, path->type)
                                                 : cxx_lookup_in(sema, path->loc, named, path->name, SEEK_ANYTHING);
    if (!path->symbol) {
        path->qualifier = named;
        cxx_report_missing(sema, path, false);
        return expr_error(sema, path->loc);
    }
    object = cxx_materialize(sema, object);
    cxx_check_base_access(sema, path->loc, class, named);
    Expr *member = found_name(sema, path, object, named);
    SymbolKind kind = symbol_meaning(path->symbol)->kind;
    bool ignores_object = kind == SYMBOL_VARIABLE || kind == SYMBOL_ENUMERATOR;
    return ignores_object && expr_has_side_effects(object) ? cxx_then(sema, object, member) : member;
}

void cxx_begin_unevaluated(Sema *sema)
{
    sema->cxx->unevaluated_depth++;
}

Expr *cxx_measure(Sema *sema, Loc loc, Measure measure, Expr *operand)
{
    sema->cxx->unevaluated_depth--;
    return sema_measure(sema, loc, measure, operand->kind == EXPR_OVERLOADS ? cxx_value(sema, operand) : operand);
}

Expr *cxx_measure_type(Sema *sema, Loc loc, Measure measure, const Type *type)
{
    sema->cxx->unevaluated_depth--;
    return sema_measure_type(sema, loc, measure, without_reference(type));
}
