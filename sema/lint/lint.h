/* sema/lint/lint.h: warnings about code that is valid but probably wrong. They read finished trees and change nothing,
 * so the rest of sema can be read without them, and -w skips them altogether. Start with lint.c, which walks a function
 * and calls the checks that checks.h lists. */
#ifndef CLEF_SEMA_LINT_LINT_H
#define CLEF_SEMA_LINT_LINT_H

#include "sema/sema.h"

void lint_function(Sema *sema, const Function *function);
/* For a variable at file scope. */
void lint_initializer(Sema *sema, const Expr *value);
/* For a scope in a function, before it closes. */
void lint_scope(Sema *sema);
void lint_unit(Sema *sema);

#endif
