/* sema/cxx/temporary.c: temporaries, how long they live, and the destruction of any object (C++17 [class.temporary],
 * [class.dtor]). */
#include "sema/cxx/internal.h"

bool cxx_is_lvalue(const Expr *expr)
{
    if (!expr->is_lvalue)
        return expr->type->kind == TYPE_FUNCTION;
    while (expr->kind == EXPR_MEMBER)
        expr = expr->member.object;
    return expr->kind != EXPR_TEMPORARY;
}

bool cxx_needs_destruction(const Type *type)
{
    const Region *class = class_of(type_without_arrays(type));
    return class && class->destructor && !class->destructor->is_trivial;
}

Expr *cxx_destroy_elements(Sema *sema, Loc loc, Expr *first, Expr *count)
{
    Expr *element = cxx_new_bound(sema, loc, first->type);
    Expr *action = cxx_destroy(sema, loc, cxx_object_at(sema, element), false);
    return action ? cxx_for_each(sema, element, first, count, OP_SUBTRACT, action) : NULL;
}

Expr *cxx_destroy(Sema *sema, Loc loc, Expr *object, bool is_base)
{
    const Type *type = object->type;
    const Region *class = class_of(type_without_arrays(type));
    if (!class || !class->destructor)
        return NULL;
    if (type->kind == TYPE_ARRAY)
        return cxx_destroy_elements(sema, loc, sema_value(sema, object), cxx_size(sema, loc, type->length));
    Entity *destructor = class->destructor;
    if (!cxx_may_call(sema, loc, &destructor->symbol, class, is_base ? NULL : class) || destructor->is_trivial)
        return NULL;
    Expr *callee = cxx_function_address(sema, loc, is_base ? destructor : cxx_complete_variant(sema, destructor));
    Expr *self = cxx_pointer_as(sema, cxx_address_of(sema, object), region_type(class));
    return sema_convert_value(sema, cxx_plain_call(sema, loc, callee, cxx_list(sema, self, NULL)), cxx_void(sema));
}

Expr *cxx_materialize(Sema *sema, Expr *expr)
{
    if (expr->is_lvalue || expr_is_error(expr))
        return expr;
    Expr *temporary = EXPR_NEW(sema, EXPR_TEMPORARY, expr->loc, expr->type, binding);
    Expr *name = cxx_new_bound(sema, expr->loc, cxx_pointer(sema, expr->type));
    temporary->range = expr->range;
    temporary->depth = expr->depth;
    temporary->is_lvalue = temporary->is_implicit = true;
    temporary->binding.name = name;
    temporary->binding.value = expr;
    temporary->binding.action = cxx_destroy(sema, expr->loc, cxx_object_at(sema, name), false);
    sema->cxx->has_temporaries |= temporary->binding.action != NULL;
    return temporary;
}

Expr *cxx_discard(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE) {
        expr->is_lvalue = false; /* as in C, where an assignment gives a value */
        expr->type = expr->type->unqualified;
        return expr;
    }
    if (expr->kind == EXPR_DEREFERENCE && expr->is_implicit && !(expr->type->qualifiers & QUALIFIER_VOLATILE))
        return expr->operand->kind == EXPR_ADDRESS ? cxx_discard(sema, expr->operand->operand) : expr->operand;
    if (type_is_aggregate(expr->type))
        return cxx_materialize(sema, expr);
    return expr->kind == EXPR_OVERLOADS ? cxx_value(sema, expr) : sema_discard(sema, expr);
}

static void seek_temporary(void *context, const Expr *expr)
{
    bool *found = context;
    for (; expr_is_chain_link(expr) && expr_previous_link(expr); expr = expr_previous_link(expr))
        seek_temporary(found, expr->right);
    *found = *found || (expr->kind == EXPR_TEMPORARY && expr->binding.action);
    if (!*found && expr->kind != EXPR_FULL)
        expr_for_each_operand(expr, seek_temporary, found);
}

Expr *cxx_full_expression(Sema *sema, Expr *expr)
{
    bool has_temporary = false;
    if (expr && sema->cxx->has_temporaries)
        seek_temporary(&has_temporary, expr);
    if (!has_temporary)
        return expr;
    if (expr->is_lvalue) {
        expr = expr_conversion(sema, CONVERT_TO_VOID, cxx_void(sema), expr);
    } else if (type_is_aggregate(expr->type)) {
        Expr *place = cxx_new_bound(sema, expr->loc, cxx_pointer(sema, expr->type));
        return cxx_in_place(sema, place,
                            cxx_full_expression(sema, cxx_initialize_at(sema, cxx_object_at(sema, place), expr)));
    }
    Expr *full = expr_unary(sema, EXPR_FULL, expr->loc, expr->type, expr);
    full->range = expr->range;
    full->is_implicit = true;
    return full;
}

static void extend_in_value(Sema *sema, Expr **value, const Symbol *variable, Symbols *extended);

static Symbol *lasting_object(Sema *sema, const Expr *temporary, const Symbol *variable)
{
    Symbol *object = symbol_new(sema, sema->permanent, SYMBOL_VARIABLE, NULL, temporary->loc, temporary->type);
    object->duration = variable->duration;
    object->is_implicit = object->is_defined = object->is_written_at_run_time = true;
    return object;
}

/* `address` is what a reference is bound to: the temporary, or any part of it ([class.temporary]p6). */
static void extend_in_reference(Sema *sema, Expr **address, const Symbol *variable, Symbols *extended)
{
    Expr **object = address;
    for (;;) {
        const Expr *expr = *object;
        if (expr->kind == EXPR_MEMBER)
            object = &(*object)->member.object;
        else if (expr_is_array_element(expr))
            object = &(*object)->left->operand;
        else if (expr->kind == EXPR_COMMA)
            object = &(*object)->right;
        else if (expr->is_implicit && (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_DEREFERENCE ||
                                       (expr->kind == EXPR_CONVERT && expr->conversion == CONVERT_POINTER)))
            object = &(*object)->operand;
        else
            break;
    }
    Expr *temporary = *object;
    if (temporary->kind != EXPR_TEMPORARY)
        return;
    Expr *value = temporary->binding.value;
    extend_in_value(sema, &value, variable, extended);
    Symbol *lasting = lasting_object(sema, temporary, variable);
    *object = expr_symbol(sema, temporary->loc, lasting);
    if (lasting->duration != DURATION_AUTOMATIC && expr_is_constant(value))
        lasting->initializer = value;
    else
        *object = cxx_then(sema, cxx_initialize_at(sema, *object, value), *object);
    VEC_PUSH(&sema->scratch, *extended, lasting);
}

/* An aggregate that needs its own address is made by a chain of actions, one for each part. */
static void extend_in_actions(Sema *sema, Expr *chain, const Symbol *variable, Symbols *extended)
{
    VEC(Expr *) actions = {0};
    for (; chain->kind == EXPR_COMMA; chain = chain->left)
        VEC_PUSH(&sema->scratch, actions, chain->right);
    VEC_PUSH(&sema->scratch, actions, chain);
    while (actions.count) {
        Expr *action = VEC_POP(actions);
        if (action->kind == EXPR_INITIALIZE && action->left->type->kind == TYPE_REFERENCE)
            extend_in_reference(sema, &action->right, variable, extended);
        else if (action->kind == EXPR_INITIALIZE)
            extend_in_value(sema, &action->right, variable, extended);
    }
}

/* A reference that is a member of an aggregate also extends the life of its temporary. */
static void extend_in_value(Sema *sema, Expr **value, const Symbol *variable, Symbols *extended)
{
    if ((*value)->kind == EXPR_IN_PLACE)
        extend_in_actions(sema, (*value)->binding.action, variable, extended);
    if ((*value)->kind != EXPR_INITIALIZER)
        return;
    const Type *type = (*value)->type;
    VEC_FOR_EACH (item, (*value)->initializer) {
        if (type_is_record(type) && type->tag->members.items[item->index].type->kind == TYPE_REFERENCE)
            extend_in_reference(sema, &item->value, variable, extended);
        else
            extend_in_value(sema, &item->value, variable, extended);
    }
}

void cxx_extend_temporaries(Sema *sema, Expr **initializer, const Symbol *variable, Symbols *extended)
{
    if (variable->type->kind == TYPE_REFERENCE)
        extend_in_reference(sema, initializer, variable, extended);
    else
        extend_in_value(sema, initializer, variable, extended);
}
