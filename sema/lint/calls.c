/* sema/lint/calls.c: notes calls as functions are read, and keeps the trees that barriers.c will need. */
#include "sema/lint/calls.h"

static Routine *routine_of(Sema *sema, const Symbol *function)
{
    if (!sema->calls)
        sema->calls = ARENA_NEW(sema->permanent, CallGraph);
    void **slot = map_slot(sema->permanent, &sema->calls->routines, map_key(function));
    if (!*slot) {
        Routine *routine = *slot = ARENA_NEW(sema->permanent, Routine);
        routine->symbol = function;
        VEC_PUSH(sema->permanent, sema->calls->in_order, routine);
    }
    return *slot;
}

bool lint_note_call(Sema *sema, const Symbol *caller, const Expr *call)
{
    const Symbol *function = caller && sema_is_opencl(sema) ? called_function(call) : NULL;
    if (!function)
        return false;
    Routine *from = routine_of(sema, caller), *to = routine_of(sema, function);
    if (to->last_caller != from)
        VEC_PUSH(sema->permanent, from->calls, (Call){to, call->loc});
    to->last_caller = from;
    return to->may_wait || !function->is_defined;
}

/* A tree is released as soon as it is compiled, and most never matter here. Those that do are the ones on the way to a
 * group function, and small ones that may work out an id or test it. */
void lint_note_function(Sema *sema, const Function *function, FunctionSummary summary)
{
    enum { LARGEST_HELPER = 100 };
    bool may_wait = summary.calls_group_function || summary.has_callee_that_may_wait;
    bool may_give_id = summary.expression_count <= LARGEST_HELPER && type_is_integer(function->symbol->type->base);
    if (!(may_wait || may_give_id) || !sema_is_opencl(sema) ||
        !diag_is_enabled(sema->diagnostics, DIAG_only_some_arrive))
        return;
    Routine *routine = routine_of(sema, function->symbol);
    routine->tree = function;
    routine->may_wait = may_wait;
    routine->needs_check = summary.may_skip_group_function || summary.has_callee_that_may_wait;
    sema->calls->has_group_call |= summary.calls_group_function;
    sema->keeps_tree = true;
}

Routine *kept_callee(const Sema *sema, const Expr *call)
{
    const Symbol *function = called_function(call);
    Routine *routine = function ? map_get(&sema->calls->routines, map_key(function)) : NULL;
    return routine && routine->tree ? routine : NULL;
}
