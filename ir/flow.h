/* ir/flow.h: a function's control-flow graph and its dominator tree. */
#ifndef CLEF_IR_FLOW_H
#define CLEF_IR_FLOW_H

#include "ir/module.h"

typedef struct IrFlowNode IrFlowNode;
struct IrFlowNode {
    IrBlock *block;
    IrFlowNode **predecessors; /* one for each edge, so a block can be here twice */
    uint32_t predecessor_count;
    uint32_t order;                            /* in a depth-first walk, from 1; 0 if the block is unreachable */
    IrFlowNode *dominator;                     /* the immediate one; NULL for the entry and for unreachable blocks */
    uint32_t first_dominated, dominated_count; /* the block dominates an interval of a numbering of the tree */
};

typedef struct IrFlow {
    IrFlowNode *nodes; /* in the function's order */
    uint32_t count;
    /* The reachable blocks, each followed by all that it dominates. A block comes after its predecessors, other than
     * those that lead back to it. So a walk in this order meets every value before its uses, except in phis. */
    IrFlowNode **sorted;
    uint32_t reachable_count;
    IrFlowNode **by_number; /* for each value of the function, the node of its block; NULL for arguments */
} IrFlow;

/* Needs ir_number_values(), whose result is `value_count`, and every block to end with a terminator whose targets are
 * in the function. The graph lives in `arena`. */
IrFlow ir_flow(Arena *arena, IrFunction *function, uint32_t value_count);

/* A block's dominance frontier is where its dominance ends: the blocks that it does not strictly dominate, although it
 * dominates one of their predecessors. The result has a list for each node, in the order of `flow->nodes`.
 * Tangled gotos can make the lists long; the result is NULL if they would have more than `most` items together. */
typedef VEC(IrFlowNode *) IrFlowNodes;
IrFlowNodes *ir_dominance_frontiers(Arena *arena, const IrFlow *flow, size_t most);

/* Brings `by_number` up to date after the values have been numbered again, where no block or jump has changed. */
void ir_flow_renumber(Arena *arena, IrFlow *flow, uint32_t value_count);

static inline IrFlowNode *ir_flow_node(const IrFlow *flow, const IrValue *block_or_result)
{
    return flow->by_number[block_or_result->number];
}

/* A block dominates itself, and every block dominates an unreachable one. */
static inline bool ir_dominates(const IrFlowNode *a, const IrFlowNode *b)
{
    return !b->order || b->first_dominated - a->first_dominated < a->dominated_count;
}

#endif
