/* ir/passes/prune.c: marks the symbols that can be reached, with a list of work in place of recursion. */
#include "ir/passes/prune.h"

typedef struct Marker {
    Arena *arena;
    Map reached;
    VEC(const IrValue *) unvisited;
} Marker;

static void reach(Marker *marker, const IrValue *value)
{
    if (!value || ir_is_local(value) || ir_is_leaf_constant(value))
        return;
    void **slot = map_slot(marker->arena, &marker->reached, map_key(value));
    if (!*slot)
        VEC_PUSH(marker->arena, marker->unvisited, value);
    *slot = marker;
}

static void reach_all(Marker *marker, IrValue *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        reach(marker, values[i]);
}

static void reach_attachments(Marker *marker, const IrAttachment *list)
{
    for (; list; list = list->next)
        reach(marker, list->node);
}

static void visit_function(Marker *marker, const IrFunction *function)
{
    reach(marker, function->personality);
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            reach_all(marker, instruction->operands, instruction->operand_count);
            const IrNotes *notes = ir_find_notes(function, instruction);
            reach_attachments(marker, notes ? notes->attachments : NULL);
        }
    }
}

static void visit(Marker *marker, const IrValue *value)
{
    if (ir_is_global(value))
        reach_attachments(marker, ((const IrGlobal *)value)->attachments);
    if (value->kind == IR_FUNCTION)
        visit_function(marker, (const IrFunction *)value);
    else if (ir_is_global(value))
        reach(marker, ((const IrVariable *)value)->initializer);
    else if (value->kind == IR_AGGREGATE)
        reach_all(marker, ((const IrAggregate *)value)->elements, value->type->count);
    else if (value->kind == IR_EXPRESSION)
        reach_all(marker, ((const IrInstruction *)value)->operands, ((const IrInstruction *)value)->operand_count);
    else if (value->kind == IR_BLOCK_ADDRESS)
        reach(marker, &((const IrBlockAddress *)value)->function->global.value);
    for (size_t i = 0; ir_is_metadata(value) && i < ((const IrMetadata *)value)->count; i++)
        reach(marker, ((const IrMetadata *)value)->fields[i].value);
}

void ir_prune(IrModule *module, const bool *may_go)
{
    ArenaMark mark = arena_mark(&module->scratch);
    Marker marker = {.arena = &module->scratch};
    VEC_FOR_EACH (global, module->globals)
        if (!may_go[(*global)->index])
            reach(&marker, &(*global)->value);
    VEC_FOR_EACH (list, module->named_metadata)
        reach_all(&marker, (*list)->nodes.items, (*list)->nodes.count);
    while (marker.unvisited.count > 0)
        visit(&marker, VEC_POP(marker.unvisited));

    bool *is_unreached = ARENA_ARRAY(&module->scratch, bool, module->globals.count);
    VEC_FOR_EACH (global, module->globals)
        is_unreached[(*global)->index] = !map_get(&marker.reached, map_key(*global));
    ir_remove_globals(module, is_unreached);
    arena_rewind(&module->scratch, mark);
}
