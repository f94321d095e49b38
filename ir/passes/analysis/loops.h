/* ir/passes/analysis/loops.h: a function's natural loops. A back edge is a jump to a block that dominates it. Its
 * target is a loop's header, and the loop is all that can reach the back edge without passing the header. A cycle that
 * can be entered in two places has no header, and is no loop here. */
#ifndef CLEF_IR_PASSES_ANALYSIS_LOOPS_H
#define CLEF_IR_PASSES_ANALYSIS_LOOPS_H

#include "ir/passes/analysis/alias.h"

typedef struct IrLoop IrLoop;
struct IrLoop {
    IrFlowNode *header;
    IrFlowNode *entry; /* where the only edge into it comes from; NULL if there are several */
    IrFlowNode *latch; /* likewise for the only back edge */
    IrLoop *parent;
    IrFlowNodes nodes; /* with those of the loops inside it, in the order of IrFlow.sorted */
    uint32_t height;   /* 0 if no loop is inside it */
    IrLoop *outermost; /* while they are being found */
};

typedef struct IrLoops {
    IrFlow *flow;
    VEC(IrLoop *) all;  /* each before those around it. Loops that hold very deep nests are left out */
    IrLoop **innermost; /* for each node */
} IrLoops;

/* Whether a block that comes no earlier in IrFlow.sorted can jump to this one. Every cycle has such a block. */
static inline bool ir_has_back_edge(const IrFlowNode *node)
{
    for (uint32_t i = 0; i < node->predecessor_count; i++)
        if (node->predecessors[i]->first_dominated >= node->first_dominated)
            return true;
    return false;
}

IrLoops ir_loops(IrEditor *editor);
bool ir_loop_contains(const IrLoops *loops, const IrLoop *loop, const IrFlowNode *node);

/* Whether a value is computed outside the loop, or is a constant. */
static inline bool ir_is_invariant(const IrLoops *loops, const IrLoop *loop, const IrValue *value)
{
    return value->kind != IR_INSTRUCTION || !ir_loop_contains(loops, loop, ir_flow_node(loops->flow, value));
}

/* What a loop's instructions come to. */
typedef struct IrLoopSummary {
    unsigned effects;
    uint32_t size, hint_count;
    VEC(const IrInstruction *) writes;
    IrFlowNodes exiting;   /* the blocks that can leave it */
    bool has_crowded_exit; /* it leaves to phis with so many entries that adding to them is slow */
} IrLoopSummary;

IrLoopSummary ir_summarize_loop(IrEditor *editor, const IrLoops *loops, const IrLoop *loop);
/* Whether something in the loop may change what a load or a call reads. */
bool ir_loop_may_change(const IrAliases *aliases, const IrLoopSummary *summary, const IrInstruction *read);

#endif
