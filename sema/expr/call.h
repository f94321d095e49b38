/* sema/expr/call.h: function calls (C17 6.5.2.2). */
#ifndef CLEF_SEMA_EXPR_CALL_H
#define CLEF_SEMA_EXPR_CALL_H

#include "sema/expr/convert.h"

/* The type of a call, from its callee's declared result, for builtins and ordinary functions alike: a reference is
 * dropped, and so are qualifiers, except in C++ those of a class, or of the object that a reference gives. */
const Type *sema_call_type(const Sema *sema, const Type *declared_result);
/* The same, except that in C++ a call that returns a reference gives an address, which cxx_call_result() follows. */
const Type *sema_call_node_type(Sema *sema, const Type *declared_result);
/* False, after a message, if a function of the type cannot take that many. `name` may be NULL. */
bool sema_check_argument_count(Sema *sema, const Type *function, const Name *name, ExprList arguments, Loc close);
/* Converts the arguments, in place, to the parameters of a function type, and promotes any others. False, after a
 * message, if they do not fit. `name` may be NULL. */
bool sema_convert_arguments(Sema *sema, const Type *function, const Name *name, ExprList arguments, Loc close);
/* `close` is the place of the closing parenthesis. */
Expr *sema_call(Sema *sema, Expr *callee, ExprList arguments, Loc close);

/* sema/expr/overload.c: the call of an EXPR_OVERLOADS. No argument is an error, and each is still as it was written. If
 * a function of the user's wins, this ends in sema_call() on its expr_symbol(). */
Expr *sema_call_overloads(Sema *sema, Expr *callee, ExprList arguments, Loc close);

#endif
