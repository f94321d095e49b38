/* sema/node.h: makes the nodes of the typed tree. Nothing here checks a rule of the language. */
#ifndef CLEF_SEMA_NODE_H
#define CLEF_SEMA_NODE_H

#include "sema/sema.h"
#include "support/config/limits.h"

/* A node with room for one member of Expr's union, which the caller fills in. Its range is just `loc`. */
#define EXPR_NEW(sema, kind, loc, type, member)                                                                        \
    expr_allocate(sema, kind, loc, type, offsetof(Expr, member) + sizeof(__typeof__(((Expr *)0)->member)))

static inline Expr *expr_allocate(Sema *sema, ExprKind kind, Loc loc, const Type *type, size_t size)
{
    Expr *expr = arena_alloc(&sema->tree, size);
    memset(expr, 0, offsetof(Expr, loc));
    expr->kind = kind;
    expr->loc = loc;
    expr->range = (Range){loc, loc};
    expr->type = type;
    return expr;
}

/* Records that `expr` is deeper than any before it in this scope, and stops the compilation if it is too deep. */
void expr_note_depth(Sema *sema, const Expr *expr);

/* Call this for each operand of a new node. It counts the tree's depth, so that input such as `- - - ... x` gets a
 * message before a recursive reader of the tree can overflow the stack. Implicit conversions are not counted, since
 * only a few can stand between two written nodes. */
static inline void expr_adopt(Sema *sema, Expr *parent, const Expr *operand)
{
    if (operand->depth < parent->depth)
        return;
    parent->depth = operand->depth + 1;
    if (parent->depth > sema->deepest)
        expr_note_depth(sema, parent);
}

static inline bool expr_is_error(const Expr *expr)
{
    return type_is_error(expr->type);
}

/* The value is wrapped into the type's range, or rounded to its precision. */
Expr *expr_integer(Sema *sema, Loc loc, const Type *type, Int128 value);
Expr *expr_real(Sema *sema, Loc loc, const Type *type, Real value);
Expr *expr_vector(Sema *sema, Loc loc, const Type *type, ExprList parts);
/* With no items yet. */
Expr *expr_initializer(Sema *sema, Loc loc, const Type *type);
Expr *expr_zero(Sema *sema, Loc loc, const Type *type);
Expr *expr_symbol(Sema *sema, Loc loc, Symbol *symbol);
/* An lvalue for a new local variable that has no name and no declaration. */
Expr *expr_hidden_variable(Sema *sema, Loc loc, const Type *type);
/* A node with `operand`, and one with `left` and `right`. Their ranges cover `loc` and the operands. */
Expr *expr_unary(Sema *sema, ExprKind kind, Loc loc, const Type *type, Expr *operand);
Expr *expr_binary(Sema *sema, ExprKind kind, Loc loc, const Type *type, Expr *left, Expr *right);
/* An implicit conversion, folded if its operand is constant. */
Expr *expr_conversion(Sema *sema, Conversion conversion, const Type *type, Expr *operand);
/* An EXPR_CALL or EXPR_BUILTIN, whose callee or builtin the caller sets. */
Expr *expr_call(Sema *sema, ExprKind kind, Loc loc, Range range, const Type *type, ExprList arguments);

/* The expression as it stands in the source, without the implicit conversions around it. */
static inline Expr *expr_as_written(const Expr *expr)
{
    while (expr->kind == EXPR_CONVERT && expr->is_implicit)
        expr = expr->operand;
    return (Expr *)expr;
}

#endif
