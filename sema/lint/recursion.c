/* sema/lint/recursion.c: finds recursion, which OpenCL C forbids and Clang compiles in silence (OpenCL C,
 * "Restrictions"). Calls are noted as functions are read; at the end, a call that leads back to a function that is
 * still being explored closes a cycle. */
#include "sema/lint/calls.h"

/* A depth-first search, with a stack of its own since a chain of calls may be very long. A routine is open while it is
 * on that stack. */
static void explore(Sema *sema, Routine *root)
{
    VEC(Routine *) path = {0};
    root->is_entered = root->is_open = true;
    VEC_PUSH(&sema->scratch, path, root);
    while (path.count) {
        Routine *routine = VEC_LAST(path);
        if (routine->calls_explored == routine->calls.count) {
            VEC_POP(path)->is_open = false;
            continue;
        }
        Call call = routine->calls.items[routine->calls_explored++];
        if (call.callee == routine) {
            SEMA_REPORT(sema, call.loc, calls_itself, .name = routine->symbol->name);
        } else if (call.callee->is_open) {
            SEMA_REPORT(sema, call.loc, calls_back, .name = call.callee->symbol->name,
                        .other_name = routine->symbol->name);
        } else if (!call.callee->is_entered) {
            call.callee->is_entered = call.callee->is_open = true;
            VEC_PUSH(&sema->scratch, path, call.callee);
        }
    }
}

void lint_recursion(Sema *sema)
{
    if (sema->calls)
        VEC_FOR_EACH (routine, sema->calls->in_order)
            if (!(*routine)->is_entered)
                explore(sema, *routine);
}
