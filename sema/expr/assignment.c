/* sema/expr/assignment.c: =, the compound assignments, ++ and -- (C17 6.5.16, 6.5.2.4, 6.5.3.1). */
#include "sema/expr/expression.h"
#include "sema/opencl/restrictions.h"

/* Why the target is no modifiable lvalue (C17 6.3.2.1p1), or NULL if it is one. */
static const char *why_not_modifiable(const Sema *sema, const Expr *target)
{
    const Type *type = target->type;
    if (!target->is_lvalue)
        return target->kind == EXPR_SWIZZLE && swizzle_repeats_lane(target) ? "it repeats a component"
                                                                            : "it is a value, not an object";
    if (type->kind == TYPE_ARRAY)
        return "it is an array";
    if (type->space == SPACE_CONSTANT)
        return "it is in constant memory";
    if (target->kind == EXPR_SYMBOL && target->symbol->is_capture)
        return "a block has only a copy of it";
    if (target->kind == EXPR_SYMBOL && target->symbol->is_register && target->symbol->linkage)
        return "clef only reads the stack pointer through a variable";
    if (type->kind == TYPE_BLOCK || type->kind == TYPE_SAMPLER || type_is_memory_object(type))
        return "objects of its type are read-only";
    if (type->qualifiers & QUALIFIER_CONST)
        return "it is const";
    if (type->tag && type->tag->has_const_member)
        return "it has a const member";
    if (is_opencl_atomic(sema, type))
        return "only the atomic functions may change it";
    return type_is_complete(type) ? NULL : "its type is incomplete";
}

bool sema_require_modifiable(Sema *sema, Loc loc, const Expr *target)
{
    if (expr_is_error(target))
        return false;
    const char *reason = why_not_modifiable(sema, target);
    if (LIKELY(!reason))
        return target->type->kind != TYPE_HALF || sema_check_half_access(sema, target);
    bool is_named = target->kind == EXPR_SYMBOL && target->symbol->name;
    diag_report(sema->diagnostics, loc,
                &(DiagArguments){.id = is_named ? DIAG_variable_not_modifiable : DIAG_not_modifiable,
                                 .name = is_named ? target->symbol->name : NULL,
                                 .type = target->type,
                                 .text = reason,
                                 .range = target->range});
    if (is_named)
        SEMA_REPORT(sema, target->symbol->loc, declared_here, .name = target->symbol->name);
    return false;
}

Expr *sema_assign(Sema *sema, Loc loc, Expr *target, Expr *value)
{
    if (!sema_require_modifiable(sema, loc, target))
        return expr_error(sema, loc);
    /* An event_t may be initialised with 0, but only another event may be assigned to it. */
    if (UNLIKELY(is_opencl_atomic(sema, value->type) ||
                 (target->type->kind == TYPE_EVENT && value->type->kind != TYPE_EVENT)))
        return sema_refuse_operands(sema, loc, "=", target, value);
    value = sema_convert_for(sema, FOR_ASSIGNMENT, value, target->type);
    if (expr_is_error(value))
        return value;
    return expr_binary(sema, EXPR_ASSIGN, loc, target->type->unqualified, target, value);
}

/* A leaf that stands for `model` in an update's result. A bit-field is promoted at once, since its promotion depends on
 * its width, which the leaf does not know. */
static Expr *placeholder(Sema *sema, ExprKind kind, const Expr *model)
{
    Expr *expr = EXPR_NEW(sema, kind, model->loc, model->type->unqualified, type);
    expr->range = model->range;
    return expr_bit_field(model) ? sema_convert_value(sema, expr, sema_promoted_type(sema, model)) : expr;
}

/* `a[i++] += x` cannot become `a[i++] = a[i++] + x`, since the target is evaluated only once (C17 6.5.16.2p3). So the
 * node holds the target and the operand, and a small tree that says what to store. For `char c; c += 1.5` that is
 *
 *     (char)((double)OLD_VALUE + OPERAND)
 *
 * sema_binary() builds it, so every rule of + holds for += too. `operand` is a value already. */
static Expr *update(Sema *sema, Loc loc, Operator op, Expr *target, Expr *operand)
{
    if (!sema_require_modifiable(sema, loc, target))
        return expr_error(sema, loc);
    Expr *result =
        sema_binary(sema, loc, op, placeholder(sema, EXPR_OLD_VALUE, target), placeholder(sema, EXPR_OPERAND, operand));
    result = sema_convert_for(sema, FOR_ASSIGNMENT, result, target->type);
    if (expr_is_error(result))
        return result;
    Expr *expr = EXPR_NEW(sema, EXPR_UPDATE, loc, target->type->unqualified, update);
    expr->op = op;
    expr->update.target = target;
    expr->update.operand = operand;
    expr->update.result = result;
    expr->range = (Range){target->range.first, operand->range.last};
    expr_adopt(sema, expr, target);
    expr_adopt(sema, expr, operand);
    return expr;
}

Expr *sema_compound_assign(Sema *sema, Loc loc, Operator op, Expr *target, Expr *operand)
{
    if (UNLIKELY(is_opencl_atomic(sema, operand->type)))
        return sema_refuse_operands(sema, loc, operator_text(op), target, operand);
    operand = sema_value(sema, operand);
    /* GNU C judges a constant by its value, which the placeholder would hide. */
    if (target->type->is_gnu_vector && type_is_number(operand->type) && !operator_is_shift(op)) {
        Expr *old = placeholder(sema, EXPR_OLD_VALUE, target);
        if (!sema_unify_vectors(sema, loc, &old, &operand))
            return expr_error(sema, loc);
    }
    return update(sema, loc, op, target, operand);
}

/* ++x is x += 1 (C17 6.5.3.1p2), and x++ is the same update, which gives the value from before. */
Expr *sema_step(Sema *sema, Loc loc, Operator op, Expr *target, bool is_postfix)
{
    const Type *type = target->type, *element = type_element(type);
    if (target->is_lvalue && !type_is_scalar(element) && !type_is_error(type) && type->kind != TYPE_ARRAY)
        return SEMA_ERROR(sema, loc, bad_operand, .text = op == OP_ADD ? "++" : "--", .type = type->unqualified,
                          .range = target->range);
    if (UNLIKELY(type->kind == TYPE_VECTOR) && type_is_real(element) && sema_is_opencl(sema))
        return SEMA_ERROR(sema, loc, steps_real_vector, .type = type->unqualified, .range = target->range);
    if (UNLIKELY(type->kind == TYPE_COMPLEX))
        SEMA_REPORT(sema, loc, not_in_standard_c, .text = "++ and -- on a complex number");
    Expr *one = expr_integer(sema, loc, sema_type(sema, TYPE_INT), 1);
    if (type->kind == TYPE_VECTOR || (type_is_number(type) && kind_outranks(type->kind, TYPE_INT)))
        one = sema_convert_value(sema, one, element);
    Expr *expr = update(sema, loc, op, target, one);
    expr->yields_old_value = is_postfix;
    expr->is_implicit = true; /* its operand was not written */
    if (!is_postfix)
        expr->range = (Range){loc, target->range.last};
    return expr;
}
