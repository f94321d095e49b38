/* sema/lint/recursion.c: finds recursion, which OpenCL C forbids and Clang compiles in silence (OpenCL C,
 * "Restrictions"). Calls are noted as functions are read; at the end, a call that leads back to a function that is
 * still being explored closes a cycle. */
#include "sema/lint/checks.h"

typedef struct Edge {
    struct Node *callee;
    Loc loc;
} Edge;

typedef struct Node {
    const Symbol *function;
    VEC(Edge) calls;
    const struct Node *last_caller; /* keeps repeated calls out of `calls` */
    uint32_t calls_explored;
    bool is_entered, is_open;
} Node;

typedef struct CallGraph {
    Map nodes;
    VEC(Node *) in_order;
} CallGraph;

static Node *node_of(Sema *sema, const Symbol *function)
{
    void **slot = map_slot(sema->permanent, &sema->calls->nodes, map_key(function));
    if (!*slot) {
        Node *node = *slot = ARENA_NEW(sema->permanent, Node);
        node->function = function;
        VEC_PUSH(sema->permanent, sema->calls->in_order, node);
    }
    return *slot;
}

void lint_note_call(Sema *sema, const Symbol *caller, const Expr *call)
{
    const Symbol *function = caller && sema_is_opencl(sema) ? called_function(call) : NULL;
    if (!function)
        return;
    if (!sema->calls)
        sema->calls = ARENA_NEW(sema->permanent, CallGraph);
    Node *from = node_of(sema, caller), *to = node_of(sema, function);
    if (to->last_caller != from)
        VEC_PUSH(sema->permanent, from->calls, (Edge){to, call->loc});
    to->last_caller = from;
}

/* A depth-first search, with a stack of its own since a chain of calls may be very long. A node is open while it is on
 * that stack. */
static void explore(Sema *sema, Node *root)
{
    VEC(Node *) path = {0};
    root->is_entered = root->is_open = true;
    VEC_PUSH(&sema->scratch, path, root);
    while (path.count) {
        Node *node = VEC_LAST(path);
        if (node->calls_explored == node->calls.count) {
            VEC_POP(path)->is_open = false;
            continue;
        }
        Edge edge = node->calls.items[node->calls_explored++];
        if (edge.callee == node) {
            SEMA_REPORT(sema, edge.loc, calls_itself, .name = node->function->name);
        } else if (edge.callee->is_open) {
            SEMA_REPORT(sema, edge.loc, calls_back, .name = edge.callee->function->name,
                        .other_name = node->function->name);
        } else if (!edge.callee->is_entered) {
            edge.callee->is_entered = edge.callee->is_open = true;
            VEC_PUSH(&sema->scratch, path, edge.callee);
        }
    }
}

void lint_recursion(Sema *sema)
{
    if (sema->calls)
        VEC_FOR_EACH (node, sema->calls->in_order)
            if (!(*node)->is_entered)
                explore(sema, *node);
}
