/* sema/constant/reads.c: the constants that GCC and Clang accept beyond C17 6.6: `table[2] + 1`, `"abc"[0]`, a copy of
 * a const struct or pointer, a compound literal's value, and `&x == &y`. */
#include "sema/constant/fold.h"
#include "sema/decl/declaration.h"

static Expr *fold_reads(Sema *sema, Expr *value, unsigned depth);

static Expr *fold_load(Sema *sema, Expr *load)
{
    Expr *constant = load->operand->is_lvalue ? constant_in_object(sema, load->operand) : load->operand;
    return constant && expr_is_constant(constant) && load->type->kind != TYPE_SAMPLER ? constant : load;
}

/* The address, if it is in an object that, as far as is known by now, is there and has only this name. */
static bool is_firm_address(const Sema *sema, const Expr *pointer, ConstantAddress *address)
{
    if (pointer->type->kind != TYPE_POINTER || !expr_constant_address(pointer, address))
        return false;
    if (!address->object)
        return address->offset == 0;
    const Type *type = address->object->type;
    if (type_is_complete(type) ? (uint64_t)address->offset >= type->size : address->offset != 0)
        return false; /* the end of one object may be the start of another */
    if (address->object->kind != EXPR_SYMBOL)
        return true;
    const Symbol *symbol = address->object->symbol;
    VEC_FOR_EACH (pragma, sema->symbol_pragmas)
        if (pragma->name == symbol->name)
            return false;
    return !symbol_has(symbol, ATTRIBUTE_WEAK | ATTRIBUTE_WEAKREF) && !symbol->attributes->alias &&
           !symbol->attributes->assembler_name;
}

static const Symbol *named_object(const ConstantAddress *address)
{
    return address->object && address->object->kind == EXPR_SYMBOL ? address->object->symbol : NULL;
}

/* `&x == &y`, `&x != 0` and `(_Bool)&x`. A later declaration could make x weak or an alias, so only C's constants take
 * the risk: ordinary code and C++ can wait until run time. */
static Expr *fold_address_test(Sema *sema, Expr *test)
{
    bool is_truth = test->kind == EXPR_CONVERT && test->conversion == CONVERT_TO_BOOL;
    bool is_equality = test->kind == EXPR_COMPARE && operator_is_equality(test->op);
    ConstantAddress a, b = {0};
    if ((!is_truth && !is_equality) || sema->language->is_cplusplus ||
        !is_firm_address(sema, is_truth ? test->operand : test->left, &a) ||
        (is_equality && !is_firm_address(sema, test->right, &b)) || named_object(&a) == named_object(&b))
        return test;
    return expr_integer(sema, test->loc, test->type, is_truth || test->op == OP_NOT_EQUAL);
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
        return value->conversion == CONVERT_LOAD ? fold_load(sema, value)
                                                 : fold_address_test(sema, fold_conversion(sema, value));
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
        return value->kind == EXPR_OFFSET || value->kind == EXPR_INDEX
                   ? value
                   : fold_address_test(sema, fold_binary(sema, value));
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
    sema->wants_constant = true;
    value = fold_reads(sema, value, 0);
    sema->wants_constant = false;
    return value;
}
