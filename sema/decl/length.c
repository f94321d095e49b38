/* sema/decl/length.c: when the lengths of variable arrays are evaluated (C17 6.7.6.2p5, 6.8p4).
 * A type is read before what it belongs to is known, and other types may be read in between, as in
 * `(int (*)[n])(c ? malloc(sizeof(int[m])) : p)`. So a length waits, and each construct takes those of its own type. */
#include "sema/decl/length.h"

#include "sema/expr/expression.h"
#include "sema/stmt/statement.h"

typedef struct PendingLength {
    const Symbol *variable; /* the hidden one of an array; any type that has this array needs `expr` */
    Expr *expr;
} PendingLength;

static bool has_variable_length(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->array_kind == ARRAY_VARIABLE;
}

void sema_defer_length(Sema *sema, const Type *type, Expr *expr)
{
    while (!has_variable_length(type))
        type = type->base;
    VEC_PUSH(sema->permanent, sema->pending_lengths, (PendingLength){type->length_variable, expr});
}

static bool depends_on(const Type *type, const Symbol *variable)
{
    while (type && !(has_variable_length(type) && type->length_variable == variable))
        type = type->base;
    return type;
}

void sema_take_pending_lengths(Sema *sema, const Type *type, ExprList *taken)
{
    uint32_t left = 0;
    VEC_FOR_EACH (length, sema->pending_lengths) {
        if (!depends_on(type, length->variable))
            sema->pending_lengths.items[left++] = *length;
        else if (taken)
            VEC_PUSH(&sema->tree, *taken, length->expr);
    }
    sema->pending_lengths.count = left;
}

/* In a declaration, the lengths become statements before it. */
void sema_append_lengths(Sema *sema, const Type *type)
{
    ExprList lengths = {0};
    sema_take_lengths(sema, type, &lengths);
    VEC_FOR_EACH (length, lengths)
        sema_append(sema, sema_expression_statement(sema, *length));
}

/* In an expression, such as a cast, they go before it with the comma operator. */
Expr *sema_after_lengths(Sema *sema, const Type *type, Expr *expr)
{
    ExprList lengths = {0};
    sema_take_lengths(sema, type, &lengths);
    if (lengths.count == 0)
        return expr;
    Expr *first = lengths.items[0];
    for (uint32_t i = 1; i < lengths.count; i++)
        first = sema_comma(sema, expr->loc, first, lengths.items[i]);
    return sema_comma(sema, expr->loc, first, expr);
}
