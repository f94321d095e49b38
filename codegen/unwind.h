/* codegen/unwind.h: clean-ups that also run when the stack is unwound, under -fexceptions. */
#ifndef CLEF_CODEGEN_UNWIND_H
#define CLEF_CODEGEN_UNWIND_H

#include "codegen/state.h"

/* One thing to do on the way out. `gen->frame.unwinding` is the innermost, or NULL. */
typedef struct Unwinding {
    struct Unwinding *outer;
    const Expr *action;
    const struct Temporary *temporary; /* in C++, what to destroy in place of an action */
    IrBlock *pad, *code; /* where the unwinder lands, and where the action starts; each is made when first needed */
} Unwinding;

/* Makes a copy of `unwinding` the innermost. */
void push_unwinding(Codegen *gen, Unwinding unwinding);
/* Lowers a block's statements, and adds each of its clean-ups once the variable has its value. */
void emit_statements_with_unwinding(Codegen *gen, const Stmt *compound);
/* At the end of their scope, takes away those from `inner` out to `outer`. */
void drop_unwindings(Codegen *gen, const Cleanup *inner, const Cleanup *outer);
/* Runs a clean-up on an ordinary way out. If that unwinds, only those around it are left to run. */
void emit_cleanup_with_unwinding(Codegen *gen, const Cleanup *cleanup);
/* Where a call goes if the stack is unwound through it. There must be something to do. */
IrBlock *landing_pad(Codegen *gen);

#endif
