/* sema/cxx/overload.c: picks the best of the functions that a call could mean (C++17 [over.match]). */
#include "sema/cxx/internal.h"

#include "sema/expr/best.h"

enum { MOST_LISTED_CANDIDATES = 8 };

/* Even a temporary may be the object of a member that is not const ([over.match.funcs]p5). */
static Sequence rank_object(Sema *sema, const Expr *object, const Symbol *found)
{
    const Entity *function = function_of(found);
    if (!object || !function->has_this || function->role == ROLE_CONSTRUCTOR)
        return (Sequence){.is_indifferent = true};
    bool is_conversion = function->role == ROLE_CONVERSION;
    const Type *class = is_conversion ? object->type->plain : region_type(entity_of(found)->owner);
    Expr *lvalue = cxx_stand_in(sema, object->loc, type_reference(&sema->types, object->type));
    return cxx_rank(sema, lvalue, type_reference(&sema->types, cxx_qualified(sema, class, function->this_qualifiers)),
                    ALLOW_STANDARD);
}

bool function_takes_count(const Entity *function, uint32_t count)
{
    const Type *type = function->declared;
    if (count >= type->parameter_count)
        return count == type->parameter_count || type->is_variadic;
    return function->defaults && function->defaults[count];
}

Viable *overloading_add(Overloading *overloading, Symbol *found, Allowed of_first)
{
    Sema *sema = overloading->sema;
    const Entity *function = function_of(found);
    if (!function || function->symbol.kind != SYMBOL_FUNCTION) {
        overloading->is_faulty |= type_is_error(found->type);
        return NULL;
    }
    VEC_PUSH(&sema->scratch, overloading->considered, found);
    overloading->is_faulty |= cxx_takes_faulty_type(function);
    bool object_is_argument = overloading->is_operator && !function->has_this;
    uint32_t count = overloading->arguments.count + 1;
    if (!function_takes_count(function, count - !object_is_argument))
        return NULL;

    Sequence *sequences = ARENA_ARRAY(&sema->scratch, Sequence, count);
    for (uint32_t i = 0; i < count; i++) {
        Expr *argument = i ? overloading->arguments.items[i - 1] : overloading->object;
        uint32_t index = i - !object_is_argument;
        if (i == 0 && !object_is_argument)
            sequences[i] = rank_object(sema, argument, found);
        else if (index >= function->declared->parameter_count)
            sequences[i].fit = FIT_ELLIPSIS;
        else
            sequences[i] =
                cxx_rank(sema, argument, function->declared->parameters[index], index ? ALLOW_IMPLICIT : of_first);
        if (sequences[i].fit == FIT_NONE)
            return NULL;
    }
    VEC_PUSH(&sema->scratch, overloading->viable, (Viable){found, sequences, {.is_indifferent = true}});
    return &VEC_LAST(overloading->viable);
}

void overloading_add_all(Overloading *overloading, Symbol *functions)
{
    FOR_EACH_OVERLOAD (found, functions)
        overloading_add(overloading, found, ALLOW_IMPLICIT);
}

void overloading_add_constructors(Overloading *overloading, const Region *class, Allowed of_first, bool takes_explicit)
{
    ExprList arguments = overloading->arguments;
    overloading->name = class->tag->name ? class->tag->name : class->tag->typedef_name;
    overloading->is_faulty |= class->is_faulty;
    FOR_EACH_OVERLOAD (found, class->constructors) {
        const Entity *constructor = function_of(found);
        /* T{{a, b}} is no copy of a T{a, b} ([over.best.ics]p4). */
        bool is_nested_list = arguments.count == 1 && arguments.items[0]->kind == EXPR_BRACES &&
                              arguments.items[0]->is_implicit && cxx_is_copy(constructor);
        if ((takes_explicit || !constructor->is_explicit) && !is_nested_list)
            overloading_add(overloading, found, of_first);
    }
}

static bool is_better(const void *call, uint32_t first, uint32_t second)
{
    const Overloading *overloading = call;
    const Viable *a = &overloading->viable.items[first], *b = &overloading->viable.items[second];
    bool has_better = false;
    for (uint32_t i = 0; i <= overloading->arguments.count; i++) {
        int order = sequence_compare(&a->sequences[i], &b->sequences[i]);
        if (order > 0)
            return false;
        has_better |= order < 0;
    }
    return has_better || sequence_compare(&a->result, &b->result) < 0;
}

const Viable *overloading_best(Overloading *overloading)
{
    uint32_t best, count = overloading->viable.count;
    bool is_found = find_best(overloading, count, is_better, &best);
    overloading->is_ambiguous |= count > 0 && !is_found;
    return is_found && !overloading->is_ambiguous ? &overloading->viable.items[best] : NULL;
}

static const char *argument_types(const Overloading *overloading)
{
    Sema *sema = overloading->sema;
    Buffer text = {.heap = &sema->context->heap};
    ExprList arguments = overloading->arguments;
    for (uint32_t i = !overloading->is_operator; i <= arguments.count; i++) {
        const Expr *argument = i ? arguments.items[i - 1] : overloading->object;
        buffer_string(&text, buffer_size(&text) ? ", " : "");
        if (argument->kind == EXPR_BRACES || argument->kind == EXPR_OVERLOADS)
            buffer_string(&text, argument->kind == EXPR_BRACES ? "{...}" : argument->symbol->name->text);
        else
            type_write(&text, argument->type);
    }
    const char *copy = arena_string(&sema->scratch, buffer_text(&text), buffer_size(&text));
    buffer_free(&text);
    return copy;
}

static void note_candidate(Sema *sema, const Symbol *found)
{
    const Entity *function = found ? function_of(found) : NULL;
    if (function && function->symbol.loc != NO_LOC && !function->symbol.is_implicit)
        SEMA_REPORT(sema, function->symbol.loc, function_declared_here, .name = function->symbol.name,
                    .type = function->declared, .text = function->this_qualifiers & QUALIFIER_CONST ? " const" : "");
}

Expr *overloading_report(const Overloading *overloading)
{
    Sema *sema = overloading->sema;
    bool is_faulty = overloading->is_faulty;
    VEC_FOR_EACH (argument, overloading->arguments)
        is_faulty |= expr_is_error(*argument);
    if (is_faulty)
        return expr_error(sema, overloading->loc);
    const Name *name = overloading->name ? overloading->name : cxx_name_of(sema, "{...}");
    if (overloading->is_ambiguous) {
        SEMA_REPORT(sema, overloading->loc, overloads_tie, .name = name, .text = argument_types(overloading));
        for (uint32_t i = 0; i < MIN(overloading->viable.count, MOST_LISTED_CANDIDATES); i++)
            note_candidate(sema, overloading->viable.items[i].found);
    } else {
        const Expr *object = overloading->is_operator ? NULL : overloading->object;
        SEMA_REPORT(sema, overloading->loc, no_viable_function, .name = name, .text = argument_types(overloading),
                    .other_text = object && (object->type->qualifiers & QUALIFIER_CONST) ? " on a const object" : "");
        for (uint32_t i = MIN(overloading->considered.count, MOST_LISTED_CANDIDATES); i-- > 0;)
            note_candidate(sema, overloading->considered.items[i]);
    }
    return expr_error(sema, overloading->loc);
}

static bool is_hidden_conversion(const Region *class, const Entity *function, const Name *key)
{
    for (; class != function->owner; class = class->base)
        FOR_EACH_OVERLOAD (other, map_get(&class->names, map_key(key)))
            if (function_of(other)->declared->base->canonical == function->declared->base->canonical)
                return true;
    return false;
}

Symbol *cxx_conversion_functions(Sema *sema, const Region *class)
{
    const Name *key = sema->cxx->conversion_name;
    Symbol *functions = map_get(&class->names, map_key(key));
    for (const Region *base = class->base; base; base = base->base) {
        FOR_EACH_OVERLOAD (found, map_get(&base->names, map_key(key))) {
            if (is_hidden_conversion(class, function_of(found), key))
                continue;
            functions = cxx_new_member_alias(sema, found, functions);
        }
    }
    return functions;
}
