/* ir/passes/work_group/regions.c: cuts a kernel into regions, each of which becomes a loop over the work-items. One
 * starts at the kernel's entry, and one at each barrier and each meeting of a sub-group.
 *
 * Code that two regions can reach is copied into both. That is the fastest form, but with many barriers under
 * conditions each region would hold all the code after it:
 *
 *     if (c) barrier(); A;  if (c) barrier(); B;  if (c) barrier(); C;        has A twice, B 3 times and C 4 times
 *
 * So if the copies would be too many, a region also starts at each join, a block where ways from two regions meet. Then
 * every block is in one region. Unlike a barrier, a join may be reached by only some of the work-items, and its region
 * is then masked: it runs for those alone. A meeting's region may be masked too. */
#include "ir/passes/work_group/internal.h"

/* The regions together may be this many times the size of the kernel. */
enum { MOST_GROWTH = 3 };

typedef struct Cutter {
    Item *item;
    Region *returned;
    const Region **visitors; /* for each block, the last region that came to it */
    uint64_t size;           /* of the regions so far */
} Cutter;

static void start_region_at(Item *item, const IrBlock *block)
{
    Region *region = ARENA_NEW(item->arena, Region);
    region->start = block;
    region->is_masked =
        item->facts[block->value.number].is_varying && called_primitive(block->first) != PRIMITIVE_BARRIER;
    item->facts[block->value.number].region = region;
}

/* False if the region has been there before. */
static bool visit(Cutter *cutter, const Region *region, const IrValue *block)
{
    const IrFlow *flow = &cutter->item->flow;
    const Region **visitor = &cutter->visitors[ir_flow_node(flow, block) - flow->nodes];
    bool is_new = *visitor != region;
    *visitor = region;
    return is_new;
}

static void find_blocks_and_exits(Cutter *cutter, Region *region)
{
    Item *item = cutter->item;
    region->blocks.count = region->exits.count = 0;
    VEC_PUSH(item->arena, region->blocks, region->start);
    for (uint32_t i = 0; i < region->blocks.count; i++) {
        const IrBlock *block = region->blocks.items[i];
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            cutter->size++;
        if (block->last->value.opcode == IR_RET) /* there is only one, since the kernel has been inlined */
            VEC_PUSH(item->arena, region->exits, cutter->returned);
        for (uint32_t j = 0; j < block->last->operand_count; j++) {
            const IrValue *target = block->last->operands[j];
            if (target->kind != IR_BLOCK || !visit(cutter, region, target))
                continue;
            if (region_at(item, target))
                VEC_PUSH(item->arena, region->exits, region_at(item, target));
            else
                VEC_PUSH(item->arena, region->blocks, (const IrBlock *)target);
        }
    }
}

/* Gives up, and says so, once the regions have grown too large. */
static bool fill_regions(Item *item, Region *returned)
{
    Cutter cutter = {item, returned, .visitors = ARENA_ARRAY(item->arena, const Region *, item->flow.count)};
    item->regions.count = 0;
    IR_FOR_EACH_BLOCK (block, item->function) {
        Region *region = region_at(item, &block->value);
        if (!region)
            continue;
        VEC_PUSH(item->arena, item->regions, region);
        find_blocks_and_exits(&cutter, region);
        if (cutter.size > (uint64_t)MOST_GROWTH * item->value_count)
            return false;
    }
    VEC_PUSH(item->arena, item->regions, returned);
    return true;
}

/* The joins are the iterated dominance frontier of the barriers: the blocks where SSA form would need a phi, if each
 * barrier assigned one variable (Cytron and others, 1991, section 5.1). */
static void start_regions_at_joins(Item *item)
{
    const IrFlow *flow = &item->flow;
    const IrFlowNodes *frontiers = ir_dominance_frontiers(item->arena, flow, SIZE_MAX);
    IrFlowNodes starts = {0};
    for (IrFlowNode *node = flow->nodes; node < flow->nodes + flow->count; node++)
        if (region_at(item, &node->block->value))
            VEC_PUSH(item->arena, starts, node);
    while (starts.count > 0) {
        const IrFlowNodes *frontier = &frontiers[VEC_POP(starts) - flow->nodes];
        VEC_FOR_EACH (join, *frontier) {
            const IrBlock *block = (*join)->block;
            if (region_at(item, &block->value))
                continue;
            start_region_at(item, block);
            VEC_PUSH(item->arena, starts, *join);
        }
    }
}

static bool may_be_reached_by_some(const Item *item, const Region *region)
{
    return region->start && item->facts[region->start->value.number].is_varying;
}

bool has_doubtful_barrier(const Item *item, const Region *region)
{
    return may_be_reached_by_some(item, region) && !region->is_masked;
}

static bool may_diverge(const Item *item, const Region *region)
{
    VEC_FOR_EACH (exit, region->exits)
        if (region->exits.count > 1 && may_be_reached_by_some(item, *exit))
            return true;
    return region->is_masked;
}

/* Masked regions go first, in the order of the code, until no work-item waits at one. If they then wait at different
 * regions, one of those is a barrier that not all have reached; such barriers come next, so that the fault is found
 * there. */
static void number_regions(Item *item)
{
    uint32_t count = 0;
    VEC_FOR_EACH (region, item->regions)
        if ((*region)->is_masked)
            (*region)->number = count++;
    VEC_FOR_EACH (region, item->regions)
        if (has_doubtful_barrier(item, *region))
            (*region)->number = count++;
    VEC_FOR_EACH (region, item->regions)
        if (!may_be_reached_by_some(item, *region))
            (*region)->number = count++;
}

void find_regions(Item *item)
{
    IR_FOR_EACH_BLOCK (block, item->function) {
        bool is_reachable = ir_flow_node(&item->flow, &block->value)->order;
        if (block == item->function->first_block || (is_reachable && waits_for_others(block->first)))
            start_region_at(item, block);
    }
    Region *returned = ARENA_NEW(item->arena, Region);
    if (item->is_for_stepping || !fill_regions(item, returned)) {
        start_regions_at_joins(item);
        fill_regions(item, returned);
    }
    number_regions(item);
    VEC_FOR_EACH (region, item->regions)
        (*region)->may_diverge = may_diverge(item, *region);
}
