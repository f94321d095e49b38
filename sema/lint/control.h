/* sema/lint/control.h: which branches decide whether a block runs (Ferrante, Ottenstein and Warren, 1987). A branch
 * controls the blocks on its ways until they have all met again, which is at its post-dominator. */
#ifndef CLEF_SEMA_LINT_CONTROL_H
#define CLEF_SEMA_LINT_CONTROL_H

#include "sema/lint/graph.h"

/* Of one block. */
typedef struct Control {
    const Edge *only_way;   /* set by the caller where a condition is known; otherwise NULL */
    const Edge *closed_way; /* likewise, one that is known never to be taken; or NULL */
    bool runs;
    Blocks controllers, controlled; /* directly */
} Control;

/* Fills in the rest of `controls`, which has one for each block. It takes its steps from `allowance`, and leaves out
 * controllers when that is spent. */
void find_control(Arena *arena, const Graph *graph, Control *controls, int64_t *allowance);

#endif
