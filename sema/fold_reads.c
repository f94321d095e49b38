/* sema/fold_reads.c: the constants that GCC and Clang accept beyond C17 6.6: `table[2] + 1`, `"abc"[0]`, a copy of a
 * const struct or pointer, and a compound literal's value. */
#include "sema/fold.h"

static Expr *fold_reads(Sema *sema, Expr *value, unsigned depth);

static Expr *fold_load(Sema *sema, Expr *load)
{
    Expr *constant = load->operand->is_lvalue ? constant_in_object(sema, load->operand) : load->operand;
    return constant && expr_is_constant(constant) ? constant : load;
}

static void fold_operand(Sema *sema, Expr **operand, unsigned depth)
{
    *operand = fold_reads(sema, *operand, depth + 1);
}

static Expr *fold_reads(Sema *sema, Expr *value, unsigned depth)
{
    if (depth > LIMIT_NESTING)
        return value;
    switch (value->kind) {
    case EXPR_CONVERT:
        fold_operand(sema, &value->operand, depth);
        return value->conversion == CONVERT_LOAD ? fold_load(sema, value) : fold_conversion(sema, value);
    case EXPR_LITERAL: fold_operand(sema, &value->symbol->initializer, depth); return value;
    case EXPR_MEMBER:
        if (value->is_lvalue)
            fold_operand(sema, &value->member.object, depth);
        return value;
    case EXPR_ADDRESS: fold_operand(sema, &value->operand, depth); return value;
    case EXPR_UNARY: fold_operand(sema, &value->operand, depth); return fold_unary(sema, value);
    case EXPR_ARITHMETIC:
    case EXPR_COMPARE:
    case EXPR_LOGICAL:
    case EXPR_DISTANCE:
    case EXPR_OFFSET:
    case EXPR_INDEX:
        fold_operand(sema, &value->left, depth);
        fold_operand(sema, &value->right, depth);
        return value->kind == EXPR_OFFSET || value->kind == EXPR_INDEX ? value : fold_binary(sema, value);
    case EXPR_COMMA: return expr_has_side_effects(value->left) ? value : fold_reads(sema, value->right, depth + 1);
    case EXPR_CONDITIONAL:
        fold_operand(sema, &value->choice.condition, depth);
        fold_operand(sema, &value->choice.if_true, depth);
        fold_operand(sema, &value->choice.if_false, depth);
        return fold_conditional(sema, value);
    case EXPR_SWIZZLE: {
        Expr *vector = value->is_lvalue ? constant_in_object(sema, value->swizzle.vector) : value->swizzle.vector;
        if (!vector || !expr_is_constant(vector = fold_reads(sema, vector, depth + 1)))
            return value;
        value->swizzle.vector = vector;
        value->is_lvalue = false;
        return fold_lanes(sema, value);
    }
    case EXPR_VECTOR:
        VEC_FOR_EACH (part, value->list)
            fold_operand(sema, part, depth);
        return fold_lanes(sema, value);
    case EXPR_INITIALIZER:
        VEC_FOR_EACH (item, value->initializer)
            fold_operand(sema, &item->value, depth);
        return value;
    default: return value;
    }
}

Expr *sema_fold_reads(Sema *sema, Expr *value)
{
    return fold_reads(sema, value, 0);
}
