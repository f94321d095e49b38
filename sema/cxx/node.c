/* sema/cxx/node.c: makes the nodes in which C++ is said. Nothing here checks a rule of the language.
 * A value of a class type is built in the place where it is wanted. So that only EXPR_IN_PLACE and calls need to know
 * that, whatever would hand such a value on is turned into an action on that place. */
#include "sema/cxx/internal.h"

ExprList cxx_list(Sema *sema, Expr *first, Expr *second)
{
    ExprList list = sema_add_argument(sema, (ExprList){0}, first);
    return second ? sema_add_argument(sema, list, second) : list;
}

Expr *cxx_size(Sema *sema, Loc loc, uint64_t size)
{
    return expr_integer(sema, loc, sema->types.size_type, size);
}

Expr *cxx_nothing(Sema *sema, Loc loc)
{
    return expr_conversion(sema, CONVERT_TO_VOID, cxx_void(sema), cxx_size(sema, loc, 0));
}

static Expr *implicit_unary(Sema *sema, ExprKind kind, const Type *type, Expr *operand)
{
    if (expr_is_error(operand))
        return operand;
    Expr *expr = expr_unary(sema, kind, operand->loc, type, operand);
    expr->range = operand->range;
    expr->depth = operand->depth;
    expr->is_implicit = true;
    return expr;
}

Expr *cxx_address_of(Sema *sema, Expr *object)
{
    if (object->kind == EXPR_DEREFERENCE && object->operand->type->kind == TYPE_POINTER &&
        object->operand->type->base == object->type)
        return object->operand;
    return implicit_unary(sema, EXPR_ADDRESS, cxx_pointer(sema, object->type), object);
}

Expr *cxx_object_at(Sema *sema, Expr *pointer)
{
    Expr *object = implicit_unary(sema, EXPR_DEREFERENCE, pointer->type->base, pointer);
    object->is_lvalue = object->type->kind != TYPE_FUNCTION;
    return object;
}

Expr *cxx_pointer_as(Sema *sema, Expr *pointer, const Type *pointee)
{
    return sema_convert_value(sema, pointer, cxx_pointer(sema, pointee));
}

Expr *cxx_field_of(Sema *sema, Loc loc, Expr *object, const Member *member, bool is_mutable)
{
    if (expr_is_error(object))
        return object;
    unsigned kept = member->type->kind == TYPE_REFERENCE ? 0 : QUALIFIER_VOLATILE | (is_mutable ? 0 : QUALIFIER_CONST);
    Expr *expr =
        EXPR_NEW(sema, EXPR_MEMBER, loc, cxx_qualified(sema, member->type, object->type->qualifiers & kept), member);
    expr->member.object = object;
    expr->member.field = member;
    expr->is_lvalue = true;
    expr->range.first = object->range.first;
    expr_adopt(sema, expr, object);
    return expr;
}

Expr *cxx_new_bound(Sema *sema, Loc loc, const Type *type)
{
    Expr *bound = EXPR_NEW(sema, EXPR_BOUND, loc, type, type);
    bound->is_implicit = true;
    return bound;
}

Expr *cxx_stand_in(Sema *sema, Loc loc, const Type *type)
{
    Expr *expr = cxx_new_bound(sema, loc, without_reference(type));
    expr->is_lvalue = type->kind == TYPE_REFERENCE;
    return expr;
}

static Expr *binding(Sema *sema, ExprKind kind, const Type *type, Expr *name, Expr *value, Expr *action)
{
    if (expr_is_error(action) || (value && expr_is_error(value)))
        return expr_error(sema, action->loc);
    Expr *expr = EXPR_NEW(sema, kind, action->loc, type, binding);
    expr->range = action->range;
    expr->is_implicit = true;
    expr->binding.name = name;
    expr->binding.value = value;
    expr->binding.action = action;
    expr->depth = action->depth;
    if (value)
        expr_adopt(sema, expr, value);
    return expr;
}

Expr *cxx_in_place(Sema *sema, Expr *name, Expr *action)
{
    return binding(sema, EXPR_IN_PLACE, name->type->base, name, NULL, action);
}

Expr *cxx_initialize_at(Sema *sema, Expr *object, Expr *value)
{
    if (!value || expr_is_error(value))
        return value;
    Expr *expr = expr_binary(sema, EXPR_INITIALIZE, value->loc, cxx_void(sema), object, value);
    expr->range = value->range;
    return expr;
}

static Expr *new_place(Sema *sema, const Expr *value)
{
    return cxx_new_bound(sema, value->loc, cxx_pointer(sema, value->type));
}

static Expr *initialize_place(Sema *sema, Expr *place, Expr *value)
{
    return cxx_initialize_at(sema, cxx_object_at(sema, place), value);
}

Expr *cxx_let(Sema *sema, Expr *name, Expr *value, Expr *body)
{
    if (body->is_lvalue)
        return cxx_object_at(sema, cxx_let(sema, name, value, cxx_address_of(sema, body)));
    if (!type_is_aggregate(body->type))
        return binding(sema, EXPR_LET, body->type, name, value, body);
    Expr *place = new_place(sema, body);
    return cxx_in_place(sema, place, cxx_let(sema, name, value, initialize_place(sema, place, body)));
}

Expr *cxx_then(Sema *sema, Expr *first, Expr *second)
{
    if (!first || !second)
        return first ? first : second;
    if (expr_is_error(first) || expr_is_error(second))
        return expr_error(sema, second->loc);
    if (second->is_lvalue)
        return cxx_object_at(sema, cxx_then(sema, first, cxx_address_of(sema, second)));
    if (!type_is_aggregate(second->type))
        return expr_binary(sema, EXPR_COMMA, second->loc, second->type, first, second);
    Expr *place = new_place(sema, second);
    return cxx_in_place(sema, place, cxx_then(sema, first, initialize_place(sema, place, second)));
}

Expr *cxx_guarded(Sema *sema, Expr *action, Expr *undoing)
{
    if (!action || !undoing || expr_is_error(action) || expr_is_error(undoing))
        return action;
    return expr_binary(sema, EXPR_GUARDED, action->loc, cxx_void(sema), action, undoing);
}

Expr *cxx_choice(Sema *sema, Expr *condition, Expr *if_true, Expr *if_false)
{
    if (expr_is_error(condition) || expr_is_error(if_true) || expr_is_error(if_false))
        return expr_error(sema, condition->loc);
    if (type_is_aggregate(if_true->type)) {
        Expr *place = new_place(sema, if_true);
        return cxx_in_place(sema, place,
                            cxx_choice(sema, condition, initialize_place(sema, place, if_true),
                                       initialize_place(sema, place, if_false)));
    }
    Expr *expr = EXPR_NEW(sema, EXPR_CONDITIONAL, condition->loc, if_true->type, choice);
    expr->choice.condition = sema_convert_value(sema, condition, sema_type(sema, TYPE_BOOL));
    expr->choice.if_true = if_true;
    expr->choice.if_false = if_false;
    expr->range = (Range){condition->range.first, if_false->range.last};
    expr_adopt(sema, expr, condition);
    expr_adopt(sema, expr, if_true);
    expr_adopt(sema, expr, if_false);
    return fold_conditional(sema, expr);
}

Expr *cxx_for_each(Sema *sema, Expr *name, Expr *first, Expr *count, Operator direction, Expr *action)
{
    Expr *end = expr_binary(sema, EXPR_OFFSET, first->loc, first->type, first,
                            sema_convert_value(sema, count, sema->types.ptrdiff_type));
    Expr *loop = binding(sema, EXPR_FOR_EACH, cxx_void(sema), name, end, cxx_full_expression(sema, action));
    loop->op = direction;
    return loop;
}

Expr *cxx_function_address(Sema *sema, Loc loc, Entity *function)
{
    if (function->is_defaulted && !function->is_deleted && !function->is_queued) {
        function->is_queued = true;
        VEC_PUSH(sema->permanent, sema->cxx->queued, function);
    }
    return sema_function_pointer(sema, loc, expr_symbol(sema, loc, &function->symbol));
}

Expr *cxx_plain_call(Sema *sema, Loc loc, Expr *callee, ExprList arguments)
{
    Range range = {loc, loc};
    VEC_FOR_EACH (argument, arguments)
        if (expr_is_error(*argument))
            return *argument;
    if (expr_is_error(callee))
        return callee;
    Expr *call = expr_call(sema, EXPR_CALL, loc, range, sema_call_node_type(sema, callee->type->base->base), arguments);
    call->call.callee = callee;
    expr_adopt(sema, call, callee);
    return call;
}

Expr *cxx_as_class(Sema *sema, Expr *object, const Region *class)
{
    if (expr_is_error(object))
        return object;
    if (class_distance(class_of(object->type), class) >= 0) {
        for (const Region *own = class_of(object->type); own != class; own = own->base) {
            if (!own->base_member) /* it is not laid out yet, so this is not evaluated */
                return cxx_object_at(sema, cxx_pointer_as(sema, cxx_address_of(sema, object), region_type(class)));
            Range range = object->range;
            uint16_t depth = object->depth;
            object = cxx_field_of(sema, object->loc, object, own->base_member, false);
            object->is_implicit = true;
            object->range = range;
            object->depth = depth + (own->base == class);
        }
        return object;
    }
    if (object->kind == EXPR_MEMBER && object->member.field->is_base)
        return cxx_as_class(sema, object->member.object, class);
    const Type *type = cxx_qualified(sema, region_type(class), object->type->qualifiers);
    return cxx_object_at(sema, cxx_as_class_pointer(sema, cxx_address_of(sema, object), cxx_pointer(sema, type)));
}

Expr *cxx_as_class_pointer(Sema *sema, Expr *pointer, const Type *type)
{
    if (expr_is_error(pointer))
        return pointer;
    const Region *from = class_of(pointer->type->base), *to = class_of(type->base);
    bool is_upwards = class_distance(from, to) >= 0;
    if ((is_upwards ? class_base_offset(from, to) : class_base_offset(to, from)) == 0)
        return sema_convert_value(sema, pointer, type);
    if (is_upwards && pointer->kind == EXPR_ADDRESS) /* so that it can be a constant */
        return sema_convert_value(sema, cxx_address_of(sema, cxx_as_class(sema, pointer->operand, to)), type);
    Expr *moved = implicit_unary(sema, EXPR_CLASS_POINTER, type->unqualified, pointer);
    expr_adopt(sema, moved, pointer);
    return moved;
}
