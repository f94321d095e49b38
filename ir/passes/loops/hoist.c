/* ir/passes/loops/hoist.c: loop-invariant code motion (Aho and others, "Compilers", 9.1.7).
 *
 *     for (i = 0; i < n; i++)      ->      t = y * width;
 *         p[y * width + i] = 0;            for (i = 0; i < n; i++) p[t + i] = 0;
 *
 * What moves out runs even if the loop's body would not have. That is harmless for arithmetic. A load or a division
 * could fail, so it moves only from where the loop is sure to come; rotate.c makes the body such a place. */
#include "ir/passes/loops/hoist.h"

IrMobility ir_mobility(const IrHoister *hoister, const IrInstruction *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (!ir_is_invariant(&hoister->loops, hoister->loop, instruction->operands[i]))
            return IR_STAYS;
    unsigned effects = ir_effects(hoister->editor, instruction);
    if (effects & ~(IR_READS | IR_TOUCHES_ANY | IR_MAY_TRAP) ||
        (effects & IR_READS && ir_loop_may_change(&hoister->aliases, &hoister->summary, instruction)))
        return IR_STAYS;
    if (instruction->value.opcode != IR_LOAD)
        return effects ? IR_MOVES_IF_SURE : IR_MOVES;
    IrLocation location = ir_accessed_location(hoister->editor->module, instruction);
    return ir_is_always_readable(hoister->editor->module, &location, ir_alignment(instruction)) ? IR_MOVES
                                                                                                : IR_MOVES_IF_SURE;
}

/* The block that is sure to follow this one in the first turn, or NULL. */
static IrBlock *sure_successor(const IrHoister *hoister, const IrFlowNode *node)
{
    if (ir_is_jump(node->block->last))
        return (IrBlock *)node->block->last->operands[0];
    IrLoopTest test = ir_test_in(&hoister->loops, hoister->loop, node);
    return ir_passes_first_test(hoister->editor, &hoister->loops, hoister->loop, test) ? test.inside : NULL;
}

/* What has moved counts as part of the block before the loop, so what uses it can follow. */
static void hoist_from_loop(IrHoister *hoister)
{
    IrEditor *editor = hoister->editor;
    const IrLoop *loop = hoister->loop;
    IrBlock hoisted = {0};
    const IrBlock *sure = loop->header->block;
    VEC_FOR_EACH (node, loop->nodes) {
        bool is_sure = (*node)->block == sure;
        IR_EDIT_BLOCK (editor, instruction, (*node)->block) {
            IrMobility mobility = ir_has_result(instruction) ? ir_mobility(hoister, instruction) : IR_STAYS;
            if (mobility == IR_STAYS || (mobility == IR_MOVES_IF_SURE && !is_sure)) {
                is_sure = is_sure && !(ir_effects(editor, instruction) & IR_MAY_NOT_RETURN);
                continue;
            }
            if (instruction->value.opcode == IR_LOAD || instruction->value.opcode == IR_CALL)
                IR_REMARK(editor, instruction->loc, "hoisted this %s out of its loop",
                          ir_opcode_spelling(instruction->value.opcode));
            ir_drop_assumptions(editor, instruction);
            ir_insert_after(&hoisted, hoisted.last, ir_take_current(editor));
            hoister->loops.flow->by_number[instruction->value.number] = loop->entry;
        }
        if (is_sure)
            sure = sure_successor(hoister, *node);
    }
    if (hoisted.first)
        ir_insert_before_terminator(loop->entry->block, hoisted.first, hoisted.last);
}

void ir_hoist_invariants(IrEditor *editor)
{
    IrHoister hoister = {editor, .loops = ir_loops(editor)};
    if (hoister.loops.all.count > 0)
        hoister.aliases = ir_aliases(editor);
    VEC_FOR_EACH (loop, hoister.loops.all) {
        if (!ir_is_plain_loop(*loop))
            continue;
        hoister.loop = *loop;
        hoister.summary = ir_summarize_loop(editor, &hoister.loops, *loop);
        hoist_from_loop(&hoister);
    }
}
