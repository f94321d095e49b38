/* ir/passes/analysis/loops.c: finds the loops from the inside out, walking back from each back edge and stepping over
 * the loops that are known already (Tarjan, "Testing Flow Graph Reducibility", 1974). */
#include "ir/passes/analysis/loops.h"

#include "ir/passes/hints.h"

/* A block is listed in each loop around it, and passes look at each loop. This keeps that work in proportion. */
enum { GREATEST_HEIGHT = 8, MOST_WRITES = 64, MOST_EDGES_INTO_EXIT = 64 };

static IrLoop **innermost_of(const IrLoops *loops, const IrFlowNode *node)
{
    return &loops->innermost[node - loops->flow->nodes];
}

static IrLoop *outermost_so_far(IrLoop *loop)
{
    while (loop->outermost != loop)
        loop = loop->outermost = loop->outermost->outermost;
    return loop;
}

static void push_predecessors(Arena *arena, IrFlowNodes *unvisited, const IrFlowNode *node)
{
    for (uint32_t i = 0; i < node->predecessor_count; i++)
        VEC_PUSH(arena, *unvisited, node->predecessors[i]);
}

static void claim_body(Arena *arena, IrLoops *loops, IrLoop *loop, IrFlowNodes *unvisited)
{
    *innermost_of(loops, loop->header) = loop;
    while (unvisited->count > 0) {
        IrFlowNode *node = VEC_POP(*unvisited);
        IrLoop *inner = *innermost_of(loops, node) ? outermost_so_far(*innermost_of(loops, node)) : NULL;
        if (inner == loop)
            continue;
        if (inner) {
            inner->parent = inner->outermost = loop;
            loop->height = MAX(loop->height, inner->height + 1);
        } else {
            *innermost_of(loops, node) = loop;
        }
        push_predecessors(arena, unvisited, inner ? inner->header : node);
    }
}

static void find_loop_at(Arena *arena, IrLoops *loops, IrFlowNode *header, IrFlowNodes *latches)
{
    IrFlowNode *entry = NULL;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        if (ir_dominates(header, header->predecessors[i]))
            VEC_PUSH(arena, *latches, header->predecessors[i]);
        else
            entry = header->predecessors[i];
    }
    if (latches->count == 0)
        return;
    IrLoop *loop = ARENA_NEW(arena, IrLoop);
    *loop = (IrLoop){header, header->predecessor_count - latches->count == 1 ? entry : NULL,
                     latches->count == 1 ? latches->items[0] : NULL, .outermost = loop};
    if (!loops->innermost)
        loops->innermost = ARENA_ARRAY(arena, IrLoop *, loops->flow->count);
    claim_body(arena, loops, loop, latches);
    if (loop->height <= GREATEST_HEIGHT)
        VEC_PUSH(arena, loops->all, loop);
}

IrLoops ir_loops(IrEditor *editor)
{
    IrLoops loops = {.flow = ir_flow_of(editor)};
    IrFlowNodes latches = {0};
    for (uint32_t i = loops.flow->reachable_count; i-- > 0;)
        if (loops.flow->sorted[i]->predecessor_count > 1)
            find_loop_at(editor->arena, &loops, loops.flow->sorted[i], &latches);
    if (loops.all.count > 0)
        IR_FOR_EACH_NODE (node, loops.flow)
            for (IrLoop *loop = *innermost_of(&loops, node); loop && loop->height <= GREATEST_HEIGHT;
                 loop = loop->parent)
                VEC_PUSH(editor->arena, loop->nodes, node);
    return loops;
}

bool ir_loop_contains(const IrLoops *loops, const IrLoop *loop, const IrFlowNode *node)
{
    const IrLoop *around = node ? *innermost_of(loops, node) : NULL;
    while (around && around->height < loop->height)
        around = around->parent;
    return around == loop;
}

static bool note_exits(const IrLoops *loops, const IrLoop *loop, const IrInstruction *terminator,
                       IrLoopSummary *summary)
{
    bool can_leave = false;
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
        const IrValue *target = terminator->operands[i];
        const IrFlowNode *node = target->kind == IR_BLOCK ? ir_flow_node(loops->flow, target) : NULL;
        if (!node || ir_loop_contains(loops, loop, node))
            continue;
        can_leave = true;
        summary->has_crowded_exit |= node->predecessor_count > MOST_EDGES_INTO_EXIT && ir_phi_from(node->block->first);
    }
    return can_leave;
}

IrLoopSummary ir_summarize_loop(IrEditor *editor, const IrLoops *loops, const IrLoop *loop)
{
    IrLoopSummary summary = {0};
    VEC_FOR_EACH (node, loop->nodes) {
        IR_FOR_EACH_INSTRUCTION (instruction, (*node)->block) {
            unsigned effects = ir_effects(editor, instruction);
            bool is_special = instruction->value.opcode == IR_ALLOCA || instruction->value.opcode == IR_INVOKE;
            summary.effects |= (effects & ~IR_IS_PINNED) | (is_special ? IR_IS_UNIQUE : 0);
            summary.size += !(effects & IR_IS_PINNED) || ir_is_conditional_branch(instruction);
            summary.size += instruction->value.opcode == IR_SWITCH || instruction->value.opcode == IR_PHI
                                ? instruction->operand_count / 8
                                : 0;
            summary.hint_count += ir_is_debug_hint(instruction);
            if (effects & IR_WRITES)
                VEC_PUSH(editor->arena, summary.writes, instruction);
        }
        if (note_exits(loops, loop, (*node)->block->last, &summary))
            VEC_PUSH(editor->arena, summary.exiting, *node);
    }
    return summary;
}

bool ir_loop_may_change(const IrAliases *aliases, const IrLoopSummary *summary, const IrInstruction *read)
{
    if (summary->writes.count > MOST_WRITES) {
        if (read->value.opcode != IR_LOAD)
            return true;
        IrLocation location = ir_accessed_location(aliases->editor->module, read);
        return !ir_is_constant_memory(aliases, &location);
    }
    VEC_FOR_EACH (write, summary->writes)
        if (ir_may_change(aliases, *write, read))
            return true;
    return false;
}
