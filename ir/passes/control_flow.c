/* ir/passes/control_flow.c: makes the control-flow graph smaller (after the pass Clean, in Cooper and Torczon,
 * "Engineering a Compiler", 10.2).
 *
 *     a: br true, label %b, label %c
 *     b: %x = add %y, 1                  ->      a: %x = add %y, 1
 *        br label %d                                ret %x
 *     d: ret %x
 *
 * A branch on a constant becomes a jump, and what it no longer reaches goes. Then each block, from the last to the
 * first, jumps past successors that do nothing or whose choice is known, and takes in one that has no other
 * predecessor. selects.c does away with small branches. */
#include "ir/passes/control_flow.h"

#include "ir/passes/analysis/loops.h"
#include "ir/passes/analysis/uses.h"

enum { MOST_ROUNDS = 4, MOST_HOPS = 8 };

static bool has_one_target(const IrInstruction *terminator)
{
    const IrValue *target = ir_current(terminator->operands[1]);
    for (uint32_t i = 2; i < terminator->operand_count; i++)
        if (terminator->operands[i]->kind == IR_BLOCK && ir_current(terminator->operands[i]) != target)
            return false;
    return true;
}

/* NULL unless the block is a branch or a switch that can go only one way. */
static IrBlock *only_way(const IrInstruction *terminator)
{
    if (!ir_is_branch_or_switch(terminator) || ir_is_jump(terminator))
        return NULL;
    const IrValue *condition = ir_current(terminator->operands[0]);
    if (condition->kind == IR_INTEGER)
        return ir_target_for(terminator, condition);
    return ir_is_undefined(condition) || has_one_target(terminator) ? (IrBlock *)ir_current(terminator->operands[1])
                                                                    : NULL;
}

static void fold_branches(IrEditor *editor)
{
    IR_FOR_EACH_BLOCK (block, editor->function) {
        IrBlock *target = only_way(block->last);
        if (target)
            ir_make_jump(editor, block->last, target);
    }
    if (editor->has_changed_flow)
        ir_settle(editor);
}

static bool merge_successor(IrCleaner *cleaner, IrBlock *block)
{
    IrBlock *next = ir_is_jump(block->last) ? (IrBlock *)block->last->operands[0] : block;
    if (next == block || *ir_edge_count(cleaner, next) != 1)
        return false;
    IR_FOR_EACH_PHI (phi, next) {
        IrValue *value = *ir_incoming(phi, block);
        if (cleaner->uses && ir_is_local(value))
            cleaner->uses[value->number] += cleaner->uses[phi->value.number];
        ir_replace(cleaner->editor, phi, value);
    }
    ir_merge_blocks(cleaner->editor, block, next);
    return true;
}

static uint32_t use_count(IrCleaner *cleaner, const IrInstruction *instruction)
{
    return cleaner->uses[instruction->value.number];
}

/* The value that `value` has at the end of `passed`, for control that came there from `from`. */
static IrValue *value_through(IrValue *value, IrBlock *passed, const IrBlock *from)
{
    IR_FOR_EACH_PHI (phi, passed)
        if (&phi->value == value)
            return *ir_incoming(phi, from);
    return value;
}

static bool phis_allow_edge(IrBlock *from, IrBlock *passed, IrBlock *target)
{
    IR_FOR_EACH_PHI (phi, target) {
        IrValue **known = ir_has_few_entries(phi) ? ir_incoming(phi, from) : NULL;
        if (!ir_has_few_entries(phi) || (known && *known != value_through(*ir_incoming(phi, passed), passed, from)))
            return false;
    }
    return true;
}

/* Sends an edge straight to where its target would send it. */
static void bypass(IrCleaner *cleaner, IrBlock *from, uint32_t operand, IrBlock *target)
{
    IrBlock *passed = (IrBlock *)from->last->operands[operand];
    bool is_last_edge = --*ir_edge_count(cleaner, passed) == 0;
    for (IrInstruction *phi = ir_phi_from(target->first); phi; phi = ir_phi_from(phi->next)) {
        IrValue **entry = ir_incoming(phi, passed);
        IrValue *value = value_through(*entry, passed, from);
        if (ir_is_local(value) && (value != *entry || !is_last_edge))
            cleaner->uses[value->number]++;
        if (!is_last_edge) {
            phi = ir_grow_phi(cleaner->editor, phi, 1);
            ir_add_incoming(phi, value, from);
        } else {
            entry[0] = value;
            entry[1] = &from->value;
        }
    }
    IR_FOR_EACH_PHI (phi, passed)
        ir_remove_incoming(phi, from);
    *ir_edge_count(cleaner, target) += !is_last_edge;
    ir_retarget(cleaner->editor, from->last, operand, target);
}

/* Whether the block's phis only feed those of its target, so that nothing misses them if it is passed by. */
static bool phis_only_feed(IrCleaner *cleaner, IrBlock *block, IrBlock *target)
{
    uint32_t count = 0;
    IR_FOR_EACH_PHI (phi, block) {
        if (++count > IR_FEW_ENTRIES) /* each one takes a search */
            return false;
        uint32_t fed = 0;
        IR_FOR_EACH_PHI (user, target)
            fed += ir_has_few_entries(user) && *ir_incoming(user, block) == &phi->value;
        if (!ir_has_few_entries(phi) || fed != use_count(cleaner, phi))
            return false;
    }
    return true;
}

/* The block before a loop stays, since it is where the pass licm puts things. */
static IrBlock *target_past_jump(IrCleaner *cleaner, IrBlock *passed, const IrInstruction *jump)
{
    IrBlock *target = (IrBlock *)ir_current(jump->operands[0]);
    bool is_kept = ir_is_loop_header(cleaner, target) || ir_is_loop_header(cleaner, passed);
    return is_kept || !phis_only_feed(cleaner, passed, target) ? NULL : target;
}

/* A block that only branches on its phi, or on how that compares with a constant. It is what && leaves, and an inlined
 * function that returns a flag. */
static IrBlock *target_past_test(IrCleaner *cleaner, IrBlock *from, IrBlock *passed, IrInstruction *first)
{
    IrInstruction *phi = ir_phi_from(passed->first), *branch = passed->last;
    if (!phi || ir_phi_from(phi->next) || use_count(cleaner, phi) != 1 || !ir_has_few_entries(phi) ||
        !ir_is_branch_or_switch(branch) || branch->operand_count > IR_FEW_ENTRIES || ir_is_loop_header(cleaner, passed))
        return NULL;
    IrValue *known = *ir_incoming(phi, from), *condition = ir_current(branch->operands[0]);
    ir_update_operands(first);
    if (first != branch) {
        bool is_only_test = first->value.opcode == IR_ICMP && first->operands[0] == &phi->value &&
                            condition == &first->value && use_count(cleaner, first) == 1 &&
                            ir_next_work(first->next) == branch;
        known = is_only_test && known->kind == IR_INTEGER && first->operands[1]->kind == IR_INTEGER
                    ? ir_fold_compare(cleaner->editor->module, first->detail, known, first->operands[1])
                    : NULL;
    } else if (condition != &phi->value) {
        return NULL;
    }
    IrBlock *target = known && known->kind == IR_INTEGER ? ir_target_for(branch, known) : NULL;
    return target && !ir_is_loop_header(cleaner, target) ? target : NULL;
}

/* All blocks that only return nothing are alike. */
static bool share_return(IrCleaner *cleaner, IrBlock *from, uint32_t operand)
{
    IrBlock *passed = (IrBlock *)from->last->operands[operand];
    if (passed->last->operand_count > 0 || ir_phi_from(passed->first))
        return false;
    if (!cleaner->plain_return || ir_is_gone(&cleaner->plain_return->value))
        cleaner->plain_return = passed;
    if (cleaner->plain_return == passed || ir_is_jump(from->last))
        return false;
    --*ir_edge_count(cleaner, passed);
    ++*ir_edge_count(cleaner, cleaner->plain_return);
    ir_retarget(cleaner->editor, from->last, operand, cleaner->plain_return);
    return true;
}

static bool shorten_edge(IrCleaner *cleaner, IrBlock *from, uint32_t operand)
{
    IrBlock *passed = (IrBlock *)from->last->operands[operand];
    IrInstruction *first = ir_next_work(passed->first);
    if (passed == from || ir_has_metadata(cleaner, passed->last))
        return false;
    if (first->value.opcode == IR_RET)
        return share_return(cleaner, from, operand);
    IrBlock *target =
        ir_is_jump(first) ? target_past_jump(cleaner, passed, first) : target_past_test(cleaner, from, passed, first);
    if (!target || target == passed || !phis_allow_edge(from, passed, target))
        return false;
    cleaner->needs_another_round |= !ir_is_jump(first);
    bypass(cleaner, from, operand, target);
    return true;
}

static bool shorten_edges(IrCleaner *cleaner, IrBlock *block)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < block->last->operand_count; i++)
        for (int hops = 0;
             hops < MOST_HOPS && block->last->operands[i]->kind == IR_BLOCK && shorten_edge(cleaner, block, i); hops++)
            has_changed = true;
    return has_changed;
}

static bool clean_block(IrCleaner *cleaner, IrBlock *block, bool *may_shorten)
{
    if (!ir_is_branch_or_switch(block->last))
        return false;
    ir_update_operands(block->last);
    if (only_way(block->last)) {
        cleaner->needs_another_round = true;
        return false;
    }
    if (merge_successor(cleaner, block) || ir_make_selects(cleaner, block))
        return *may_shorten = true;
    bool has_shortened = *may_shorten && shorten_edges(cleaner, block);
    *may_shorten = false;
    return has_shortened;
}

static bool clean_all_blocks(IrEditor *editor)
{
    if (!editor->function->first_block->next)
        return false;
    IrFlow *flow = ir_flow_of(editor);
    IrCleaner cleaner = {editor, flow, IR_TABLE(editor, uint32_t), IR_TABLE(editor, bool),
                         .uses = ir_count_uses(editor)};
    IR_FOR_EACH_NODE (node, flow) {
        cleaner.edge_counts[node->block->value.number] = node->predecessor_count;
        cleaner.is_loop_header[node->block->value.number] = ir_has_back_edge(node);
    }
    for (uint32_t i = flow->reachable_count; i-- > 0;) {
        IrBlock *block = flow->sorted[i]->block;
        bool may_shorten = true;
        if (!ir_is_gone(&block->value) && (i == 0 || *ir_edge_count(&cleaner, block) > 0))
            while (clean_block(&cleaner, block, &may_shorten))
                continue;
    }
    return cleaner.needs_another_round;
}

void ir_simplify_control_flow(IrEditor *editor)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        fold_branches(editor);
        if (!clean_all_blocks(editor))
            return;
        ir_settle(editor);
    }
}
