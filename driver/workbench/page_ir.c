/* driver/workbench/page_ir.c: the IR of a page: its text, the node that each line was made for, and each function's
 * blocks with their successors. */
#include "driver/workbench/page_data.h"
#include "ir/text/write.h"

/* Where the text of a global, a block or an instruction starts. */
typedef struct Mark {
    const IrValue *value;
    uint32_t line;
} Mark;

typedef struct Listing {
    Arena *arena;
    Buffer text;
    size_t counted; /* how much of the text `line` has been counted over */
    uint32_t line;
    VEC(Mark) marks;
} Listing;

static void add_mark(void *context, const IrValue *value)
{
    Listing *listing = context;
    for (; listing->counted < buffer_size(&listing->text); listing->counted++)
        listing->line += listing->text.start[listing->counted] == '\n';
    VEC_PUSH(listing->arena, listing->marks, (Mark){value, listing->line});
}

static int64_t node_of(const NodeIndex *index, const IrFunction *function, const IrValue *value)
{
    if (value->kind == IR_BLOCK)
        return -1;
    if (value->kind != IR_INSTRUCTION)
        return node_number(&index->by_loc, ((const IrGlobal *)value)->loc);
    const IrNotes *notes = ir_find_notes(function, (const IrInstruction *)value);
    return notes ? node_number(&index->by_origin, map_key(notes->origin)) : -1;
}

/* A line and its node, for each line that has one. */
static void write_line_nodes(Json *json, const Listing *listing, const NodeIndex *index)
{
    const IrFunction *function = NULL;
    json_open_array(json, "irNodes");
    VEC_FOR_EACH (mark, listing->marks) {
        if (mark->value->kind == IR_FUNCTION)
            function = (const IrFunction *)mark->value;
        int64_t node = node_of(index, function, mark->value);
        if (node >= 0) {
            json_number(json, NULL, mark->line);
            json_number(json, NULL, node);
        }
    }
    json_close_array(json);
}

/* `mark` is the block's own; those of its instructions follow. A block is known by the line that it starts at. */
static const Mark *write_block(Json *json, const Mark *mark, const Map *block_marks)
{
    const IrBlock *block = (const IrBlock *)mark->value;
    json_open_object(json, NULL);
    json_number(json, "first", mark->line);
    IR_FOR_EACH_INSTRUCTION (instruction, block)
        mark++;
    json_number(json, "last", mark->line);
    json_open_array(json, "successors");
    for (uint32_t i = 0; i < block->last->operand_count; i++) {
        const Mark *successor = map_get(block_marks, map_key(block->last->operands[i]));
        if (successor)
            json_number(json, NULL, successor->line);
    }
    json_close_array(json);
    json_close_object(json);
    return mark + 1;
}

static void write_functions(Json *json, const Listing *listing)
{
    Map block_marks = {0};
    VEC_FOR_EACH (mark, listing->marks)
        if (mark->value->kind == IR_BLOCK)
            *map_slot(listing->arena, &block_marks, map_key(mark->value)) = mark;

    json_open_array(json, "functions");
    VEC_FOR_EACH (mark, listing->marks) {
        const IrFunction *function = (const IrFunction *)mark->value;
        if (mark->value->kind != IR_FUNCTION || !function->first_block)
            continue;
        json_open_object(json, NULL);
        json_string(json, "name", function->global.name ? function->global.name->text : "");
        json_number(json, "line", mark->line);
        json_open_array(json, "blocks");
        const Mark *next = mark + 1;
        IR_FOR_EACH_BLOCK (block, function)
            next = write_block(json, next, &block_marks);
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

void write_page_ir(Json *json, const Stages *stages, const NodeIndex *index)
{
    Context *context = stages->outline->context;
    Listing listing = {.arena = &context->arena, .text.heap = &context->heap};
    if (stages->module)
        ir_write_observed_module(stages->module, stages->pointer_style, &listing.text,
                                 &(IrWriteObserver){&listing, add_mark});
    json_string(json, "ir", buffer_text(&listing.text));
    write_line_nodes(json, &listing, index);
    write_functions(json, &listing);
}
