/* ir/passes/selects.c: runs a few harmless instructions always, in place of branching around them. It is known as
 * if-conversion (Allen and others, "Conversion of Control Dependence to Data Dependence", 1983).
 *
 *           br %c, label %then, label %join             %y = add %x, 1
 *     then: %y = add %x, 1                      ->      %z = select %c, %y, %x
 *           br label %join                              br label %join
 *     join: %z = phi [%y, %then], [%x, %top]
 *
 * In the same way, the two branches of `if (a && b)` become one. Work-items that run in step pay for both sides of a
 * branch in any case, and straight code is what the other passes and a vectoriser do best with. */
#include "ir/passes/bytes.h"
#include "ir/passes/control_flow.h"

enum { GREATEST_COST = 6, COST_OF_CALL = 3, MOST_SELECTS = 4 };

static unsigned cost_of(const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    bool is_slow = (opcode == IR_CALL && ir_called_intrinsic(instruction) != IR_INTRINSIC_FMULADD) ||
                   opcode == IR_FDIV || opcode == IR_FREM || ir_is_integer_division(opcode);
    return is_slow ? COST_OF_CALL : opcode != IR_BITCAST;
}

/* Whether `block` is reached only from the branch at hand, and all before its terminator can run in any case. */
static bool is_cheap_arm(IrCleaner *cleaner, IrBlock *block)
{
    if (*ir_edge_count(cleaner, block) != 1 || ir_phi_from(block->first) || ir_has_metadata(cleaner, block->last) ||
        block->last->value.opcode != IR_BR)
        return false;
    unsigned cost = 0, count = 0;
    for (IrInstruction *work = ir_next_work(block->first); work != block->last; work = ir_next_work(work->next)) {
        ir_update_operands(work);
        cost += cost_of(work);
        if (!ir_can_speculate(cleaner->editor, work) || cost > GREATEST_COST || ++count > 2 * GREATEST_COST)
            return false;
    }
    ir_update_operands(block->last);
    return true;
}

/* Whether the phis of `join` can take their values for two predecessors from selects. */
static bool can_select(IrBlock *join, const IrBlock *one, const IrBlock *other)
{
    unsigned count = 0;
    IR_FOR_EACH_PHI (phi, join) {
        if (!ir_has_few_entries(phi))
            return false;
        bool differs = *ir_incoming(phi, one) != *ir_incoming(phi, other);
        if (differs && (++count > MOST_SELECTS || ir_is_aggregate(phi->value.type) || ir_is_handle(phi->value.type)))
            return false;
    }
    return true;
}

/* The work on one branch. */
typedef struct Conversion {
    IrCleaner *cleaner;
    IrBlock *block;
    IrValue *condition;
    IrBuilder builder; /* it appends to the block */
} Conversion;

static Conversion begin_conversion(IrCleaner *cleaner, IrBlock *block)
{
    IrEditor *editor = cleaner->editor;
    return (Conversion){cleaner, block, block->last->operands[0], ir_builder_at(editor, block, block->last)};
}

/* The arm's hints would now be wrong on the other path, so their variables become unknown. */
static void take_in(Conversion *conversion, IrBlock *arm)
{
    IrEditor *editor = conversion->cleaner->editor;
    IR_FOR_EACH_INSTRUCTION (instruction, arm) {
        if (ir_is_gone(&instruction->value))
            continue;
        ir_drop_assumptions(editor, instruction);
        IrValue *described = ir_called_intrinsic(instruction) == IR_INTRINSIC_DBG_VALUE
                                 ? ir_wrapped_value(instruction->operands[IR_HINT_VALUE])
                                 : NULL;
        if (described)
            instruction->operands[IR_HINT_VALUE] =
                ir_metadata_value(editor->module, ir_undef(editor->module, described->type));
    }
    ir_merge_blocks(editor, conversion->block, arm);
}

static IrValue *select_between(Conversion *conversion, IrValue *if_true, IrValue *if_false)
{
    if (if_true == if_false)
        return if_true;
    IrValue *select = ir_select(&conversion->builder, conversion->condition, if_true, if_false);
    select->number = conversion->cleaner->editor->value_count;
    if (ir_is_local(conversion->condition))
        conversion->cleaner->uses[conversion->condition->number]++;
    return select;
}

/* Two entries of each phi become one. The blocks are merged only afterwards, since that makes their names alike. */
typedef struct Choice {
    IrValue **kept;
    IrValue *if_true, *if_false;
} Choice;

static uint32_t join_entries(Conversion *conversion, IrBlock *join, IrBlock *on_true, IrBlock *on_false,
                             Choice *choices)
{
    uint32_t count = 0;
    IR_FOR_EACH_PHI (phi, join) {
        IrValue *if_false = *ir_incoming(phi, on_false);
        ir_remove_incoming(phi, on_false);
        IrValue **kept = ir_incoming(phi, on_true);
        if (*kept != if_false)
            choices[count++] = (Choice){kept, *kept, if_false};
    }
    --*ir_edge_count(conversion->cleaner, join);
    return count;
}

/* The last arm's terminator has become the block's. It is taken off while the selects are appended, and put back. */
static IrInstruction *append_selects(Conversion *conversion, const Choice *choices, uint32_t count)
{
    IrEditor *editor = conversion->cleaner->editor;
    IrInstruction *old = conversion->block->last, *terminator = ir_instruction_copy(editor->module, old);
    ir_copy_place(editor, terminator, editor->function, old);
    ir_erase(editor, old);
    for (uint32_t i = 0; i < count; i++)
        *choices[i].kept = select_between(conversion, choices[i].if_true, choices[i].if_false);
    return terminator;
}

static void end_block(Conversion *conversion, IrInstruction *terminator)
{
    ir_insert_after(conversion->block, conversion->block->last, terminator);
}

static IrBlock *jump_target(const IrBlock *block)
{
    return ir_is_jump(block->last) ? (IrBlock *)block->last->operands[0] : NULL;
}

/* An `if` with one arm or two. An arm that is missing is NULL. */
static bool convert_arms(IrCleaner *cleaner, IrBlock *block, IrBlock *if_true, IrBlock *if_false)
{
    IrBlock *join = jump_target(if_true ? if_true : if_false);
    IrBlock *on_true = if_true ? if_true : block, *on_false = if_false ? if_false : block;
    if (!can_select(join, on_true, on_false))
        return false;
    Conversion conversion = begin_conversion(cleaner, block);
    IR_REMARK(cleaner->editor, block->last->loc, "turned this branch into straight code");
    Choice choices[MOST_SELECTS];
    uint32_t count = join_entries(&conversion, join, on_true, on_false, choices);
    if (if_true)
        take_in(&conversion, if_true);
    if (if_false)
        take_in(&conversion, if_false);
    end_block(&conversion, append_selects(&conversion, choices, count));
    return true;
}

/* The block branches to `arm` and to `shared`, and so may the arm. A select, unlike `and` and `or`, does not let a
 * poison in the second condition through where the first one decides. */
static bool merge_conditions(IrCleaner *cleaner, IrBlock *block, IrBlock *arm, IrBlock *shared)
{
    IrValue *const *second = arm->last->operands;
    if (!ir_is_conditional_branch(arm->last) || (second[1] == &shared->value) == (second[2] == &shared->value))
        return false;
    bool is_on_true = block->last->operands[1] == &arm->value;
    IrBlock *on_true = is_on_true ? arm : block, *on_false = is_on_true ? block : arm;
    if (!can_select(shared, on_true, on_false))
        return false;
    Conversion conversion = begin_conversion(cleaner, block);
    Choice choices[MOST_SELECTS + 1];
    uint32_t count = join_entries(&conversion, shared, on_true, on_false, choices);
    IrValue *condition, *to_shared = ir_bool(cleaner->editor->module, second[1] == &shared->value);
    choices[count++] = (Choice){&condition, is_on_true ? second[0] : to_shared, is_on_true ? to_shared : second[0]};
    take_in(&conversion, arm);
    IrInstruction *branch = append_selects(&conversion, choices, count);
    branch->operands[0] = condition;
    end_block(&conversion, branch);
    return true;
}

bool ir_make_selects(IrCleaner *cleaner, IrBlock *block)
{
    if (!ir_is_conditional_branch(block->last) || ir_has_metadata(cleaner, block->last))
        return false;
    IrBlock *first = (IrBlock *)block->last->operands[1], *second = (IrBlock *)block->last->operands[2];
    bool is_first_cheap = first != block && is_cheap_arm(cleaner, first);
    bool is_second_cheap = second != block && is_cheap_arm(cleaner, second);
    if (is_first_cheap && jump_target(first) == second)
        return convert_arms(cleaner, block, first, NULL);
    if (is_second_cheap && jump_target(second) == first)
        return convert_arms(cleaner, block, NULL, second);
    if (is_first_cheap && is_second_cheap && jump_target(first) && jump_target(first) == jump_target(second))
        return convert_arms(cleaner, block, first, second);
    return (is_first_cheap && merge_conditions(cleaner, block, first, second)) ||
           (is_second_cheap && merge_conditions(cleaner, block, second, first));
}
