/* sema/cxx/conditional.c: the ?: operator, which may give an object or a class (C++17 [expr.cond]), and the type in
 * which two pointers meet ([expr]p15). */
#include "sema/cxx/internal.h"

/* The type with the qualifiers of both at each level, and const above any level that gains one. NULL if the two differ
 * in more than qualifiers. */
static const Type *joined_qualifiers(Sema *sema, const Type *a, const Type *b)
{
    unsigned qualifiers = a->qualifiers | b->qualifiers;
    if (a->plain == b->plain)
        return cxx_qualified(sema, a, qualifiers);
    const Type *inner =
        a->kind == TYPE_POINTER && b->kind == TYPE_POINTER ? joined_qualifiers(sema, a->base, b->base) : NULL;
    return inner ? cxx_qualified(sema, cxx_pointer(sema, inner), qualifiers | QUALIFIER_CONST) : NULL;
}

/* The one that the other is derived from, with the qualifiers of both; NULL if there is none. */
static const Type *common_base(Sema *sema, const Type *a, const Type *b)
{
    const Type *base = class_distance(class_of(a), class_of(b)) >= 0   ? b
                       : class_distance(class_of(b), class_of(a)) >= 0 ? a
                                                                       : NULL;
    return base ? cxx_qualified(sema, base, a->qualifiers | b->qualifiers) : NULL;
}

const Type *cxx_composite_pointer(Sema *sema, const Expr *a, const Expr *b)
{
    if (a->type->kind == TYPE_POINTER && cxx_is_null(sema, b))
        return a->type;
    if (b->type->kind == TYPE_POINTER && cxx_is_null(sema, a))
        return b->type;
    if (a->type->kind != TYPE_POINTER || b->type->kind != TYPE_POINTER)
        return NULL;
    const Type *first = a->type->base, *second = b->type->base;
    const Type *pointee = first->kind == TYPE_VOID || second->kind == TYPE_VOID
                              ? cxx_qualified(sema, cxx_void(sema), first->qualifiers | second->qualifiers)
                          : class_of(first) ? common_base(sema, first, second)
                                            : joined_qualifiers(sema, first, second);
    return pointee ? cxx_pointer(sema, pointee) : NULL;
}

/* A constant such as a static member may have a value and no definition. */
static bool is_only_a_value(const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL && expr->symbol->initializer && !expr->symbol->is_defined;
}

/* The type of the object that the operator gives, or NULL if it gives a value. */
static const Type *common_object(Sema *sema, Expr *a, Expr *b)
{
    if (!a->is_lvalue || !b->is_lvalue || !cxx_is_lvalue(a) || !cxx_is_lvalue(b) || expr_bit_field(a) ||
        expr_bit_field(b) || is_only_a_value(a) || is_only_a_value(b))
        return NULL;
    if (a->type->plain == b->type->plain)
        return cxx_qualified(sema, a->type, b->type->qualifiers);
    return common_base(sema, a->type, b->type);
}

/* If one has a class type, exactly one must convert to the type of the other. */
static const Type *common_class(Sema *sema, Expr *a, Expr *b)
{
    const Type *base = common_base(sema, a->type, b->type);
    if (base)
        return base->unqualified;
    bool to_b = cxx_rank(sema, a, b->type->unqualified, ALLOW_IMPLICIT).fit != FIT_NONE;
    bool to_a = cxx_rank(sema, b, a->type->unqualified, ALLOW_IMPLICIT).fit != FIT_NONE;
    return to_a == to_b ? NULL : (to_a ? a : b)->type->unqualified;
}

static Expr *choice_of(Sema *sema, Expr *condition, Expr *if_true, Expr *if_false, const Type *type)
{
    if_true = cxx_convert(sema, FOR_INITIALIZER, if_true, type);
    return cxx_choice(sema, condition, if_true, cxx_convert(sema, FOR_INITIALIZER, if_false, type));
}

/* A known condition gives a variable itself, so that its value can be a constant. */
static Expr *choice_of_objects(Sema *sema, Expr *condition, Expr *if_true, Expr *if_false, const Type *type)
{
    Expr *chosen = condition->kind != EXPR_INTEGER ? NULL : condition->integer ? if_true : if_false;
    if (chosen && chosen->kind == EXPR_SYMBOL && type_is_number(type) && chosen->type->qualifiers == type->qualifiers)
        return sema_parenthesize(chosen, condition->range.first, if_false->range.last);
    return cxx_object_at(sema, choice_of(sema, condition, if_true, if_false, type_reference(&sema->types, type)));
}

Expr *cxx_conditional(Sema *sema, Loc loc, Expr *condition, Expr *if_true, Expr *if_false)
{
    condition = cxx_condition(sema, condition);
    const Type *type = common_object(sema, if_true, if_false);
    if (type)
        return choice_of_objects(sema, condition, if_true, if_false, type);
    if_true = cxx_value(sema, if_true);
    if_false = cxx_value(sema, if_false);
    const Type *a = if_true->type, *b = if_false->type;
    if (a->kind == TYPE_VOID && b->kind == TYPE_VOID)
        return cxx_choice(sema, condition, if_true, if_false);
    type = class_of(a) || class_of(b) ? common_class(sema, if_true, if_false)
           : a->plain == b->plain     ? a
                                      : cxx_composite_pointer(sema, if_true, if_false);
    if (type)
        return choice_of(sema, condition, if_true, if_false, type);
    if_true = cxx_operand(sema, if_true);
    if_false = cxx_operand(sema, if_false);
    if (!type_is_arithmetic(if_true->type) || !type_is_arithmetic(if_false->type) || is_scoped_enumeration(a) ||
        is_scoped_enumeration(b))
        return sema_refuse_operands(sema, loc, "?:", if_true, if_false);
    return sema_conditional(sema, loc, condition, if_true, if_false);
}
