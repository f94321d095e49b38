/* ir/passes/dead_stores.c: removes stores whose value nothing can read (Muchnick, "Advanced Compiler Design and
 * Implementation", 18.10).
 *
 *     store 1, %p
 *     store 2, %q          ->      store 2, %q
 *     store 3, %p                  store 3, %p
 *
 * A store is dead if, in the same block and before anything may read it, it is overwritten or its variable ends with
 * the function. It is also dead if it puts back what was just loaded, or if nothing ever reads its variable. */
#include "ir/passes/analysis/alias.h"

enum { MOST_UNREAD = 24 };

/* A store that nothing has read yet. */
typedef struct Unread {
    IrInstruction *write;
    IrLocation location;
} Unread;

typedef struct Sweep {
    IrEditor *editor;
    IrAliases aliases;
    bool *is_ever_read; /* by the number of an alloca */
    bool knows_all_reads;
    Unread unread[MOST_UNREAD];
    uint32_t count;
    uint32_t last_write; /* the values with a lower number were loaded before it */
} Sweep;

static void note_reads(Sweep *sweep, const IrInstruction *reader)
{
    for (uint32_t i = 0; i < reader->operand_count; i++) {
        if (!ir_is_pointer(reader->operands[i]->type) || reader->operands[i]->kind != IR_INSTRUCTION ||
            (i == IR_FILL_DESTINATION && ir_is_plain_fill(reader)))
            continue;
        IrLocation location = ir_location(sweep->editor->module, reader->operands[i], IR_UNKNOWN_SIZE);
        sweep->knows_all_reads &= location.is_traceable;
        if (ir_is_unshared(&sweep->aliases, &location))
            sweep->is_ever_read[location.base->number] = true;
    }
}

static void find_read_variables(Sweep *sweep)
{
    sweep->is_ever_read = IR_TABLE(sweep->editor, bool);
    sweep->knows_all_reads = true;
    IR_FOR_EACH_BLOCK (block, sweep->editor->function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            if (ir_effects(sweep->editor, instruction) & IR_READS)
                note_reads(sweep, instruction);
}

static void remove_store(Sweep *sweep, IrInstruction *write)
{
    IR_REMARK(sweep->editor, write->loc, "removed this store, which nothing reads");
    ir_erase(sweep->editor, write);
}

static void forget(Sweep *sweep, uint32_t index)
{
    sweep->unread[index] = sweep->unread[--sweep->count];
}

static bool puts_back_load(const Sweep *sweep, const IrInstruction *write)
{
    const IrInstruction *load = write->value.opcode == IR_STORE ? ir_match(write->operands[0], IR_LOAD) : NULL;
    return load && ir_is_plain_access(load) && load->operands[0] == write->operands[1] &&
           load->value.number >= sweep->last_write && load->value.number < write->value.number;
}

static void visit_write(Sweep *sweep, IrInstruction *write)
{
    IrLocation location = ir_written_location(sweep->editor->module, write);
    if (puts_back_load(sweep, write) || (sweep->knows_all_reads && ir_is_unshared(&sweep->aliases, &location) &&
                                         !sweep->is_ever_read[location.base->number])) {
        remove_store(sweep, write);
        return;
    }
    for (uint32_t i = sweep->count; i-- > 0;) {
        if (ir_covers(&location, &sweep->unread[i].location)) {
            remove_store(sweep, sweep->unread[i].write);
            forget(sweep, i);
        }
    }
    if (sweep->count == MOST_UNREAD)
        forget(sweep, write->value.number % MOST_UNREAD);
    sweep->unread[sweep->count++] = (Unread){write, location};
}

/* Whoever catches an exception, or waits for an endless call, may look at any shared memory. */
static void visit(Sweep *sweep, IrInstruction *instruction)
{
    unsigned effects = ir_effects(sweep->editor, instruction);
    for (uint32_t i = sweep->count; effects & (IR_READS | IR_MAY_NOT_RETURN) && i-- > 0;) {
        const IrLocation *location = &sweep->unread[i].location;
        if (effects & IR_MAY_NOT_RETURN || ir_may_access(&sweep->aliases, instruction, IR_READS, location))
            forget(sweep, i);
    }
    if (!(effects & IR_WRITES))
        return;
    if (ir_is_plain_access(instruction) || ir_is_plain_fill(instruction))
        visit_write(sweep, instruction);
    if (!ir_is_gone(&instruction->value))
        sweep->last_write = instruction->value.number;
}

void ir_remove_dead_stores(IrEditor *editor)
{
    Sweep sweep = {editor, .aliases = ir_aliases(editor)};
    if (sweep.aliases.escapes)
        find_read_variables(&sweep);
    IR_FOR_EACH_BLOCK (block, editor->function) {
        sweep.count = 0;
        sweep.last_write = block->value.number;
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            visit(&sweep, instruction);
        for (uint32_t i = 0; block->last->value.opcode == IR_RET && i < sweep.count; i++)
            if (ir_match(sweep.unread[i].location.base, IR_ALLOCA))
                remove_store(&sweep, sweep.unread[i].write);
    }
}
