/* ir/passes/lanes/schedule.c: the order in which lanes that have gone different ways take their turns (Moll and Hack,
 * "Partial Control-Flow Linearization", 2018).
 *
 * The blocks are put in a line, each after its predecessors, and each loop's together. The next one to run is always
 * the earliest at which some lanes are, while the others wait. For `if (x < 3) A; else B;  C;` that gives:
 *
 *     A, with others waiting at B;      B, with others waiting at C;      C, with all lanes
 *
 * A jump back to a loop's header goes first to the end of the turn, so all lanes start the next turn together. A branch
 * on a uniform value parts no lanes, and stays a branch. */
#include "ir/passes/lanes/plan.h"

static Place *append_place(Plan *plan, IrBlock *block, const IrLoop *loop)
{
    Place *place = ARENA_NEW(plan->arena, Place);
    *place = (Place){block, plan->places.count, loop, .header = NULL};
    VEC_PUSH(plan->arena, plan->places, place);
    if (block) {
        facts_of(plan, &block->value)->place = place;
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            if (ir_has_result(instruction))
                facts_of(plan, &instruction->value)->place = place;
    }
    return place;
}

/* A NULL `loop` stands for the whole function. */
static void append_loop(Plan *plan, const IrLoop *loop)
{
    const IrLoops *loops = &plan->loops;
    uint32_t first = plan->places.count;
    IR_FOR_EACH_NODE (node, loops->flow) {
        const IrLoop *inner = loops->innermost ? loops->innermost[node - loops->flow->nodes] : NULL;
        if (inner == loop)
            append_place(plan, node->block, loop);
        else if (inner && inner->header == node && inner->parent == loop)
            append_loop(plan, inner);
    }
    Place *end = append_place(plan, NULL, loop);
    for (uint32_t i = first; i < plan->places.count; i++) {
        Place *place = plan->places.items[i];
        if (place->loop == loop) {
            place->header = loop ? plan->places.items[first] : NULL;
            place->end = end;
        }
    }
}

Place *target_of(const Plan *plan, const Place *from, const IrValue *block)
{
    Place *place = facts_of(plan, block)->place;
    bool goes_back = place == place->header && place->order <= from->order && from->order < place->end->order;
    return goes_back ? place->end : place;
}

bool order_places(Plan *plan)
{
    if (plan->loops.flow->reachable_count >= MOST_PLACES / 2) /* each may be a loop, with an end */
        return false;
    append_loop(plan, NULL);
    VEC_FOR_EACH (place, plan->places) {
        const IrInstruction *terminator = (*place)->block ? (*place)->block->last : NULL;
        for (uint32_t i = 0; terminator && i < terminator->operand_count; i++)
            if (terminator->operands[i]->kind == IR_BLOCK &&
                target_of(plan, *place, terminator->operands[i])->order <= (*place)->order)
                return false; /* a cycle that can be entered in two places */
    }
    return true;
}

Place *earliest_place(const Plan *plan, const Places *set)
{
    for (uint32_t i = 0; i < COUNT_OF(set->words); i++)
        if (set->words[i])
            return plan->places.items[64 * i + (uint32_t)__builtin_ctzll(set->words[i])];
    return NULL;
}

bool has_divergent_branch(const Plan *plan, const Place *place)
{
    const IrInstruction *terminator = place->block->last;
    return (ir_is_conditional_branch(terminator) || terminator->value.opcode == IR_SWITCH) &&
           shape_at(plan, terminator->operands[0], place).kind != UNIFORM;
}

/* Notes that lanes may wait at `others` while `place` runs. Says whether any of them is new. */
static bool add_waiting(const Plan *plan, Place *place, const Places *others)
{
    bool is_new = false;
    for (uint32_t i = 0; i < COUNT_OF(others->words); i++) {
        for (uint64_t added = others->words[i] & ~place->waiting.words[i]; added; added &= added - 1) {
            plan->places.items[64 * i + (uint32_t)__builtin_ctzll(added)]->is_awaited = true;
            is_new = true;
        }
        place->waiting.words[i] |= others->words[i];
    }
    return is_new;
}

/* Lanes may be at any of these places. The earliest runs next, and is the result. */
static Place *go_on(const Plan *plan, Places occupied)
{
    Place *next = earliest_place(plan, &occupied);
    occupied.words[next->order / 64] &= ~((uint64_t)1 << (next->order % 64));
    add_waiting(plan, next, &occupied);
    return next;
}

/* Lanes go to `target`, and the schedule to `next`. They are left behind by each loop that goes on without them. */
static void note_edge(const Plan *plan, const Place *from, Place *target, const Place *next)
{
    target->is_merge |= has_place(&from->waiting, target);
    for (const IrLoop *loop = from->loop; loop; loop = loop->parent) {
        Place *end = facts_of(plan, &loop->header->block->value)->place->end;
        end->has_uneven_exits |= target->order > end->order && next->order <= end->order;
    }
}

static void follow_terminator(const Plan *plan, const Place *place)
{
    const IrInstruction *terminator = place->block->last;
    Places occupied = place->waiting;
    if (terminator->value.opcode == IR_RET) {
        add_place(&occupied, VEC_LAST(plan->places));
        go_on(plan, occupied);
        return;
    }
    bool diverges = has_divergent_branch(plan, place);
    for (uint32_t i = 0; diverges && i < terminator->operand_count; i++)
        if (terminator->operands[i]->kind == IR_BLOCK)
            add_place(&occupied, target_of(plan, place, terminator->operands[i]));
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
        if (terminator->operands[i]->kind != IR_BLOCK)
            continue;
        Place *target = target_of(plan, place, terminator->operands[i]);
        Places with_target = occupied;
        add_place(&with_target, target);
        target->is_awaited |= diverges;
        note_edge(plan, place, target, go_on(plan, with_target));
    }
}

/* What waits at a loop's end also waits during its next turn, so the places are gone through until nothing is new. */
void schedule_places(Plan *plan)
{
    VEC_FOR_EACH (item, plan->places) {
        Place *place = *item;
        place->waiting = (Places){0};
        place->is_awaited = place->is_merge = place->has_uneven_exits = false;
    }
    for (bool has_news = true; has_news;) {
        has_news = false;
        VEC_FOR_EACH (item, plan->places) {
            Place *place = *item;
            if (place->is_awaited && !runs_all_lanes(plan, place)) /* it is passed over if no lane is there */
                go_on(plan, place->waiting);
            if (place->block)
                follow_terminator(plan, place);
            else if (place->header)
                has_news |= add_waiting(plan, place->header, &place->waiting);
        }
    }
}
