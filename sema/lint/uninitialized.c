/* sema/lint/uninitialized.c: variables that are read before they have a value (C17 6.3.2.1p2).
 * A read is reported if no path to it sets the variable. If only some do, a branch is reported where the variable is
 * surely unset, and from which one way surely leads to the read. So `if (c) x = 1; return x;` gets a warning, and
 * `if (c) x = 1; if (c) return x;` does not. */
#include "sema/lint/graph.h"

/* What the paths to a place may have done to the variable: a set of these. */
enum { UNSET = 1, SET = 2 };

/* What is known of one variable in one block. */
typedef struct Facts {
    const Local *local; /* for any other variable, the rest is stale */
    uint8_t effect;     /* of the block's own events; 0 if they only read */
    uint8_t at_start;
    bool is_live;      /* its state at the start may reach a read */
    const Event *read; /* for any other read, `ways_to_read` is stale */
    uint32_t ways_to_read;
} Facts;

typedef struct Search {
    Sema *sema;
    const Local *local;
    Facts *facts; /* by block */
    Blocks blocks, stack;
    int64_t allowance;
} Search;

static Facts *facts_of(const Search *search, const Block *block)
{
    Facts *facts = &search->facts[block->number];
    if (facts->local != search->local)
        *facts = (Facts){.local = search->local};
    return facts;
}

static uint8_t state_at_end(const Search *search, const Block *block)
{
    const Facts *facts = facts_of(search, block);
    return facts->effect ? facts->effect : facts->at_start;
}

/* `x += 1` gives x no value that it lacked. A part is taken for the whole, as in Clang. */
static uint8_t effect_of(const Event *event)
{
    bool is_update = event->kind == EVENT_WRITE && event->expr && event->expr->kind == EXPR_UPDATE &&
                     event->expr->update.target->kind == EXPR_SYMBOL &&
                     event->expr->update.target->symbol == event->local->symbol;
    return event->kind == EVENT_DECLARE ? UNSET : event->kind == EVENT_READ || is_update ? 0 : SET;
}

static void make_live(Search *search, const Block *block)
{
    Facts *facts = facts_of(search, block);
    if (!facts->is_live)
        VEC_PUSH(&search->sema->scratch, search->blocks, block);
    facts->is_live = true;
}

static void pass_on(Search *search, const Edge *edge)
{
    Facts *facts = facts_of(search, edge->to);
    uint8_t added = state_at_end(search, edge->from) & ~facts->at_start;
    search->allowance--;
    if (added && facts->is_live && edge_is_taken(edge)) {
        facts->at_start |= added;
        VEC_PUSH(&search->sema->scratch, search->stack, edge->to);
    }
}

/* Goes back from the reads to find the blocks that matter, and then forwards through only those. */
static void find_states(Search *search)
{
    search->blocks.count = 0;
    VEC_FOR_EACH (event, search->local->events) {
        Facts *facts = facts_of(search, (*event)->block);
        if (effect_of(*event))
            facts->effect = effect_of(*event);
        else if (!facts->effect)
            make_live(search, (*event)->block);
    }
    for (uint32_t i = 0; i < search->blocks.count; i++)
        VEC_FOR_EACH (edge, search->blocks.items[i]->in)
            if (edge_is_taken(*edge) && !facts_of(search, (*edge)->from)->effect)
                make_live(search, (*edge)->from);
    VEC_FOR_EACH (block, search->blocks)
        VEC_FOR_EACH (edge, (*block)->in)
            pass_on(search, *edge);
    while (search->stack.count) {
        const Block *block = VEC_POP(search->stack);
        VEC_FOR_EACH (edge, block->out)
            pass_on(search, *edge);
    }
}

static bool surely_leads_to(const Search *search, const Block *block, const Event *read)
{
    const Facts *facts = facts_of(search, block);
    return block == read->block || (facts->read == read && facts->ways_to_read == block->out.count);
}

/* Lists in `blocks` those of which at least one way surely leads to the read, without setting the variable. */
static void find_ways_to(Search *search, const Event *read)
{
    search->blocks.count = 0;
    VEC_PUSH(&search->sema->scratch, search->stack, read->block);
    while (search->stack.count) {
        const Block *block = VEC_POP(search->stack);
        VEC_FOR_EACH (edge, block->in) {
            const Block *from = (*edge)->from;
            Facts *facts = facts_of(search, from);
            search->allowance--;
            if (!edge_is_taken(*edge) || from == read->block || state_at_end(search, from) == SET)
                continue;
            if (facts->read != read) {
                facts->read = read;
                facts->ways_to_read = 0;
                VEC_PUSH(&search->sema->scratch, search->blocks, from);
            }
            if (++facts->ways_to_read == from->out.count && !facts->effect)
                VEC_PUSH(&search->sema->scratch, search->stack, from);
        }
    }
}

static void report_way(Search *search, const Event *read, Loc loc, const char *way)
{
    const Name *name = search->local->symbol->name;
    SEMA_REPORT(search->sema, loc, sometimes_unset, .name = name, .text = way);
    SEMA_REPORT(search->sema, read->expr->loc, read_here, .name = name);
}

static bool report_branches(Search *search, const Event *read)
{
    bool has_reported = false;
    find_ways_to(search, read);
    VEC_FOR_EACH (entry, search->blocks) {
        const Block *block = *entry;
        if (state_at_end(search, block) != UNSET)
            continue;
        if (surely_leads_to(search, block, read)) {
            if (facts_of(search, block)->effect != UNSET)
                continue;
            report_way(search, read, search->local->symbol->loc, "this declaration is reached");
            return true;
        }
        VEC_FOR_EACH (way, block->out) {
            const Edge *edge = *way;
            if (!block->condition || edge->is_no_case || edge->is_ruled_out ||
                !surely_leads_to(search, edge->to, read) ||
                (edge->to != read->block && facts_of(search, edge->to)->effect))
                continue;
            if (block->selection)
                report_way(search, read, edge->to->label->loc, "this case is taken");
            else
                report_way(search, read, block->condition->range.first,
                           way == block->out.items ? "this condition is true" : "this condition is false");
            has_reported = true;
        }
    }
    return has_reported;
}

/* Reports the first read that finds the variable in the state `wanted`, if there is something to say of it. */
static bool report_read(Search *search, uint8_t wanted)
{
    const Symbol *variable = search->local->symbol;
    const Block *block = NULL;
    uint8_t state = 0;
    bool is_ever_set = false;
    VEC_FOR_EACH (event, search->local->events)
        is_ever_set |= effect_of(*event) == SET;
    VEC_FOR_EACH (entry, search->local->events) {
        const Event *event = *entry;
        if (event->block != block)
            state = facts_of(search, block = event->block)->at_start;
        if (effect_of(event))
            state = effect_of(event);
        if (event->kind != EVENT_READ || state != wanted || !block->is_reached)
            continue;
        if (state == UNSET) {
            diag_report(
                search->sema->diagnostics, event->expr->loc,
                &(DiagArguments){.id = is_ever_set ? DIAG_not_yet_set : DIAG_never_set, .name = variable->name});
            SEMA_REPORT(search->sema, variable->loc, declared_here, .name = variable->name);
            return true;
        }
        if (search->allowance > 0 && report_branches(search, event))
            return true;
    }
    return false;
}

static bool is_followed(const Symbol *variable)
{
    return variable->name && !variable->is_parameter && !type_is_aggregate(variable->type) &&
           !(variable->type->qualifiers & QUALIFIER_VOLATILE) && !variable->attributes->assembler_name;
}

void lint_uninitialized(Sema *sema, const Graph *graph)
{
    Search search = {.sema = sema,
                     .facts = ARENA_ARRAY(&sema->scratch, Facts, graph->blocks.count),
                     .allowance = graph_allowance(graph)};
    VEC_FOR_EACH (local, graph->locals) {
        if (search.allowance <= 0 || !is_followed((*local)->symbol))
            continue;
        search.local = *local;
        find_states(&search);
        if (!report_read(&search, UNSET))
            report_read(&search, UNSET | SET);
    }
}
