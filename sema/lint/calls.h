/* sema/lint/calls.h: which functions of an OpenCL C unit call which. It is filled in as they are read. */
#ifndef CLEF_SEMA_LINT_CALLS_H
#define CLEF_SEMA_LINT_CALLS_H

#include "sema/lint/checks.h"

typedef struct Call {
    struct Routine *callee;
    Loc loc;
} Call;

/* A function or a block literal. */
typedef struct Routine {
    const Symbol *symbol;
    VEC(Call) calls;
    const struct Routine *last_caller; /* keeps repeated calls out of `calls` */

    /* For recursion.c. */
    uint32_t calls_explored;
    bool is_entered, is_open;

    /* For barriers.c. */
    bool may_wait;        /* it leads to a group function, or to a function that was not yet defined */
    bool needs_check;     /* it may do so on only some of its paths */
    bool is_running;      /* in the analysis */
    const Function *tree; /* NULL unless it was kept */
    struct Graph *graph;  /* made on demand */
} Routine;

typedef struct CallGraph {
    Map routines;
    VEC(Routine *) in_order;
    bool has_group_call;
} CallGraph;

/* The routine that a call names, if its tree was kept; otherwise NULL. */
Routine *kept_callee(const Sema *sema, const Expr *call);

#endif
