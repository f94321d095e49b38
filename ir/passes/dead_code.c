/* ir/passes/dead_code.c: removes instructions whose results nothing needs (Cytron and others, 1991, section 7.1).
 *
 *     %a = add i32 %x, 1
 *     %b = mul i32 %a, 2      ->      ret i32 %x
 *     ret i32 %x
 *
 * It assumes that everything is dead, and marks what stores, calls and branches use. So a loop's counter that feeds
 * only itself goes too, which counting uses would miss. */
#include "ir/passes/analysis/effects.h"

typedef struct Marker {
    bool *is_live; /* by number */
    const IrInstruction **unvisited;
    uint32_t count;
} Marker;

static void mark_operands(Marker *marker, const IrInstruction *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const IrValue *operand = user->operands[i];
        if (operand->kind == IR_INSTRUCTION && !marker->is_live[operand->number]) {
            marker->is_live[operand->number] = true;
            marker->unvisited[marker->count++] = (const IrInstruction *)operand;
        }
    }
}

void ir_remove_dead_code(IrEditor *editor)
{
    Marker marker = {IR_TABLE(editor, bool), arena_alloc(editor->arena, editor->value_count * sizeof(IrInstruction *)),
                     0};
    VEC(IrInstruction *) removable = {0};
    VEC_RESERVE(editor->arena, removable, editor->value_count);
    IR_FOR_EACH_BLOCK (block, editor->function) {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            if (ir_is_removable(editor, instruction))
                VEC_PUSH(editor->arena, removable, instruction);
            else
                mark_operands(&marker, instruction);
        }
    }
    while (marker.count > 0)
        mark_operands(&marker, marker.unvisited[--marker.count]);

    VEC_FOR_EACH (instruction, removable)
        if (!ir_has_result(*instruction) || !marker.is_live[(*instruction)->value.number])
            ir_erase(editor, *instruction);
}
