/* ir/passes/constants.c: sparse conditional constant propagation (Wegman and Zadeck, 1991).
 *
 *     loop:  %x = phi [1, %entry], [%y, %latch]
 *            %c = icmp eq %x, 1                       ->      %x and %y are always 1, and %never is never reached
 *            br %c, label %latch, label %never
 *     latch: %y = phi [%x, %loop], [2, %never]
 *
 * It starts by assuming that no block runs and no value is known, and gives up only what it must. So it finds constants
 * that go round a loop, which folding one instruction at a time cannot. What is known of a value only ever moves from
 * unknown, to one constant, to varying; so each value is looked at only a few times. */
#include "ir/passes/analysis/uses.h"
#include "ir/passes/simplify/simplify.h"

typedef struct Propagation {
    IrEditor *editor;
    IrUses uses;
    /* By number. For a value: NULL if it is unknown, a constant, or the value itself if it varies. For a block, where
     * it goes: NULL if nowhere yet, its only target, or &all_targets. */
    IrValue **known;
    bool *runs; /* for a block */
    VEC(IrValue *) changed;
    VEC(IrBlock *) reached;
    IrValue all_targets;
} Propagation;

static IrValue *known_of(const Propagation *propagation, IrValue *value)
{
    return value->kind == IR_INSTRUCTION ? propagation->known[value->number] : value;
}

static void learn(Propagation *propagation, IrValue *value, IrValue *fact)
{
    if (propagation->known[value->number] == fact)
        return;
    propagation->known[value->number] = fact;
    VEC_PUSH(propagation->editor->arena, propagation->changed, value);
}

static bool is_varying(const Propagation *propagation, const IrInstruction *instruction)
{
    return propagation->known[instruction->value.number] == &instruction->value;
}

/* The instruction may give `fact`, besides whatever it was known to give. */
static void meet(Propagation *propagation, IrInstruction *instruction, IrValue *fact)
{
    IrValue *old = propagation->known[instruction->value.number];
    if (fact && fact != old)
        learn(propagation, &instruction->value, !old && ir_is_constant(fact) ? fact : &instruction->value);
}

static void visit_phi_entry(Propagation *propagation, IrInstruction *phi, uint32_t entry, uint32_t block)
{
    const IrValue *target = propagation->known[phi->operands[entry + 1]->number];
    if (target == &propagation->all_targets || (target && target->number == block))
        meet(propagation, phi, known_of(propagation, phi->operands[entry]));
}

static void reach(Propagation *propagation, IrValue *block)
{
    if (!propagation->runs[block->number])
        VEC_PUSH(propagation->editor->arena, propagation->reached, (IrBlock *)block);
    propagation->runs[block->number] = true;
}

static void visit_terminator(Propagation *propagation, IrInstruction *terminator, IrValue *block)
{
    bool chooses = ir_is_branch_or_switch(terminator) && !ir_is_jump(terminator);
    const IrValue *condition = chooses ? known_of(propagation, terminator->operands[0]) : block;
    if (!condition || propagation->known[block->number] == &propagation->all_targets)
        return;
    IrValue *only = condition->kind == IR_INTEGER ? &ir_target_for(terminator, condition)->value : NULL;
    learn(propagation, block, only ? only : &propagation->all_targets);
    for (uint32_t i = 0; i < terminator->operand_count; i++)
        if (terminator->operands[i]->kind == IR_BLOCK && (!only || terminator->operands[i] == only))
            reach(propagation, terminator->operands[i]);
}

static void visit_operation(Propagation *propagation, IrInstruction *instruction)
{
    IrValue *operands[IR_MOST_FOLDED_OPERANDS];
    bool is_select = instruction->value.opcode == IR_SELECT;
    const IrValue *condition = is_select ? known_of(propagation, instruction->operands[0]) : NULL;
    if (condition && condition->kind == IR_INTEGER) {
        meet(propagation, instruction, known_of(propagation, instruction->operands[ir_is_zero(condition) ? 2 : 1]));
        return;
    }
    bool is_foldable = instruction->operand_count <= IR_MOST_FOLDED_OPERANDS, is_unknown = false;
    for (uint32_t i = 0; is_foldable && i < instruction->operand_count; i++) {
        operands[i] = known_of(propagation, instruction->operands[i]);
        is_unknown |= !operands[i];
        is_foldable = !operands[i] || ir_is_constant(operands[i]);
    }
    if (is_unknown && (is_foldable || (is_select && !condition)))
        return;
    IrValue *folded = is_foldable ? ir_fold_instruction(propagation->editor, instruction, operands) : NULL;
    meet(propagation, instruction, folded ? folded : &instruction->value);
}

static void visit_block(Propagation *propagation, IrBlock *block)
{
    IR_FOR_EACH_INSTRUCTION (instruction, block) {
        if (instruction->value.opcode == IR_PHI)
            for (uint32_t i = 0; i < instruction->operand_count; i += 2)
                visit_phi_entry(propagation, instruction, i, block->value.number);
        else if (ir_has_result(instruction))
            visit_operation(propagation, instruction);
    }
    visit_terminator(propagation, block->last, &block->value);
}

/* A block's users are the phis that name it, and the jumps to it, which learn nothing from it. */
static void visit_users(Propagation *propagation, const IrValue *value)
{
    const IrFlow *flow = ir_flow_of(propagation->editor);
    IR_FOR_EACH_USE (use, propagation->uses, value) {
        IrInstruction *user = use->user;
        if (!propagation->runs[use->block] || (ir_has_result(user) && is_varying(propagation, user)))
            continue;
        if (user->value.opcode == IR_PHI)
            visit_phi_entry(propagation, user, use->operand & ~1U, use->block);
        else if (ir_is_branch_or_switch(user) && value->kind != IR_BLOCK)
            visit_terminator(propagation, user, &flow->by_number[use->block]->block->value);
        else if (ir_has_result(user) && value->kind != IR_BLOCK)
            visit_operation(propagation, user);
    }
}

static void apply(Propagation *propagation, IrBlock *block)
{
    IR_FOR_EACH_INSTRUCTION (instruction, block) {
        IrValue *fact = ir_has_result(instruction) ? propagation->known[instruction->value.number] : NULL;
        if (fact && ir_is_constant(fact))
            ir_replace(propagation->editor, instruction, fact);
    }
    IrValue *target = propagation->known[block->value.number];
    if (target && target != &propagation->all_targets)
        ir_make_jump(propagation->editor, block->last, (IrBlock *)target);
}

void ir_propagate_constants(IrEditor *editor)
{
    Propagation propagation = {editor, ir_list_uses(editor), IR_TABLE(editor, IrValue *),
                               .runs = IR_TABLE(editor, bool)};
    reach(&propagation, &editor->function->first_block->value);
    while (propagation.reached.count > 0 || propagation.changed.count > 0) {
        if (propagation.changed.count > 0)
            visit_users(&propagation, VEC_POP(propagation.changed));
        else
            visit_block(&propagation, VEC_POP(propagation.reached));
    }
    IR_FOR_EACH_BLOCK (block, editor->function)
        if (propagation.runs[block->value.number])
            apply(&propagation, block);
}
