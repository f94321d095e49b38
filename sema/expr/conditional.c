/* sema/expr/conditional.c: the ?: operator (C17 6.5.15; OpenCL C, "Ternary Selection Operator"). */
#include "sema/constant/fold.h"
#include "sema/expr/expression.h"
#include "sema/pedantic.h"

static const Type *mismatch(Sema *sema, Loc loc, const Expr *a, const Expr *b)
{
    return sema_refuse_operands(sema, loc, "?:", a, b)->type;
}

static void warn_of_mixture(Sema *sema, Loc loc, const Expr *a, const Expr *b)
{
    SEMA_REPORT(sema, loc, arms_differ, .type = a->type, .other_type = b->type, .range = a->range,
                .other_range = b->range);
}

/* The result may point at what either arm points at, so its pointee gets the qualifiers of both, and is void if one of
 * them is (C17 6.5.15p6). */
static const Type *common_pointer(Sema *sema, Loc loc, const Expr *a, const Expr *b)
{
    if (a->type->kind == TYPE_POINTER && expr_is_null_pointer(b))
        return a->type;
    if (b->type->kind == TYPE_POINTER && expr_is_null_pointer(a))
        return b->type;
    if (a->type->kind != b->type->kind) {
        if (!type_is_integer(a->type) && !type_is_integer(b->type))
            return mismatch(sema, loc, a, b);
        warn_of_mixture(sema, loc, a, b);
        return a->type->kind == TYPE_POINTER ? a->type : b->type;
    }
    AddressSpace space;
    if (!sema_common_space(sema, loc, a, b, &space))
        return sema_error_type(sema);
    const Type *first = a->type->base, *second = b->type->base, *pointee = sema_type(sema, TYPE_VOID);
    if (types_are_compatible(first->plain, second->plain))
        pointee = type_composite(&sema->types, first->unqualified, second->unqualified);
    else if (first->kind != TYPE_VOID && second->kind != TYPE_VOID)
        warn_of_mixture(sema, loc, a, b);
    else if (mixes_function_and_void(a->type, b->type))
        sema_report_function_and_void(sema, loc);
    sema_check_array_qualifiers(sema, loc, a->type, b->type);
    unsigned qualifiers = first->qualifiers | second->qualifiers;
    if (pointee->kind == TYPE_VOID)
        qualifiers &= ~(unsigned)QUALIFIER_ATOMIC;
    return type_pointer(&sema->types, type_qualified(&sema->types, pointee, qualifiers, space));
}

/* The type of the result under a scalar condition. */
static const Type *unify_arms(Sema *sema, Loc loc, Expr **if_true, Expr **if_false)
{
    const Type *a = (*if_true)->type, *b = (*if_false)->type;
    if (type_is_arithmetic(a) && type_is_arithmetic(b))
        return sema_unify_arithmetic(sema, if_true, if_false);
    if (a->kind == TYPE_VOID || b->kind == TYPE_VOID) {
        if (a->kind != b->kind)
            REPORT_IN_C(sema, loc, not_in_standard_c, .text = "a ?: with only one 'void' arm");
        return sema_type(sema, TYPE_VOID);
    }
    if (a->kind == TYPE_VECTOR || b->kind == TYPE_VECTOR)
        return sema_unify_vectors(sema, loc, if_true, if_false) ? (*if_true)->type : sema_error_type(sema);
    if (a->kind == TYPE_BLOCK || b->kind == TYPE_BLOCK)
        return SEMA_ERROR(sema, loc, block_is_arm, .range = (*if_true)->range)->type;
    if (a->kind == TYPE_POINTER || b->kind == TYPE_POINTER)
        return common_pointer(sema, loc, *if_true, *if_false);
    if (a->plain != b->plain || a->kind == TYPE_SAMPLER || type_is_memory_object(a))
        return mismatch(sema, loc, *if_true, *if_false);
    return a;
}

/* A vector condition picks each lane by itself, so the arms must have as many lanes as it has, of the same size. Two
 * scalar arms are copied into every lane, without promotion. */
static const Type *unify_lanes(Sema *sema, Loc loc, const Expr *condition, Expr **if_true, Expr **if_false)
{
    const Type *a = (*if_true)->type, *b = (*if_false)->type, *type;
    if (type_is_number(a) && type_is_number(b)) {
        const Type *element = sema_common_type(sema, a, b);
        type = type_with_element(&sema->types, condition->type, element);
        *if_true = expr_conversion(sema, CONVERT_SPLAT, type, sema_convert_value(sema, *if_true, element));
        *if_false = expr_conversion(sema, CONVERT_SPLAT, type, sema_convert_value(sema, *if_false, element));
    } else if (a->kind != TYPE_VECTOR && b->kind != TYPE_VECTOR) {
        return mismatch(sema, loc, *if_true, *if_false);
    } else if (sema_unify_vectors(sema, loc, if_true, if_false)) {
        type = (*if_true)->type;
    } else {
        return sema_error_type(sema);
    }
    if (type->width != condition->type->width || type->size != condition->type->size)
        return SEMA_ERROR(sema, loc, condition_lanes_differ, .type = condition->type, .other_type = type,
                          .range = condition->range)
            ->type;
    return type;
}

/* GNU C's `a ?: b` is `a ? a : b` with `a` evaluated once, so it becomes `(t = a) ? t : b`. This gives the t. */
static Expr *save_condition(Sema *sema, Expr **condition)
{
    if (expr_is_number(*condition)) /* copied: shared nodes would make a walk of nested ?: exponential */
        return number_convert(sema, (*condition)->type, *condition);
    if (expr_bit_field(*condition)) /* the variable would not remember its width */
        *condition = sema_promote(sema, *condition);
    Expr *saved = expr_hidden_variable(sema, (*condition)->loc, (*condition)->type);
    *condition = expr_binary(sema, EXPR_ASSIGN, saved->loc, saved->type, saved, *condition);
    return saved;
}

Expr *sema_conditional(Sema *sema, Loc loc, Expr *condition, Expr *if_true, Expr *if_false)
{
    if (!if_true)
        SEMA_REPORT(sema, loc, omitted_operand);
    condition = sema_value(sema, condition);
    if_true = sema_value(sema, if_true ? if_true : save_condition(sema, &condition));
    if_false = sema_value(sema, if_false);
    bool is_vector = condition->type->kind == TYPE_VECTOR && !condition->type->is_gnu_vector;
    if (type_is_real(type_element(condition->type)) && (is_vector || sema_is_opencl(sema)))
        return SEMA_ERROR(sema, loc, real_condition, .type = condition->type, .range = condition->range);
    if (!is_vector)
        condition = sema_condition(sema, condition);
    if (expr_is_error(condition) || expr_is_error(if_true) || expr_is_error(if_false))
        return expr_error(sema, loc);

    const Type *type =
        is_vector ? unify_lanes(sema, loc, condition, &if_true, &if_false) : unify_arms(sema, loc, &if_true, &if_false);
    if (type_is_error(type))
        return expr_error(sema, loc);
    Expr *expr = EXPR_NEW(sema, EXPR_CONDITIONAL, loc, type, choice);
    expr->choice.condition = condition;
    expr->choice.if_true = sema_convert_value(sema, if_true, type);
    expr->choice.if_false = sema_convert_value(sema, if_false, type);
    expr->range = (Range){condition->range.first, if_false->range.last};
    expr_adopt(sema, expr, condition);
    expr_adopt(sema, expr, if_true);
    expr_adopt(sema, expr, if_false);
    return fold_conditional(sema, expr);
}
