/* sema/decl/length.h: the lengths of variable arrays, between the reading of a type and their place in the tree. */
#ifndef CLEF_SEMA_DECL_LENGTH_H
#define CLEF_SEMA_DECL_LENGTH_H

#include "sema/sema.h"

/* `expr` must be evaluated before `type`, which is variably modified, is used. */
void sema_defer_length(Sema *sema, const Type *type, Expr *expr);
/* Moves what the type is waiting for to the end of `taken`. Where the type is not evaluated, that is NULL. */
void sema_take_pending_lengths(Sema *sema, const Type *type, ExprList *taken);
static inline void sema_take_lengths(Sema *sema, const Type *type, ExprList *taken)
{
    if (UNLIKELY(sema->pending_lengths.count))
        sema_take_pending_lengths(sema, type, taken);
}

/* The same, to statements of the innermost scope; and to operands of commas before `expr`. */
void sema_append_lengths(Sema *sema, const Type *type);
Expr *sema_after_lengths(Sema *sema, const Type *type, Expr *expr);

#endif
