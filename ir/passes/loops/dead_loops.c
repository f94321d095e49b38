/* ir/passes/loops/dead_loops.c: removes a loop that writes nothing, whose values nothing after it uses, and that is
 * sure to end.
 *
 *     for (i = 0; i < n; i++)
 *         unused += p[i];          ->      return n;
 *     return n;
 *
 * One that might not end stays: `while (1);` is how firmware stops. */
#include "ir/passes/loops/counting.h"

/* For each node, whether a value that it makes is used outside the innermost loop around it. */
static bool *find_leaving_values(IrEditor *editor, const IrLoops *loops)
{
    bool *has_leaving_value = ARENA_ARRAY(editor->arena, bool, loops->flow->count);
    IR_FOR_EACH_NODE (node, loops->flow) {
        IR_FOR_EACH_INSTRUCTION (user, node->block) {
            for (uint32_t i = 0; i < user->operand_count; i++) {
                if (user->operands[i]->kind != IR_INSTRUCTION)
                    continue;
                ptrdiff_t maker = ir_flow_node(loops->flow, user->operands[i]) - loops->flow->nodes;
                has_leaving_value[maker] |= loops->innermost[maker] != loops->innermost[node - loops->flow->nodes];
            }
        }
    }
    return has_leaving_value;
}

static bool is_dead(IrEditor *editor, const IrLoops *loops, const IrLoop *loop, const bool *has_leaving_value)
{
    VEC_FOR_EACH (node, loop->nodes)
        if (has_leaving_value[*node - loops->flow->nodes] || (*node != loop->header && ir_has_back_edge(*node)))
            return false;
    IrLoopSummary summary = ir_summarize_loop(editor, loops, loop);
    return summary.exiting.count == 1 &&
           !(summary.effects & (IR_WRITES | IR_MAY_NOT_RETURN | IR_IS_CONVERGENT | IR_IS_UNIQUE));
}

/* The test is made to fail at once. The other passes then clear away the rest. */
void ir_remove_dead_loops(IrEditor *editor)
{
    IrLoops loops = ir_loops(editor);
    const bool *has_leaving_value = loops.all.count ? find_leaving_values(editor, &loops) : NULL;
    VEC_FOR_EACH (loop, loops.all) {
        if (!ir_is_plain_loop(*loop) || (*loop)->height > 0)
            continue;
        IrLoopTest test = ir_test_in(&loops, *loop, (*loop)->header);
        test = test.block ? test : ir_test_in(&loops, *loop, (*loop)->latch);
        if (ir_test_must_fail(&loops, *loop, test) && is_dead(editor, &loops, *loop, has_leaving_value)) {
            IR_REMARK(editor, test.block->last->loc, "removed this loop, which has no effect");
            ir_make_jump(editor, test.block->last, test.outside);
        }
    }
}
