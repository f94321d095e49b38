/* sema/cxx/call.c: calls of functions, members and objects (C++17 [expr.call]). */
#include "sema/builtin/call.h"
#include "sema/cxx/internal.h"

bool cxx_may_call(Sema *sema, Loc loc, const Symbol *found, const Region *named, const Region *object)
{
    const Entity *function = function_of(found);
    const Symbol *symbol = &function->symbol;
    if (function->is_deleted) {
        if (function->owner->is_faulty)
            return false;
        SEMA_REPORT(sema, loc, calls_deleted, .name = symbol->name, .type = function->declared,
                    .text = function->is_defaulted ? ": a base or a member cannot do its part" : "");
        SEMA_REPORT(sema, symbol->loc, declared_here, .name = symbol->name);
        return false;
    }
    if (cxx_has_placeholder(sema, function->declared->base)) {
        SEMA_REPORT(sema, loc, type_not_deduced_yet, .name = symbol->name);
        return false;
    }
    if (symbol_has(symbol, ATTRIBUTE_DEPRECATED))
        SEMA_REPORT(sema, loc, deprecated, .name = symbol->name);
    cxx_check_access(sema, loc, found, named, function->has_this ? object : NULL);
    return true;
}

/* An object that cannot go in registers is made by the caller, who passes its address and destroys it afterwards. */
Expr *cxx_parameter_value(Sema *sema, Expr *value)
{
    if (!type_is_record(value->type) || !value->type->tag->stays_in_memory || value->kind == EXPR_BOUND)
        return value;
    return expr_conversion(sema, CONVERT_LOAD, value->type->unqualified, cxx_materialize(sema, value));
}

static Expr *unnamed_argument(Sema *sema, Expr *argument)
{
    const Type *type = argument->type;
    if (!class_of(type))
        return sema_promote_argument(sema, cxx_operand(sema, argument));
    if (type->tag->stays_in_memory)
        return SEMA_ERROR(sema, argument->range.first, class_through_ellipsis, .type = type->unqualified,
                          .range = argument->range);
    return cxx_convert(sema, FOR_ARGUMENT, argument, type->unqualified);
}

bool cxx_pass_arguments(Sema *sema, const Type *function, DefaultArgument *const *defaults, ExprList arguments,
                        ExprList *passed)
{
    bool all_fit = true;
    for (uint32_t i = 0; i < MAX(arguments.count, function->parameter_count); i++) {
        Expr *value;
        if (i >= function->parameter_count)
            value = unnamed_argument(sema, arguments.items[i]);
        else if (i < arguments.count)
            value = cxx_convert(sema, FOR_ARGUMENT, arguments.items[i], function->parameters[i]);
        else if (defaults[i]->value)
            value = defaults[i]->value;
        else
            value = SEMA_ERROR(sema, defaults[i]->loc, default_not_read_yet);
        value = cxx_parameter_value(sema, value);
        all_fit &= !expr_is_error(value);
        *passed = sema_add_argument(sema, *passed, value);
    }
    return all_fit;
}

Expr *cxx_call_result(Sema *sema, Expr *call, const Type *declared_result)
{
    const Type *type = sema_call_type(sema, declared_result);
    if (expr_is_error(call))
        return call;
    if (declared_result->kind == TYPE_REFERENCE)
        return cxx_object_at(sema, cxx_pointer_as(sema, call, type));
    if (type->kind != TYPE_VOID && !type_is_complete(type))
        return SEMA_ERROR(sema, call->loc, incomplete_value, .type = type, .range = call->range);
    return sema_convert_value(sema, call, type); /* an ARM destructor's `this` is no part of the language */
}

static Expr *call_with_object(Sema *sema, const Callee *callee, Entity *function, ExprList arguments)
{
    Loc loc = callee->expr.loc;
    if (!callee->object)
        return SEMA_ERROR(sema, loc, needs_object, .name = function->symbol.name);
    Expr *object = cxx_materialize(sema, callee->object);
    ExprList passed = cxx_list(sema, object, NULL);
    if (!cxx_pass_arguments(sema, function->declared, function->defaults, arguments, &passed))
        return expr_error(sema, loc);
    return cxx_dispatch(sema, &callee->expr, function, object, passed, callee->path.qualifier != NULL);
}

static Expr *call_without_object(Sema *sema, const Callee *callee, Entity *function, ExprList arguments)
{
    Loc loc = callee->expr.loc;
    ExprList passed = {0};
    if (!cxx_pass_arguments(sema, function->declared, function->defaults, arguments, &passed))
        return expr_error(sema, loc);
    Expr *call = cxx_plain_call(sema, loc, cxx_function_address(sema, loc, function), passed);
    bool evaluates_object = callee->object && expr_has_side_effects(callee->object);
    return evaluates_object ? cxx_then(sema, cxx_discard(sema, callee->object), call) : call;
}

Expr *cxx_call_chosen(Sema *sema, const Callee *callee, ExprList arguments)
{
    const Symbol *found = callee->expr.symbol;
    Entity *function = function_of(found);
    if (!cxx_may_call(sema, callee->expr.loc, found, callee->named,
                      callee->object ? class_of(callee->object->type) : NULL))
        return expr_error(sema, callee->expr.loc);
    Expr *call = function->has_this ? call_with_object(sema, callee, function, arguments)
                                    : call_without_object(sema, callee, function, arguments);
    call->range = callee->expr.range;
    return cxx_call_result(sema, call, function->declared->base);
}

Expr *cxx_call_member(Sema *sema, Loc loc, Symbol *found, Expr *object, ExprList arguments)
{
    Callee callee = {.expr = {.loc = loc, .range = object->range, .symbol = found}, .object = object};
    callee.named = class_of(object->type);
    if (arguments.count)
        callee.expr.range.last = VEC_LAST(arguments)->range.last;
    return cxx_call_chosen(sema, &callee, arguments);
}

static bool is_alone_and_takes(const Symbol *functions, const Callee *callee, uint32_t count)
{
    const Entity *only = functions->next_overload ? NULL : function_of(functions);
    bool loses_const = only && only->has_this && only->role != ROLE_DESTRUCTOR && callee->object &&
                       (callee->object->type->qualifiers & ~only->this_qualifiers & QUALIFIER_CONST);
    return only && !loses_const &&
           (count == only->declared->parameter_count ||
            (count > only->declared->parameter_count && only->declared->is_variadic));
}

/* With one function to call, the message can be about the argument that does not fit. */
static Expr *resolve(Sema *sema, Callee *callee, Symbol *functions, ExprList arguments)
{
    callee->expr.symbol = functions;
    if (is_alone_and_takes(functions, callee, arguments.count))
        return cxx_call_chosen(sema, callee, arguments);
    Overloading overloading = {sema, callee->expr.loc, functions->name, callee->object, .arguments = arguments};
    overloading_add_all(&overloading, functions);
    const Viable *best = overloading_best(&overloading);
    overloading_transcribe(&overloading, best);
    if (!best)
        return overloading_report(&overloading);
    callee->expr.symbol = best->found;
    return cxx_call_chosen(sema, callee, arguments);
}

Expr *cxx_call_best(Sema *sema, Loc loc, Symbol *functions, ExprList arguments, Entity **chosen)
{
    Callee callee = {.expr = {.loc = loc, .range = {loc, loc}}};
    Expr *call = resolve(sema, &callee, functions, arguments);
    *chosen = function_of(callee.expr.symbol);
    return call;
}

/* A builtin's overload is chosen as in C. The call is then that of any function, except that a checker or an operation
 * looks at its arguments as they are: __builtin_constant_p(object) copies nothing. */
static Expr *call_builtin(Sema *sema, Expr *callee, ExprList arguments, Loc close)
{
    CallSite site = {callee->loc, {callee->range.first, close}, {0}};
    VEC_FOR_EACH (argument, arguments) {
        *argument = (*argument)->is_lvalue ? *argument : cxx_value(sema, *argument);
        site.arguments = sema_add_argument(sema, site.arguments, *argument);
    }
    const BuiltinCall *builtin = sema_choose_overload(sema, callee, &site, &(Symbol *){NULL});
    if (!builtin)
        return expr_error(sema, callee->loc);
    const Type *signature = builtin->signature;
    if (builtin->row->checker || builtin->row->operation)
        return cxx_call_result(sema, builtin_call(sema, &site, builtin), signature->base);
    site.arguments = (ExprList){0};
    if (!sema_check_argument_count(sema, signature, builtin->name, arguments, close) ||
        !cxx_pass_arguments(sema, signature, NULL, arguments, &site.arguments))
        return expr_error(sema, callee->loc);
    return cxx_call_result(sema, builtin_call_node(sema, &site, builtin), signature->base);
}

static Expr *call_named(Sema *sema, Callee *callee, ExprList arguments, Loc close)
{
    Path *path = &callee->path;
    Symbol *functions = path->symbol;
    if (functions && functions->kind == SYMBOL_BUILTIN)
        return call_builtin(sema, &callee->expr, arguments, close);
    if (!functions && path->role == ROLE_DESTRUCTOR) /* of a type that has none ([expr.pseudo]) */
        return expr_conversion(sema, CONVERT_TO_VOID, cxx_void(sema), callee->object);
    bool is_member = functions && entity_of(functions)->owner->kind == REGION_CLASS;
    if (!path->qualifier && !is_member && !callee->expr.is_parenthesized)
        functions = cxx_add_associated(sema, functions, path->name, arguments);
    if (!functions)
        return cxx_value(sema, &callee->expr);
    callee->expr.range.last = close;
    return resolve(sema, callee, functions, arguments);
}

static Expr *call_pointer(Sema *sema, Expr *callee, ExprList arguments, Loc close)
{
    callee = cxx_operand(sema, callee);
    if (expr_is_error(callee))
        return callee;
    const Type *function = callee->type->base;
    if (callee->type->kind != TYPE_POINTER || function->kind != TYPE_FUNCTION)
        return SEMA_ERROR(sema, callee->loc, not_callable, .type = callee->type, .range = callee->range);
    ExprList passed = {0};
    if (!sema_check_argument_count(sema, function, NULL, arguments, close) ||
        !cxx_pass_arguments(sema, function, NULL, arguments, &passed))
        return expr_error(sema, callee->loc);
    Expr *call = cxx_plain_call(sema, callee->loc, callee, passed);
    call->range = (Range){callee->range.first, close};
    return cxx_call_result(sema, call, function->base);
}

Expr *cxx_call(Sema *sema, Expr *callee, ExprList arguments, Loc close)
{
    VEC_FOR_EACH (argument, arguments) {
        if ((*argument)->kind == EXPR_OVERLOADS && !((const Callee *)*argument)->path.symbol)
            *argument = cxx_value(sema, *argument);
        if (expr_is_error(*argument))
            return *argument;
    }
    if (callee->kind == EXPR_OVERLOADS)
        return call_named(sema, (Callee *)callee, arguments, close);
    Expr *call = cxx_try_operator(sema, callee->loc, "()", callee, arguments);
    return call ? call : call_pointer(sema, callee, arguments, close);
}
