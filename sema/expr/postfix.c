/* sema/expr/postfix.c: subscripts and members (C17 6.5.2.1, 6.5.2.3). */
#include "sema/constant/fold.h"
#include "sema/expr/expression.h"
#include "sema/pedantic.h"
#include "support/suggest.h"

static Expr *vector_lane(Sema *sema, Loc loc, Expr *vector, Expr *index)
{
    const Type *type = vector->type;
    Expr *lane =
        expr_binary(sema, EXPR_LANE, loc, type_qualified(&sema->types, type->base, type->qualifiers, type->space),
                    vector, sema_convert_value(sema, index, sema_type(sema, TYPE_INT)));
    lane->is_lvalue = vector->is_lvalue;
    return fold_lanes(sema, lane);
}

/* p[i] means *(p + i) (C17 6.5.2.1p2). It keeps a node of its own, so that warnings can tell that it is a subscript. */
static Expr *element(Sema *sema, Loc loc, Expr *pointer, Expr *index)
{
    const Type *type = pointer->type->base;
    if (!sema_require_steppable(sema, loc, pointer->type))
        return expr_error(sema, loc);
    if (type->kind == TYPE_FUNCTION)
        return SEMA_ERROR(sema, loc, not_subscriptable, .type = pointer->type, .range = pointer->range);
    Expr *expr =
        expr_binary(sema, EXPR_INDEX, loc, type, pointer, sema_convert_value(sema, index, sema->types.ptrdiff_type));
    expr->is_lvalue = true;
    return expr;
}

static Expr *decay_for_constant_index(Sema *sema, Expr *array)
{
    if (UNLIKELY(sema_is_in_register_array(sema, array)))
        SEMA_REPORT(sema, array->loc, not_in_standard_c, .text = "a subscript on a register array");
    return sema_decay(sema, array);
}

Expr *sema_subscript(Sema *sema, Loc loc, Expr *left, Expr *right, Loc close)
{
    Expr *base = left, *index = sema_value(sema, right);
    if (left->type->kind == TYPE_ARRAY && index->kind == EXPR_INTEGER) /* as in GCC, it may then be `register` */
        base = decay_for_constant_index(sema, left);
    else if (left->type->kind != TYPE_VECTOR)
        base = sema_value(sema, left);
    if (UNLIKELY(!left->is_lvalue) && left->type->kind == TYPE_ARRAY)
        sema_require_c99(sema, loc, "a subscript on an array that is no lvalue");
    if (expr_is_error(base) || expr_is_error(index))
        return expr_error(sema, loc);
    /* Addition commutes, so 2[p] is p[2]. */
    if (index->type->kind == TYPE_POINTER && type_is_integer(base->type)) {
        Expr *pointer = index;
        index = base;
        base = pointer;
    }
    if (base->type->kind != TYPE_POINTER && base->type->kind != TYPE_VECTOR)
        return SEMA_ERROR(sema, loc, not_subscriptable, .type = base->type, .range = base->range);
    if (!type_is_integer(index->type))
        return SEMA_ERROR(sema, index->loc, subscript_not_integer, .type = index->type, .range = index->range);
    Expr *expr =
        base->type->kind == TYPE_VECTOR ? vector_lane(sema, loc, base, index) : element(sema, loc, base, index);
    expr->range = (Range){left->range.first, close};
    return expr;
}

static void suggest_members(Suggestion *suggestion, const Tag *tag)
{
    VEC_FOR_EACH (member, tag->members) {
        if (member->name)
            suggestion_consider(suggestion, member->name->text);
        else if (type_is_record(member->type))
            suggest_members(suggestion, member->type->tag);
    }
}

const Member *sema_find_member(Sema *sema, Loc loc, const Type *record, const Name *name)
{
    const Member *member = map_get(&record->tag->members_by_name, map_key(name));
    if (UNLIKELY(!member)) {
        Suggestion suggestion = {.written = name->text};
        suggest_members(&suggestion, record->tag);
        SEMA_REPORT(sema, loc, no_such_member, .type = record->unqualified, .name = name,
                    .suggestion = suggestion.best);
    }
    return member;
}

/* A member of a const struct is const (C17 6.5.2.3p3), and a member of a struct in global memory is in global
 * memory. */
static Expr *member_of(Sema *sema, Loc loc, Expr *object, const Member *member)
{
    const Type *type = member->type->unqualified;
    if (object->is_lvalue)
        type = type_qualified(&sema->types, member->type,
                              object->type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE), object->type->space);
    Expr *expr = EXPR_NEW(sema, EXPR_MEMBER, loc, type, member);
    expr->member.object = object;
    expr->member.field = member;
    expr->is_lvalue = object->is_lvalue;
    expr->range.first = object->range.first;
    expr_adopt(sema, expr, object);
    return expr;
}

Expr *sema_member(Sema *sema, Loc loc, Expr *object, const Name *name)
{
    const Type *type = object->type;
    if (type->kind == TYPE_VECTOR && !type->is_gnu_vector)
        return sema_swizzle(sema, loc, object, name);
    if (type_is_error(type))
        return object;
    if (type->kind == TYPE_POINTER && (type_is_record(type->base) || type->base->kind == TYPE_VECTOR))
        return SEMA_ERROR(sema, loc, dot_on_pointer, .type = type->unqualified, .name = name, .range = object->range);
    if (!type_is_record(type))
        return SEMA_ERROR(sema, loc, has_no_members, .type = type->unqualified, .name = name, .range = object->range);
    if (!type->tag->is_complete)
        return SEMA_ERROR(sema, loc, incomplete_value, .type = type->unqualified, .range = object->range);
    if (UNLIKELY(type->qualifiers & QUALIFIER_ATOMIC))
        return SEMA_ERROR(sema, loc, member_of_atomic, .type = type, .range = object->range);
    /* In `struct { union { int x; }; } s`, s.x takes two steps: to the anonymous union, and then to x. */
    for (;;) {
        const Member *member = sema_find_member(sema, loc, object->type, name);
        if (!member)
            return expr_error(sema, loc);
        object = member_of(sema, loc, object, member);
        if (member->name)
            return object;
    }
}

/* p->m is (*p).m (C17 6.5.2.3p4), so later phases see only the dot. */
Expr *sema_arrow(Sema *sema, Loc loc, Expr *pointer, const Name *name)
{
    pointer = sema_value(sema, pointer);
    if (pointer->type->kind == TYPE_POINTER) {
        Expr *object = sema_dereference(sema, pointer->range.first, pointer);
        object->is_implicit = true;
        return sema_member(sema, loc, object, name);
    }
    if (type_is_record(pointer->type) || pointer->type->kind == TYPE_VECTOR)
        return SEMA_ERROR(sema, loc, arrow_on_value, .type = pointer->type, .name = name, .range = pointer->range);
    return sema_member(sema, loc, pointer, name);
}

ExprList sema_add_argument(Sema *sema, ExprList list, Expr *argument)
{
    VEC_PUSH(&sema->tree, list, argument);
    return list;
}
