/* sema/walk.h: visits every statement and expression of a typed tree, in the order of the source, parents first. */
#ifndef CLEF_SEMA_WALK_H
#define CLEF_SEMA_WALK_H

#include "sema/tree.h"

/* Fill in all but `pending`. A visitor gives false to pass over what is inside its node; it may then walk some of that
 * itself. Either may be NULL. Block literals and statement expressions are entered, and so is a folded constant. */
typedef struct Walk {
    Arena *arena;
    void *context;
    bool (*visit_stmt)(struct Walk *walk, const Stmt *stmt);
    bool (*visit_expr)(struct Walk *walk, const Expr *expr);
    VEC(const Expr *) pending; /* a stack of its own, since a + b + c + ... may be very long */
} Walk;

/* Both take NULL. */
void walk_stmt(Walk *walk, const Stmt *stmt);
void walk_expr(Walk *walk, const Expr *expr);

#endif
