/* ir/passes/loops/counting.h: how often a loop turns. This folder has the passes for loops; start at hoist.c. */
#ifndef CLEF_IR_PASSES_LOOPS_COUNTING_H
#define CLEF_IR_PASSES_LOOPS_COUNTING_H

#include "ir/passes/analysis/loops.h"

/* A branch that runs in every turn, and either stays in the loop or leaves it. */
typedef struct IrLoopTest {
    IrBlock *block; /* NULL if the loop has no such branch in its header or its latch */
    IrBlock *inside, *outside;
} IrLoopTest;

/* Whether one plain jump enters the loop, and one edge goes back. The passes leave other loops alone. */
static inline bool ir_is_plain_loop(const IrLoop *loop)
{
    return loop->entry && loop->latch && ir_is_jump(loop->entry->block->last) &&
           ir_is_branch_or_switch(loop->latch->block->last);
}

IrLoopTest ir_test_in(const IrLoops *loops, const IrLoop *loop, const IrFlowNode *node);
bool ir_passes_first_test(IrEditor *editor, const IrLoops *loops, const IrLoop *loop, IrLoopTest test);
/* How often the test is passed before it fails, if that is known and at most `most`; otherwise -1. */
int ir_count_turns(IrEditor *editor, const IrLoops *loops, const IrLoop *loop, IrLoopTest test, int most);
/* Whether the test fails at some time, as that of a counter does. */
bool ir_test_must_fail(const IrLoops *loops, const IrLoop *loop, IrLoopTest test);

#endif
