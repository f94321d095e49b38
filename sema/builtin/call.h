/* sema/builtin/call.h: what becomes of a call of a builtin once its overload is chosen. */
#ifndef CLEF_SEMA_BUILTIN_CALL_H
#define CLEF_SEMA_BUILTIN_CALL_H

#include "sema/overload.h"

typedef struct CallSite {
    Loc loc; /* of the name */
    Range range;
    ExprList arguments; /* values, which are converted in place */
} CallSite;

/* check.c: runs the row's checker, which may change the binding and the arguments. False after a message. */
bool builtin_check(Sema *sema, const CallSite *site, Binding *binding);
/* Where nothing fits, the overload that was plainly meant, if it has a checker to say what is wrong; or NULL. */
const Candidate *builtin_candidate_to_check(const Resolution *resolution);

/* call.c: converts the arguments, and makes the node. */
Expr *builtin_call(Sema *sema, const CallSite *site, const BuiltinCall *call);

/* fold.c: a constant or a simpler tree of the same type that can stand for an EXPR_BUILTIN, or NULL. */
Expr *builtin_fold(Sema *sema, Expr *call);

#endif
