/* ir/passes/analysis/uses.c: counts the uses of each value, and then sorts them into one array. */
#include "ir/passes/analysis/uses.h"

uint32_t *ir_count_uses(IrEditor *editor)
{
    uint32_t *counts = IR_TABLE(editor, uint32_t);
    IR_FOR_EACH_BLOCK (block, editor->function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (ir_is_local(instruction->operands[i]))
                    counts[instruction->operands[i]->number]++;
    counts[editor->value_count] = UINT16_MAX;
    return counts;
}

/* Each value's count becomes the end of its part of the array, and is lowered to its start as that fills. */
IrUses ir_list_uses(IrEditor *editor)
{
    IrUses uses = {.starts = ir_count_uses(editor)};
    uint32_t total = 0;
    for (uint32_t number = 0; number < editor->value_count; number++)
        total = uses.starts[number] += total;
    uses.starts[editor->value_count] = total;
    uses.items = arena_alloc(editor->arena, total * sizeof *uses.items);
    IR_FOR_EACH_BLOCK (block, editor->function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (ir_is_local(instruction->operands[i]))
                    uses.items[--uses.starts[instruction->operands[i]->number]] =
                        (IrUse){instruction, i, block->value.number};
    return uses;
}
