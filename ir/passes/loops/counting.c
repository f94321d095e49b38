/* ir/passes/loops/counting.c: counts a loop's turns by running the few instructions that its test depends on. That
 * needs no algebra, and works for i *= 2 and i >>= 1 as well as for i++. */
#include "ir/passes/loops/counting.h"

#include "ir/passes/simplify/simplify.h"

enum { MOST_COUNTERS = 4, DEEPEST_EXPRESSION = 5 };

IrLoopTest ir_test_in(const IrLoops *loops, const IrLoop *loop, const IrFlowNode *node)
{
    IrInstruction *branch = node->block->last;
    if (!ir_is_conditional_branch(branch))
        return (IrLoopTest){0};
    bool stays_if_true = ir_loop_contains(loops, loop, ir_flow_node(loops->flow, branch->operands[1]));
    if (stays_if_true == ir_loop_contains(loops, loop, ir_flow_node(loops->flow, branch->operands[2])))
        return (IrLoopTest){0};
    return (IrLoopTest){node->block, (IrBlock *)branch->operands[2 - stays_if_true],
                        (IrBlock *)branch->operands[1 + stays_if_true]};
}

/* The counters are the header's phis that the test needs. They are found in the first turn. */
typedef struct Simulation {
    IrEditor *editor;
    const IrLoops *loops;
    const IrLoop *loop;
    IrInstruction *counters[MOST_COUNTERS];
    IrValue *values[MOST_COUNTERS];
    uint32_t count;
} Simulation;

static IrValue *value_of_counter(Simulation *simulation, IrInstruction *phi)
{
    for (uint32_t i = 0; i < simulation->count; i++)
        if (simulation->counters[i] == phi)
            return simulation->values[i];
    if (simulation->count == MOST_COUNTERS ||
        ir_flow_node(simulation->loops->flow, &phi->value) != simulation->loop->header)
        return NULL;
    IrValue *first = *ir_incoming(phi, simulation->loop->entry->block);
    simulation->counters[simulation->count] = phi;
    return simulation->values[simulation->count++] = ir_is_constant(first) ? first : NULL;
}

/* A constant, or NULL. */
static IrValue *evaluate(Simulation *simulation, IrValue *value, int depth)
{
    if (ir_is_invariant(simulation->loops, simulation->loop, value))
        return ir_is_constant(value) ? value : NULL;
    IrInstruction *instruction = (IrInstruction *)value;
    if (value->opcode == IR_PHI)
        return value_of_counter(simulation, instruction);
    IrValue *operands[IR_MOST_FOLDED_OPERANDS];
    if (depth == DEEPEST_EXPRESSION || instruction->operand_count > IR_MOST_FOLDED_OPERANDS)
        return NULL;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (!(operands[i] = evaluate(simulation, instruction->operands[i], depth + 1)))
            return NULL;
    return ir_fold_instruction(simulation->editor, instruction, operands);
}

bool ir_passes_first_test(IrEditor *editor, const IrLoops *loops, const IrLoop *loop, IrLoopTest test)
{
    Simulation simulation = {editor, loops, loop, .count = 0};
    const IrValue *condition = test.block ? evaluate(&simulation, test.block->last->operands[0], 0) : NULL;
    return condition && condition->kind == IR_INTEGER && ir_target_for(test.block->last, condition) == test.inside;
}

int ir_count_turns(IrEditor *editor, const IrLoops *loops, const IrLoop *loop, IrLoopTest test, int most)
{
    Simulation simulation = {editor, loops, loop, .count = 0};
    for (int turns = 0; test.block && turns <= most; turns++) {
        const IrValue *condition = evaluate(&simulation, test.block->last->operands[0], 0);
        if (!condition || condition->kind != IR_INTEGER)
            break;
        if (ir_target_for(test.block->last, condition) == test.outside)
            return turns;
        IrValue *next[MOST_COUNTERS] = {0};
        for (uint32_t i = 0; i < simulation.count; i++)
            if (!(next[i] = evaluate(&simulation, *ir_incoming(simulation.counters[i], loop->latch->block), 0)))
                return -1;
        memcpy(simulation.values, next, sizeof next);
    }
    return -1;
}

/* If the value is a counter, before or after a constant is added to it in each turn, this gives that addition. */
static const IrInstruction *step_of(const IrLoops *loops, const IrLoop *loop, IrValue *value)
{
    const IrInstruction *sum = ir_made_by(value, IR_ADD);
    IrInstruction *phi = ir_made_by(sum ? sum->operands[0] : value, IR_PHI);
    if (!phi || ir_flow_node(loops->flow, &phi->value) != loop->header)
        return NULL;
    const IrInstruction *step = ir_made_by(*ir_incoming(phi, loop->latch->block), IR_ADD);
    bool is_step = step && step->operands[0] == &phi->value && step->operands[1]->kind == IR_INTEGER &&
                   !ir_is_zero(step->operands[1]);
    return is_step && (!sum || sum == step) ? step : NULL;
}

/* A counter that may not overflow cannot go on for ever. One that wraps round comes to the bound if its step is odd. */
bool ir_test_must_fail(const IrLoops *loops, const IrLoop *loop, IrLoopTest test)
{
    const IrInstruction *comparison = test.block ? ir_made_by(test.block->last->operands[0], IR_ICMP) : NULL;
    const IrInstruction *step = comparison ? step_of(loops, loop, comparison->operands[0]) : NULL;
    if (!step || !ir_is_invariant(loops, loop, comparison->operands[1]))
        return false;
    IrPredicate stays = test.block->last->operands[1] == &test.inside->value
                            ? comparison->detail
                            : ir_opposite_predicate(comparison->detail);
    bool stops_at_bound = stays == IR_ICMP_NE || stays == IR_ICMP_ULT || stays == IR_ICMP_UGT || stays == IR_ICMP_SLT ||
                          stays == IR_ICMP_SGT;
    return step->value.flags & (IR_NSW | IR_NUW) || (stops_at_bound && ir_unsigned_value(step->operands[1]) % 2);
}
