/* ir/passes/reuse_values.c: global value numbering over the dominator tree (Briggs, Cooper and Simpson, "Value
 * Numbering", 1997). An instruction that repeats one which dominates it takes that one's result.
 *
 *     %a = add %x, %y                  %a = add %x, %y
 *     store %a, %p                     store %a, %p
 *     %b = add %y, %x          ->      ret %a
 *     %c = load %p
 *     ret %c                           (and every use of %b is one of %a)
 *
 * A load also depends on memory. So each block has a history: the writes that may have run before it, latest first. A
 * load goes back through that to the first write that may change it. If that is a store to the same place, the load
 * takes the stored value; otherwise two loads are the same if they stop at the same write. Each instruction is
 * simplified first, since either step opens the way for the other. */
#include "ir/passes/analysis/alias.h"
#include "ir/passes/bytes.h"
#include "ir/passes/simplify/simplify.h"
#include "support/hash.h"

/* How far a load looks back. */
enum { MOST_WRITES_PASSED = 64, MOST_BLOCKS_BETWEEN = 48 };

typedef VEC(const IrInstruction *) Writes;

/* One write that has surely run; or, at the start of a block where paths meet, all those that may have run since its
 * dominator. */
typedef struct History History;
struct History {
    const History *earlier; /* NULL at the function's start */
    const IrInstruction *write;
    const IrFlowNode *join;
};

typedef struct BlockFacts {
    const History *at_end;
    Writes writes, writes_since_dominator;
    bool has_writes, has_writes_since_dominator, is_too_far;
    const IrFlowNode *visitor;
} BlockFacts;

typedef struct Entry {
    IrInstruction *instruction;
    const IrFlowNode *node;
    const History *last_change;
    uint32_t hash;
} Entry;

/* A condition's value in all the blocks that `node` dominates. */
typedef struct Truth {
    const IrFlowNode *node;
    bool value;
} Truth;

typedef struct Numbering {
    IrEditor *editor;
    IrSimplifier simplifier;
    IrAliases aliases;
    IrFlow *flow;
    const IrFlowNode *node; /* where the walk is */
    const History *history;
    BlockFacts *blocks;
    Truth *truths;         /* by number */
    uint32_t *slots, mask; /* a hash table of places in `entries`, from 1 */
    VEC(Entry) entries;
} Numbering;

static BlockFacts *facts_of(const Numbering *numbering, const IrFlowNode *node)
{
    return &numbering->blocks[node - numbering->flow->nodes];
}

static const Writes *writes_in(Numbering *numbering, const IrFlowNode *node)
{
    BlockFacts *facts = facts_of(numbering, node);
    if (!facts->has_writes)
        IR_FOR_EACH_INSTRUCTION (instruction, node->block)
            if (!ir_is_gone(&instruction->value) && ir_effects(numbering->editor, instruction) & IR_WRITES)
                VEC_PUSH(numbering->editor->arena, facts->writes, instruction);
    facts->has_writes = true;
    return &facts->writes;
}

/* Walks back from the join to its dominator. In a loop's header, that goes round the loop. */
static void find_writes_since_dominator(Numbering *numbering, const IrFlowNode *join, BlockFacts *facts)
{
    const IrFlowNode *unvisited[MOST_BLOCKS_BETWEEN] = {join};
    facts->has_writes_since_dominator = facts->is_too_far = true;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (uint32_t i = 0; i < unvisited[next]->predecessor_count; i++) {
            const IrFlowNode *node = unvisited[next]->predecessors[i];
            if (i == MOST_BLOCKS_BETWEEN)
                return;
            if (node == join->dominator || facts_of(numbering, node)->visitor == join)
                continue;
            facts_of(numbering, node)->visitor = join;
            const Writes *writes = writes_in(numbering, node);
            if (count == MOST_BLOCKS_BETWEEN ||
                facts->writes_since_dominator.count + writes->count > MOST_WRITES_PASSED)
                return;
            unvisited[count++] = node;
            VEC_FOR_EACH (write, *writes)
                VEC_PUSH(numbering->editor->arena, facts->writes_since_dominator, *write);
        }
    }
    facts->is_too_far = false;
}

/* `location` is that of a load, and NULL for a call. */
static bool may_change(const Numbering *numbering, const IrInstruction *write, const IrInstruction *read,
                       const IrLocation *location)
{
    return !ir_is_gone(&write->value) && (location ? ir_may_access(&numbering->aliases, write, IR_WRITES, location)
                                                   : ir_may_change(&numbering->aliases, write, read));
}

static const History *last_change(Numbering *numbering, const IrInstruction *read, const IrLocation *location)
{
    if (location && ir_is_constant_memory(&numbering->aliases, location))
        return NULL;
    const History *history = numbering->history;
    for (uint32_t passed = 0; history && passed < MOST_WRITES_PASSED; history = history->earlier, passed++) {
        if (history->write) {
            if (may_change(numbering, history->write, read, location))
                break;
            continue;
        }
        BlockFacts *facts = facts_of(numbering, history->join);
        if (!facts->has_writes_since_dominator)
            find_writes_since_dominator(numbering, history->join, facts);
        if (facts->is_too_far)
            break;
        VEC_FOR_EACH (write, facts->writes_since_dominator)
            if (may_change(numbering, *write, read, location))
                return history;
        passed += facts->writes_since_dominator.count;
    }
    return history;
}

/* What a load gets from the write, if that has all its bytes; otherwise NULL. */
static IrValue *written_value(Numbering *numbering, const IrInstruction *write, const IrLocation *location,
                              IrType *type)
{
    IrModule *module = numbering->editor->module;
    if (ir_is_gone(&write->value) || (!ir_is_plain_access(write) && !ir_is_plain_fill(write)))
        return NULL;
    IrLocation written = ir_written_location(module, write);
    if (!ir_covers(&written, location))
        return NULL;
    uint64_t offset = location->offset - written.offset;
    if (write->value.opcode == IR_STORE) {
        IrValue *stored = ir_current(write->operands[0]);
        return ir_is_part_of(module, type, offset, stored->type)
                   ? ir_extract_bytes(ir_build(numbering->editor), stored, offset, type)
                   : NULL;
    }
    IrValue *source = ir_current(write->operands[IR_FILL_SOURCE]);
    return ir_is_pointer(source->type) ? ir_fold_load(module, source, offset, type)
                                       : ir_repeated_byte(module, type, source);
}

static bool commutes(const IrInstruction *instruction)
{
    return ir_is_commutative(instruction->value.opcode) ||
           (instruction->value.opcode == IR_ICMP && ir_is_integer_equality(instruction->detail));
}

static uint32_t hash_of(const IrInstruction *instruction, const History *change)
{
    uint64_t hash = map_key(instruction->value.type) + instruction->value.opcode + map_key(change);
    uint64_t step = commutes(instruction) ? 1 : 31; /* with 1, the order of the operands does not matter */
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        hash = hash * step + map_key(instruction->operands[i]);
    return (uint32_t)hash_mix(0, hash);
}

static bool are_same(const IrInstruction *a, const IrInstruction *b)
{
    IrOpcode opcode = a->value.opcode;
    if (opcode != b->value.opcode || a->value.type != b->value.type || a->operand_count != b->operand_count ||
        ((opcode == IR_ICMP || opcode == IR_FCMP) && a->detail != b->detail) ||
        (opcode == IR_GETELEMENTPTR && ir_named_type(a) != ir_named_type(b)))
        return false;
    if (commutes(a) && a->operands[0] == b->operands[1])
        return a->operands[1] == b->operands[0];
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (a->operands[i] != b->operands[i])
            return false;
    return true;
}

/* The entry for all that compute the same; a new one has no instruction. */
static Entry *entry_for(Numbering *numbering, const IrInstruction *instruction, const History *change)
{
    uint32_t hash = hash_of(instruction, change), *slot;
    for (uint32_t place = hash; *(slot = &numbering->slots[place & numbering->mask]); place++) {
        Entry *entry = &numbering->entries.items[*slot - 1];
        if (entry->hash == hash && entry->last_change == change && are_same(entry->instruction, instruction))
            return entry;
    }
    VEC_PUSH(numbering->editor->arena, numbering->entries, (Entry){.last_change = change, .hash = hash});
    *slot = numbering->entries.count;
    return &VEC_LAST(numbering->entries);
}

/* One that does not dominate this place will dominate none of those still to come, so the new one takes its entry.
 * What the first promised, such as `nsw`, stays only if the second promised it too. */
static void reuse(Numbering *numbering, IrInstruction *instruction, const History *change)
{
    if (numbering->entries.count >= numbering->mask - numbering->mask / 4) /* the rules have built very many */
        return;
    Entry *entry = entry_for(numbering, instruction, change);
    IrInstruction *first = entry->instruction;
    bool is_phi = instruction->value.opcode == IR_PHI;
    if (!first || (is_phi ? entry->node != numbering->node : !ir_dominates(entry->node, numbering->node))) {
        entry->instruction = instruction;
        entry->node = numbering->node;
        return;
    }
    first->value.flags &= instruction->value.flags | IR_HAS_NOTES;
    ir_drop_assumptions(numbering->editor, first);
    IrNotes *kept = ir_find_notes(numbering->editor->function, first);
    const IrNotes *other = ir_find_notes(numbering->editor->function, instruction);
    if (kept && kept->attachments &&
        (!other || !other->attachments || other->attachments->node != kept->attachments->node))
        kept->attachments = NULL; /* the second division has to be more exact */
    if (instruction->value.opcode == IR_LOAD)
        IR_REMARK(numbering->editor, instruction->loc, "reused an earlier load in place of this one");
    ir_replace(numbering->editor, instruction, &first->value);
}

static void visit_load(Numbering *numbering, IrInstruction *load)
{
    IrLocation location = ir_accessed_location(numbering->editor->module, load);
    const History *change = last_change(numbering, load, &location);
    IrValue *value =
        change && change->write ? written_value(numbering, change->write, &location, load->value.type) : NULL;
    if (!value) {
        reuse(numbering, load, change);
        return;
    }
    IR_REMARK(numbering->editor, load->loc, "took this load's value from an earlier store");
    ir_replace(numbering->editor, load, value);
}

static void add_history(Numbering *numbering, const IrInstruction *write, const IrFlowNode *join)
{
    History *history = arena_alloc(numbering->editor->arena, sizeof *history);
    *history = (History){numbering->history, write, join};
    numbering->history = history;
}

/* Inside `if (c)`, c is true. */
static void use_known_condition(Numbering *numbering, IrInstruction *instruction)
{
    const IrValue *condition = instruction->operands[0];
    const Truth *truth = ir_is_local(condition) ? &numbering->truths[condition->number] : NULL;
    if (truth && truth->node && ir_dominates(truth->node, numbering->node)) {
        instruction->operands[0] = ir_bool(numbering->editor->module, truth->value);
        numbering->editor->has_changed = true;
    }
}

static void visit(Numbering *numbering, IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    if (opcode == IR_SELECT || opcode == IR_ZEXT || ir_is_conditional_branch(instruction))
        use_known_condition(numbering, instruction);
    if (!ir_simplify(&numbering->simplifier, instruction))
        return;
    unsigned effects = ir_effects(numbering->editor, instruction);
    if (effects & IR_WRITES)
        add_history(numbering, instruction, NULL);
    else if (!ir_has_result(instruction) || effects & (IR_IS_CONVERGENT | IR_IS_UNIQUE) ||
             (effects & IR_IS_PINNED && opcode != IR_PHI))
        return;
    else if (opcode == IR_LOAD)
        visit_load(numbering, instruction);
    else
        reuse(numbering, instruction, effects & IR_READS ? last_change(numbering, instruction, NULL) : NULL);
}

static void enter_node(Numbering *numbering, const IrFlowNode *node)
{
    numbering->node = node;
    numbering->history = node->dominator ? facts_of(numbering, node->dominator)->at_end : NULL;
    if (node->predecessor_count > 1)
        add_history(numbering, NULL, node);
    const IrInstruction *branch = node->predecessor_count == 1 ? node->dominator->block->last : NULL;
    if (branch && ir_is_conditional_branch(branch) && ir_is_local(branch->operands[0]) &&
        branch->operands[0]->number < numbering->editor->value_count)
        numbering->truths[branch->operands[0]->number] = (Truth){node, branch->operands[1] == &node->block->value};
}

void ir_reuse_values(IrEditor *editor)
{
    Numbering numbering = {editor, .simplifier = {editor, 0}, ir_aliases(editor), ir_flow_of(editor), .mask = 15};
    while (numbering.mask < 2 * editor->value_count)
        numbering.mask = 2 * numbering.mask + 1;
    numbering.slots = ARENA_ARRAY(editor->arena, uint32_t, numbering.mask + 1);
    numbering.blocks = ARENA_ARRAY(editor->arena, BlockFacts, numbering.flow->count);
    numbering.truths = IR_TABLE(editor, Truth);
    VEC_RESERVE(editor->arena, numbering.entries, editor->value_count);
    IR_FOR_EACH_NODE (node, numbering.flow) {
        enter_node(&numbering, node);
        IR_EDIT_BLOCK (editor, instruction, node->block)
            visit(&numbering, instruction);
        facts_of(&numbering, node)->at_end = numbering.history;
    }
}
