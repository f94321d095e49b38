/* ir/passes/control_flow.h: what control_flow.c and selects.c, the two halves of the pass simplify-cfg, share. */
#ifndef CLEF_IR_PASSES_CONTROL_FLOW_H
#define CLEF_IR_PASSES_CONTROL_FLOW_H

#include "ir/passes/analysis/effects.h"
#include "ir/passes/hints.h"

/* The tables are by number, and are kept up to date as the graph changes. A count may be too high, but never too low.
 */
typedef struct IrCleaner {
    IrEditor *editor;
    IrFlow *flow;
    uint32_t *edge_counts; /* into each block */
    bool *is_loop_header;
    uint32_t *uses;
    IrBlock *plain_return;
    bool needs_another_round;
} IrCleaner;

/* Does away with the branch that ends the block, or with that of a successor. False if it cannot. */
bool ir_make_selects(IrCleaner *cleaner, IrBlock *block);

static inline uint32_t *ir_edge_count(const IrCleaner *cleaner, const IrBlock *block)
{
    return &cleaner->edge_counts[block->value.number];
}

static inline bool ir_is_loop_header(const IrCleaner *cleaner, const IrBlock *block)
{
    return cleaner->is_loop_header[block->value.number];
}

/* Finding an entry takes a search, so edges into a block with very many are left as they are. */
enum { IR_FEW_ENTRIES = 64 };

static inline bool ir_has_few_entries(const IrInstruction *phi)
{
    return phi->operand_count <= 2 * IR_FEW_ENTRIES;
}

/* The first instruction from here on that is no phi or hint, and is not gone. */
static inline IrInstruction *ir_next_work(IrInstruction *instruction)
{
    while (ir_is_gone(&instruction->value) || instruction->value.opcode == IR_PHI || ir_is_debug_hint(instruction))
        instruction = instruction->next;
    return instruction;
}

/* Such as the #pragma unroll on a loop's last jump. */
static inline bool ir_has_metadata(const IrCleaner *cleaner, const IrInstruction *terminator)
{
    const IrNotes *notes = ir_find_notes(cleaner->editor->function, terminator);
    return notes && notes->attachments;
}

#endif
