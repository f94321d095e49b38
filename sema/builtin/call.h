/* sema/builtin/call.h: what becomes of a call of a builtin once its overload is chosen. */
#ifndef CLEF_SEMA_BUILTIN_CALL_H
#define CLEF_SEMA_BUILTIN_CALL_H

#include "sema/expr/overload.h"

typedef struct CallSite {
    Loc loc; /* of the name */
    Range range;
    ExprList arguments; /* values, which are converted in place */
} CallSite;

/* check.c: runs the row's checker, which may change the binding and the arguments. False after a message. */
bool builtin_check(Sema *sema, const CallSite *site, Binding *binding);
/* Where nothing fits, the overload that was plainly meant, if it has a checker to say what is wrong; or NULL. */
const Candidate *builtin_candidate_to_check(const Resolution *resolution);

/* sema/expr/overload.c: turns the arguments into values, and gives the builtin that suits them best. NULL after a
 * message, or if one of the user's functions suits them better: that is then put in `*function`. */
const BuiltinCall *sema_choose_overload(Sema *sema, const Expr *callee, const CallSite *site, Symbol **function);

/* call.c: converts the arguments as C does, and makes the node. */
Expr *builtin_call(Sema *sema, const CallSite *site, const BuiltinCall *call);
/* Only the node, from arguments that have been converted. */
Expr *builtin_call_node(Sema *sema, const CallSite *site, const BuiltinCall *call);

/* fold.c: a constant or a simpler tree of the same type that can stand for an EXPR_BUILTIN, or NULL. */
Expr *builtin_fold(Sema *sema, Expr *call);

#endif
