/* sema/expr/overload.h: the parts of overload resolution that its messages share with it. */
#ifndef CLEF_SEMA_EXPR_OVERLOAD_H
#define CLEF_SEMA_EXPR_OVERLOAD_H

#include "sema/builtin/signature.h"

/* How well an argument fits a parameter, from best to worst. */
typedef enum __attribute__((packed)) Rank {
    RANK_EXACT, /* a pointee may gain qualifiers, or become generic */
    RANK_PROMOTION,
    RANK_CONVERSION,
    RANK_SPLAT,
    RANK_COMPLEX_REAL,
    RANK_ASSIGNMENT,    /* anything else that assignment allows */
    RANK_WRONG_POINTEE, /* what assignment allows with a warning */
    RANK_ELLIPSIS,
    RANK_NO_FIT,
} Rank;

/* A function of the user's, or else an overload of a builtin. */
typedef struct Candidate {
    Symbol *function;
    const Binding *binding;
    const Type *const *parameters;
    uint32_t parameter_count;
    bool is_variadic;
    const Rank *ranks; /* of each argument */
    Rank worst;        /* RANK_NO_FIT also if the number of arguments is wrong */
} Candidate;

typedef struct Resolution {
    Sema *sema;
    const Expr *callee;
    const Name *name;
    Range range;
    ExprList arguments;
    int first_row; /* NO_ROW if no builtin takes part */
    bool keeps_misfits;
    VEC(Candidate) candidates; /* in Sema.tree */
} Resolution;

/* Replaces the candidates. With DEDUCE_ONLY_OPEN they are all the overloads, whether or not they fit. */
void resolution_gather(Resolution *resolution, Deduction deduction);
bool candidate_takes_count(const Candidate *candidate, uint32_t argument_count);
bool candidate_is_better(const Resolution *resolution, const Candidate *a, const Candidate *b);

/* sema/expr/overload_report.c: each says why the call has no meaning. The first is false if no gate is to blame. */
COLD bool report_closed_gate(Resolution *resolution);
COLD void report_no_fit(Resolution *resolution);
COLD void report_ambiguity(Resolution *resolution);

#endif
