/* sema/node.c: makes the nodes of the typed tree. */
#include "sema/node.h"

#include "sema/constant/fold.h"
#include "sema/scope.h"

Expr *expr_error(Sema *sema, Loc loc)
{
    Expr *error = arena_zeroed(&sema->tree, sizeof *error);
    error->loc = loc;
    error->range = (Range){loc, loc};
    error->type = sema_error_type(sema);
    return error;
}

void expr_note_depth(Sema *sema, const Expr *expr)
{
    sema->deepest = expr->depth;
    if (expr->depth > LIMIT_NESTING + 1)
        SEMA_REPORT(sema, expr->loc, nested_too_deeply, .text = "operators", .count = LIMIT_NESTING);
}

Expr *expr_integer(Sema *sema, Loc loc, const Type *type, Int128 value)
{
    Expr *expr = EXPR_NEW(sema, EXPR_INTEGER, loc, type, integer);
    expr->folded_from = NULL;
    expr->integer = wrap_integer(type, value);
    return expr;
}

Expr *expr_real(Sema *sema, Loc loc, const Type *type, Real value)
{
    Expr *expr = EXPR_NEW(sema, EXPR_REAL, loc, type, real);
    expr->folded_from = NULL;
    expr->real = real_round(real_format_of(type), value);
    return expr;
}

Expr *expr_vector(Sema *sema, Loc loc, const Type *type, ExprList parts)
{
    Expr *expr = EXPR_NEW(sema, EXPR_VECTOR, loc, type, list);
    expr->folded_from = NULL;
    expr->list = parts;
    return expr;
}

Expr *expr_initializer(Sema *sema, Loc loc, const Type *type)
{
    Expr *list = EXPR_NEW(sema, EXPR_INITIALIZER, loc, type->unqualified, initializer);
    memset(&list->initializer, 0, sizeof list->initializer);
    return list;
}

Expr *expr_zero(Sema *sema, Loc loc, const Type *type)
{
    if (type_is_integer(type) || type->kind == TYPE_POINTER)
        return expr_integer(sema, loc, type, 0);
    if (type_is_real(type))
        return expr_real(sema, loc, type, REAL_ZERO);
    return EXPR_NEW(sema, EXPR_ZERO, loc, type, type);
}

Expr *expr_symbol(Sema *sema, Loc loc, Symbol *symbol)
{
    Expr *expr = EXPR_NEW(sema, EXPR_SYMBOL, loc, symbol->type, symbol);
    expr->symbol = symbol;
    expr->is_lvalue = symbol->kind == SYMBOL_VARIABLE;
    symbol->is_used = true;
    symbol->evaluated_uses++;
    return expr;
}

Expr *expr_unary(Sema *sema, ExprKind kind, Loc loc, const Type *type, Expr *operand)
{
    Expr *expr = EXPR_NEW(sema, kind, loc, type, operand);
    expr->operand = operand;
    expr->range.last = operand->range.last;
    expr_adopt(sema, expr, operand);
    return expr;
}

Expr *expr_binary(Sema *sema, ExprKind kind, Loc loc, const Type *type, Expr *left, Expr *right)
{
    Expr *expr = EXPR_NEW(sema, kind, loc, type, right);
    expr->left = left;
    expr->right = right;
    expr->range = (Range){left->range.first, right->range.last};
    /* Readers walk a + b + c + ... with a loop, so one more term does not make the tree deeper for them. */
    if (expr_is_chain_link(expr) && expr_previous_link(expr))
        expr->depth = left->depth;
    else
        expr_adopt(sema, expr, left);
    expr_adopt(sema, expr, right);
    return expr;
}

Expr *expr_conversion(Sema *sema, Conversion conversion, const Type *type, Expr *operand)
{
    Expr *expr = EXPR_NEW(sema, EXPR_CONVERT, operand->loc, type, operand);
    expr->conversion = conversion;
    expr->operand = operand;
    expr->range = operand->range;
    expr->depth = operand->depth;
    expr->is_implicit = true;
    return fold_conversion(sema, expr);
}

Expr *expr_call(Sema *sema, ExprKind kind, Loc loc, Range range, const Type *type, ExprList arguments)
{
    Expr *expr = EXPR_NEW(sema, kind, loc, type, call);
    expr->range = range;
    expr->call.callee = NULL;
    expr->call.arguments = arguments;
    VEC_FOR_EACH (argument, arguments)
        expr_adopt(sema, expr, *argument);
    return expr;
}

Expr *expr_hidden_variable(Sema *sema, Loc loc, const Type *type)
{
    Symbol *variable = symbol_new(sema, sema->permanent, SYMBOL_VARIABLE, NULL, loc, type);
    variable->is_implicit = true;
    return expr_symbol(sema, loc, variable);
}
