/* sema/cxx/convert.c: carries out the implicit conversions that sema/cxx/rank.c finds (C++17 [conv], [class.conv],
 * [dcl.init.ref]). */
#include "sema/cxx/internal.h"

static Expr *function_value(Sema *sema, Expr *overloads, const Type *type)
{
    Callee *callee = (Callee *)overloads;
    Symbol *found = cxx_pick_function(overloads, type);
    if (found) {
        if (!cxx_may_call(sema, overloads->loc, found, callee->named, NULL))
            return expr_error(sema, overloads->loc);
        return cxx_function_address(sema, overloads->loc, function_of(found));
    }
    if (callee->path.symbol)
        return sema_refuse_overloads(sema, overloads);
    if (callee->path.role == ROLE_DESTRUCTOR)
        return SEMA_ERROR(sema, overloads->loc, must_be_called, .name = callee->path.name);
    cxx_report_missing(sema, &callee->path, false);
    return expr_error(sema, overloads->loc);
}

Expr *cxx_value(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_OVERLOADS)
        return function_value(sema, expr, NULL);
    if (expr->kind == EXPR_BRACES)
        return SEMA_ERROR(sema, expr->loc, braces_without_type, .range = expr->range);
    if (class_of(expr->type))
        return expr;
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE)
        return cxx_discard(sema, expr);
    return sema_value(sema, expr->type->kind == TYPE_ARRAY ? cxx_materialize(sema, expr) : expr);
}

Symbol *cxx_operand_conversion(Sema *sema, Expr *object)
{
    Overloading overloading = {.sema = sema, .object = object};
    FOR_EACH_OVERLOAD (found, cxx_conversion_functions(sema, class_of(object->type)))
        if (!function_of(found)->is_explicit && !class_of(without_reference(function_of(found)->declared->base)))
            overloading_add(&overloading, found, ALLOW_STANDARD);
    const Viable *best = overloading_best(&overloading);
    return best ? best->found : NULL;
}

Expr *cxx_operand(Sema *sema, Expr *expr)
{
    Symbol *conversion = class_of(expr->type) ? cxx_operand_conversion(sema, expr) : NULL;
    if (conversion)
        expr = cxx_call_member(sema, expr->loc, conversion, expr, (ExprList){0});
    expr = cxx_value(sema, expr);
    if (expr->type->tag && type_is_integer(expr->type) && !is_scoped_enumeration(expr->type))
        return sema_convert_value(sema, expr, cxx_promoted_type(sema, expr));
    return expr;
}

Expr *cxx_condition(Sema *sema, Expr *expr)
{
    const Type *truth = sema_type(sema, TYPE_BOOL);
    expr = cxx_value(sema, expr);
    if (cxx_rank(sema, expr, truth, ALLOW_EXPLICIT).fit == FIT_NONE)
        return SEMA_ERROR(sema, expr->loc, not_a_condition, .type = expr->type, .range = expr->range);
    return cxx_convert_allowing(sema, FOR_INITIALIZER, expr, truth, ALLOW_EXPLICIT);
}

static Expr *refuse_conversion(Sema *sema, Purpose purpose, Expr *expr, const Type *type)
{
    if (expr->kind == EXPR_OVERLOADS)
        expr = cxx_value(sema, expr);
    const Region *from = class_of(expr->type->kind == TYPE_POINTER ? expr->type->base : expr->type);
    const Region *to = class_of(without_reference(type));
    if (expr_is_error(expr) || (from && from->is_faulty) || (to && to->is_faulty))
        return expr_error(sema, expr->loc);
    if (type->kind == TYPE_REFERENCE && expr->type->kind != TYPE_VOID)
        return SEMA_ERROR(sema, expr->range.first, cannot_bind, .type = type, .other_type = expr->type,
                          .text = cxx_is_lvalue(expr) ? "an object" : "a temporary", .range = expr->range);
    sema_report_misfit(sema, ASSIGN_INCOMPATIBLE, purpose, expr, type);
    return expr_error(sema, expr->loc);
}

static Expr *convert_by_function(Sema *sema, Expr *expr, const Type *type, Symbol *found)
{
    if (!found)
        return SEMA_ERROR(sema, expr->range.first, ambiguous_conversion, .type = expr->type, .other_type = type,
                          .range = expr->range);
    const Entity *function = function_of(found);
    if (function->role == ROLE_CONSTRUCTOR)
        return cxx_call_constructor(sema, expr->loc, region_type(function->owner), found, cxx_list(sema, expr, NULL),
                                    0);
    return cxx_call_member(sema, expr->loc, found, expr, (ExprList){0});
}

static bool is_reference_related(const Type *from, const Type *referee)
{
    return from->plain == referee->plain || class_distance(class_of(from), class_of(referee)) > 0;
}

static Expr *bind_reference(Sema *sema, Purpose purpose, Expr *expr, const Type *referee)
{
    if (referee->kind == TYPE_FUNCTION)
        return expr->kind == EXPR_OVERLOADS ? function_value(sema, expr, referee) : sema_value(sema, expr);
    if (expr->is_lvalue && expr_bit_field(expr)) {
        if (!(referee->qualifiers & QUALIFIER_CONST))
            return SEMA_ERROR(sema, expr->loc, has_no_address, .text = "a bit-field", .range = expr->range);
        expr = cxx_value(sema, expr);
    }
    if (!is_reference_related(expr->type, referee))
        expr = cxx_convert(sema, purpose, expr, referee->unqualified);
    expr = cxx_materialize(sema, expr);
    if (class_of(referee) && !expr_is_error(expr)) {
        cxx_check_base_access(sema, expr->loc, class_of(expr->type), class_of(referee));
        expr = cxx_as_class(sema, expr, class_of(referee));
    }
    return cxx_pointer_as(sema, cxx_address_of(sema, expr), referee);
}

static Expr *convert_scalar(Sema *sema, Expr *expr, const Type *type)
{
    bool is_string = expr->kind == EXPR_STRING;
    Expr *value = expr->kind == EXPR_OVERLOADS ? function_value(sema, expr, type->base) : cxx_value(sema, expr);
    if (type->kind != TYPE_POINTER || value->type->kind != TYPE_POINTER)
        return sema_convert_value(sema, value, type);
    if (is_string && !(type->base->qualifiers & QUALIFIER_CONST))
        SEMA_REPORT(sema, expr->loc, writable_string, .type = type, .range = expr->range);
    const Region *from = class_of(value->type->base), *to = class_of(type->base);
    if (!from || !to)
        return sema_convert_value(sema, value, type);
    cxx_check_base_access(sema, expr->loc, from, to);
    return cxx_as_class_pointer(sema, value, type);
}

/* A list for a reference makes a temporary, unless its one item is what the reference can be bound to. */
static Expr *convert_list(Sema *sema, Purpose purpose, Expr *braces, const Type *type, Allowed allowed)
{
    ExprList items = ((const Braces *)braces)->items;
    unsigned how = allowed == ALLOW_EXPLICIT ? CONSTRUCT_DIRECT : 0;
    if (type->kind != TYPE_REFERENCE)
        return cxx_list_initialize(sema, type, braces, how);
    bool binds_item = items.count == 1 && is_reference_related(items.items[0]->type, type->base);
    Expr *value = binds_item ? items.items[0] : cxx_list_initialize(sema, type->base->unqualified, braces, how);
    return cxx_convert(sema, purpose, value, type);
}

Expr *cxx_convert_allowing(Sema *sema, Purpose purpose, Expr *expr, const Type *type, Allowed allowed)
{
    if (expr_is_error(expr) || type_is_error(type))
        return expr_error(sema, expr->loc);
    if (expr->kind == EXPR_BRACES)
        return convert_list(sema, purpose, expr, type, allowed);
    Sequence sequence = cxx_rank(sema, expr, type, allowed);
    if (sequence.fit == FIT_NONE)
        return refuse_conversion(sema, purpose, expr, type);
    if (sequence.fit == FIT_USER)
        expr = convert_by_function(sema, expr, type, sequence.function);
    if (expr_is_error(expr))
        return expr;
    if (type->kind == TYPE_REFERENCE)
        return bind_reference(sema, purpose, expr, type->base);
    if (!class_of(type))
        return convert_scalar(sema, expr, type);
    return cxx_construct(sema, expr->loc, type, cxx_list(sema, expr, NULL), 0);
}

Expr *cxx_convert(Sema *sema, Purpose purpose, Expr *expr, const Type *type)
{
    return cxx_convert_allowing(sema, purpose, expr, type, ALLOW_IMPLICIT);
}
