/* ir/flow.c: predecessors and dominators, in near-linear time and without recursion
 * (Lengauer and Tarjan's algorithm, in its simple form). */
#include "ir/flow.h"

/* A reachable block. Vertices are numbered from 1 in depth-first order, and 0 means none. */
typedef struct Vertex {
    IrFlowNode *node;
    uint32_t parent, next_operand; /* of the walk */
    uint32_t semidominator, dominator;
    uint32_t ancestor, best; /* in the forest of finished vertices: `best` has the least semidominator on the way up */
    uint32_t first_in_bucket, next_in_bucket;
    uint32_t child_on_path, next_dominated;
    uint32_t next_finished; /* the vertex that the walk left before this one */
} Vertex;

/* The last number is for a pass's new instructions, which have no node yet. */
void ir_flow_renumber(Arena *arena, IrFlow *flow, uint32_t value_count)
{
    flow->by_number = arena_alloc(arena, (value_count + 1) * sizeof *flow->by_number);
    uint32_t number = 0;
    for (; number < flow->nodes[0].block->value.number; number++)
        flow->by_number[number] = NULL;
    for (IrFlowNode *node = flow->nodes; node < flow->nodes + flow->count; node++)
        for (uint32_t end = node->block->next ? node->block->next->value.number : value_count; number < end; number++)
            flow->by_number[number] = node;
    flow->by_number[value_count] = NULL;
}

static void make_nodes(Arena *arena, IrFlow *flow, IrFunction *function, uint32_t value_count)
{
    IR_FOR_EACH_BLOCK (block, function)
        flow->count++;
    flow->nodes = ARENA_ARRAY(arena, IrFlowNode, flow->count);
    flow->sorted = arena_alloc(arena, flow->count * sizeof *flow->sorted);
    IrFlowNode *node = flow->nodes;
    IR_FOR_EACH_BLOCK (block, function)
        node++->block = block;
    ir_flow_renumber(arena, flow, value_count);
}

/* Counts the edges into each block, and records them once there is room. */
static void visit_edges(const IrFlow *flow)
{
    for (IrFlowNode *node = flow->nodes; node < flow->nodes + flow->count; node++) {
        const IrInstruction *terminator = node->block->last;
        for (size_t i = 0; i < terminator->operand_count; i++) {
            if (terminator->operands[i]->kind != IR_BLOCK)
                continue;
            IrFlowNode *target = ir_flow_node(flow, terminator->operands[i]);
            if (target->predecessors)
                target->predecessors[target->predecessor_count] = node;
            target->predecessor_count++;
        }
    }
}

static void find_predecessors(Arena *arena, const IrFlow *flow)
{
    visit_edges(flow);
    for (IrFlowNode *node = flow->nodes; node < flow->nodes + flow->count; node++) {
        node->predecessors = arena_alloc(arena, node->predecessor_count * sizeof *node->predecessors);
        node->predecessor_count = 0;
    }
    visit_edges(flow);
}

/* Returns how many blocks are reachable. */
static uint32_t walk_depth_first(const IrFlow *flow, Vertex *vertices)
{
    uint32_t count = flow->nodes[0].order = 1;
    vertices[1] = (Vertex){.node = flow->nodes, .semidominator = 1, .best = 1};
    for (uint32_t current = 1, finished = 0; current;) {
        Vertex *vertex = &vertices[current];
        const IrInstruction *terminator = vertex->node->block->last;
        if (vertex->next_operand == terminator->operand_count) {
            vertex->next_finished = finished;
            finished = current;
            current = vertex->parent;
            continue;
        }
        /* The last target first, so that the reverse of the walk is near to the order of the source. */
        const IrValue *operand = terminator->operands[terminator->operand_count - ++vertex->next_operand];
        IrFlowNode *target = operand->kind == IR_BLOCK ? ir_flow_node(flow, operand) : NULL;
        if (target && !target->order) {
            target->order = ++count;
            vertices[count] = (Vertex){.node = target, .parent = current, .semidominator = count, .best = count};
            current = count;
        }
    }
    return count;
}

/* The vertex with the least semidominator between `start` and the root of its tree. Compresses the path. */
static uint32_t best_above(Vertex *vertices, uint32_t start)
{
    uint32_t top = start;
    while (vertices[vertices[top].ancestor].ancestor) {
        vertices[vertices[top].ancestor].child_on_path = top;
        top = vertices[top].ancestor;
    }
    while (top != start) {
        const Vertex *above = &vertices[top];
        top = above->child_on_path;
        if (vertices[above->best].semidominator < vertices[vertices[top].best].semidominator)
            vertices[top].best = above->best;
        vertices[top].ancestor = above->ancestor;
    }
    return vertices[start].best;
}

static void find_semidominator(Vertex *vertices, uint32_t number)
{
    Vertex *vertex = &vertices[number];
    for (size_t i = 0; i < vertex->node->predecessor_count; i++) {
        uint32_t from = vertex->node->predecessors[i]->order;
        if (!from)
            continue;
        uint32_t candidate = vertices[best_above(vertices, from)].semidominator;
        vertex->semidominator = MIN(vertex->semidominator, candidate);
    }
    vertex->next_in_bucket = vertices[vertex->semidominator].first_in_bucket;
    vertices[vertex->semidominator].first_in_bucket = number;
}

static void find_dominators(Vertex *vertices, uint32_t count)
{
    for (uint32_t number = count; number > 1; number--) {
        find_semidominator(vertices, number);
        uint32_t parent = vertices[number].ancestor = vertices[number].parent;
        for (uint32_t v = vertices[parent].first_in_bucket; v; v = vertices[v].next_in_bucket) {
            uint32_t best = best_above(vertices, v);
            vertices[v].dominator = vertices[best].semidominator < vertices[v].semidominator ? best : parent;
        }
        vertices[parent].first_in_bucket = 0;
    }
    for (Vertex *vertex = vertices + 2; vertex <= vertices + count; vertex++) {
        if (vertex->dominator != vertex->semidominator)
            vertex->dominator = vertices[vertex->dominator].dominator;
        vertex->node->dominator = vertices[vertex->dominator].node;
    }
}

/* A dominator comes before all that it dominates, so one sweep up adds the sizes, and one down hands out intervals.
 * That one goes in reverse postorder: from the vertex that the walk left last to the one that it left first. */
static void number_tree(IrFlow *flow, Vertex *vertices, uint32_t count)
{
    for (uint32_t number = count; number >= 1; number--) {
        IrFlowNode *node = vertices[number].node;
        node->dominated_count++;
        if (node->dominator)
            node->dominator->dominated_count += node->dominated_count;
    }
    for (Vertex *vertex = vertices + 1; vertex != vertices; vertex = &vertices[vertex->next_finished]) {
        Vertex *dominator = &vertices[vertex->dominator];
        vertex->node->first_dominated = dominator->next_dominated;
        dominator->next_dominated += vertex->node->dominated_count;
        vertex->next_dominated = vertex->node->first_dominated + 1;
        flow->sorted[vertex->node->first_dominated] = vertex->node;
    }
}

IrFlow ir_flow(Arena *arena, IrFunction *function, uint32_t value_count)
{
    IrFlow flow = {0};
    make_nodes(arena, &flow, function, value_count);
    find_predecessors(arena, &flow);

    ArenaMark mark = arena_mark(arena);
    Vertex *vertices = arena_alloc(arena, (flow.count + 1) * sizeof *vertices);
    vertices[0] = (Vertex){0};
    flow.reachable_count = walk_depth_first(&flow, vertices);
    find_dominators(vertices, flow.reachable_count);
    number_tree(&flow, vertices, flow.reachable_count);
    arena_rewind(arena, mark);
    return flow;
}

/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm": a block is in the frontier of everything on the way
 * up the dominator tree from its predecessors to its own dominator. */
IrFlowNodes *ir_dominance_frontiers(Arena *arena, const IrFlow *flow, size_t most)
{
    IrFlowNodes *frontiers = ARENA_ARRAY(arena, IrFlowNodes, flow->count);
    for (IrFlowNode *node = flow->nodes; node < flow->nodes + flow->count; node++) {
        for (uint32_t i = 0; i < node->predecessor_count; i++) {
            for (IrFlowNode *up = node->predecessors[i]; up != node->dominator && up->order; up = up->dominator) {
                IrFlowNodes *frontier = &frontiers[up - flow->nodes];
                if (frontier->count > 0 && VEC_LAST(*frontier) == node)
                    break; /* the way up from an earlier predecessor has come by here */
                if (most-- == 0)
                    return NULL;
                VEC_PUSH(arena, *frontier, node);
            }
        }
    }
    return frontiers;
}
