/* driver/workbench/page_history.c: watches the passes, writes a function again whenever one has changed it, and keeps
 * the lines that differ. The writer says which value each line is, so nothing is matched by its text. */
#include "driver/workbench/page_history.h"

#include "ir/builder.h"
#include "ir/flow.h"
#include "ir/text/write.h"
#include "sema/cxx/entity.h"

/* Where the text of a named struct, a global, a block or an instruction starts. */
typedef struct Mark {
    const IrValue *value; /* NULL for a struct */
    size_t offset;
    const IrType *named_struct;
} Mark;

typedef struct Tracked {
    int32_t id;
    const HistoryItem *latest;
} Tracked;

typedef struct Recorder {
    History history;
    IrModule *module;
    const NodeIndex *index;
    Arena *arena;
    Arena step_arena; /* emptied after each step */
    IrSeries *series;
    Buffer text; /* what the series has written since it was last read */
    VEC(Mark) marks;
    Map tracked, parts; /* by value, and by function */
    HistoryStep step;   /* the one that is being made */
    size_t change_count;
} Recorder;

static void add_mark(void *context, const IrValue *value)
{
    Recorder *recorder = context;
    VEC_PUSH(recorder->arena, recorder->marks, (Mark){.value = value, .offset = buffer_size(&recorder->text)});
}

static void add_struct_mark(void *context, const IrType *named_struct)
{
    Recorder *recorder = context;
    VEC_PUSH(recorder->arena, recorder->marks,
             (Mark){.named_struct = named_struct, .offset = buffer_size(&recorder->text)});
}

static void forget_text(Recorder *recorder)
{
    buffer_clear(&recorder->text);
    recorder->marks.count = 0;
}

static size_t end_of_mark(const Recorder *recorder, const Mark *mark)
{
    return mark == &VEC_LAST(recorder->marks) ? buffer_size(&recorder->text) : mark[1].offset;
}

static Tracked *track(Recorder *recorder, HistoryPart *part, const IrValue *value)
{
    Tracked **tracked = (Tracked **)map_slot(recorder->arena, &recorder->tracked, map_key(value));
    if (!*tracked)
        *tracked = arena_copy(recorder->arena, &(Tracked){.id = part->id_count++}, sizeof(Tracked));
    return *tracked;
}

static void link_block(Recorder *recorder, HistoryPart *part, const IrFlowNode *node, HistoryItem *item)
{
    const IrInstruction *terminator = node->block->last;
    item->links = ARENA_ARRAY(&recorder->step_arena, int32_t, 1 + (size_t)terminator->operand_count);
    item->links[item->link_count++] =
        node->dominator ? track(recorder, part, &node->dominator->block->value)->id : NO_ITEM;
    for (uint32_t i = 0; i < terminator->operand_count; i++)
        if (terminator->operands[i]->kind == IR_BLOCK)
            item->links[item->link_count++] = track(recorder, part, terminator->operands[i])->id;
}

/* A switch's operands are its value, its default, and then a constant and a block for each case. */
static void link_cases(Recorder *recorder, const IrFunction *function, const IrInstruction *selection,
                       HistoryItem *item)
{
    item->cases = ARENA_ARRAY(&recorder->step_arena, int64_t, selection->operand_count / 2);
    for (uint32_t i = 2; i < selection->operand_count; i += 2)
        item->cases[item->case_count++] = node_of_case(recorder->index, function, selection, selection->operands[i]);
}

/* Without the empty lines and the function's closing brace, which the page puts back. */
static const char *text_of_item(Recorder *recorder, const Mark *mark, bool is_last)
{
    const char *text = recorder->text.start + mark->offset;
    size_t length = end_of_mark(recorder, mark) - mark->offset;
    while (length > 0 && text[length - 1] == '\n')
        length--;
    return arena_string(&recorder->step_arena, text, is_last ? length - strlen("\n}") : length);
}

static bool is_same_item(const HistoryItem *a, const HistoryItem *b)
{
    return a->next == b->next && a->node == b->node && strcmp(a->text, b->text) == 0 &&
           a->link_count == b->link_count &&
           (a->link_count == 0 || memcmp(a->links, b->links, a->link_count * sizeof *a->links) == 0);
}

static void keep_if_changed(Recorder *recorder, Tracked *tracked, HistoryItem item)
{
    if (tracked->latest && is_same_item(tracked->latest, &item))
        return;
    item.text = arena_string(recorder->arena, item.text, strlen(item.text));
    if (item.links)
        item.links = arena_copy(recorder->arena, item.links, item.link_count * sizeof *item.links);
    if (item.cases)
        item.cases = arena_copy(recorder->arena, item.cases, item.case_count * sizeof *item.cases);
    tracked->latest = arena_copy(recorder->arena, &item, sizeof item);
    VEC_PUSH(recorder->arena, recorder->step.items, tracked->latest);
}

/* `mark` is the function's own; those of its blocks and instructions follow. */
static void read_function(Recorder *recorder, HistoryPart *part, const Mark *mark)
{
    IrFunction *function = part->function;
    IrFlow flow = ir_flow(&recorder->step_arena, function, ir_number_values(function));
    for (bool is_last = false; !is_last; mark++) {
        is_last = mark->value == &function->last_block->last->value;
        Tracked *tracked = track(recorder, part, mark->value);
        HistoryItem item = {.text = text_of_item(recorder, mark, is_last),
                            .id = tracked->id,
                            .next = is_last ? NO_ITEM : track(recorder, part, mark[1].value)->id,
                            .node = node_of_value(recorder->index, function, mark->value)};
        if (mark->value->kind == IR_BLOCK)
            link_block(recorder, part, ir_flow_node(&flow, mark->value), &item);
        if (mark->value->kind == IR_INSTRUCTION && mark->value->opcode == IR_SWITCH)
            link_cases(recorder, function, (const IrInstruction *)mark->value, &item);
        keep_if_changed(recorder, tracked, item);
    }
    arena_rewind(&recorder->step_arena, (ArenaMark){0});
}

static void end_step(Recorder *recorder, HistoryPart *part, int cause)
{
    recorder->step.cause = cause;
    VEC_PUSH(recorder->arena, part->steps, recorder->step);
    recorder->step = (HistoryStep){0};
}

static HistoryPart *add_part(Recorder *recorder, const char *text, size_t length, int64_t node)
{
    HistoryPart *part = ARENA_NEW(recorder->arena, HistoryPart);
    *part = (HistoryPart){.text = arena_string(recorder->arena, text, length), .node = node};
    VEC_PUSH(recorder->arena, recorder->history.parts, part);
    return part;
}

/* In C++ that is the qualified name, with the parameters that tell overloads apart. */
static const char *title_of(Recorder *recorder, const HistoryPart *part)
{
    const Symbol *symbol = ir_origin_of(part->function, &part->function->global.value);
    const Entity *entity = entity_of(symbol);
    if (!symbol || !symbol->name || (symbol->name == part->function->global.name && !entity))
        return part->text;
    Buffer title = {.heap = recorder->text.heap};
    if (entity && entity->owner && entity->owner->parent) {
        region_write_name(&title, entity->owner);
        buffer_string(&title, "::");
    }
    const Type *type = entity && entity->declared ? entity->declared : symbol->type;
    buffer_format(&title, "%s(", symbol->name->text);
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        buffer_string(&title, i ? ", " : "");
        type_write(&title, type->parameters[i]);
    }
    bool is_const = entity && entity->this_qualifiers & QUALIFIER_CONST;
    const char *text = arena_format(recorder->arena, "%s)%s", buffer_text(&title), is_const ? " const" : "");
    buffer_free(&title);
    return text;
}

static void read_module(Recorder *recorder)
{
    const char *text = buffer_text(&recorder->text);
    add_part(recorder, text, recorder->marks.count ? recorder->marks.items[0].offset : strlen(text), -1);
    VEC_FOR_EACH (mark, recorder->marks) {
        if (mark->named_struct)
            add_part(recorder, text + mark->offset, end_of_mark(recorder, mark) - mark->offset,
                     node_number(&recorder->index->by_origin, map_key(mark->named_struct)));
        if (mark->named_struct || !ir_is_global(mark->value))
            continue;
        const IrGlobal *global = (const IrGlobal *)mark->value;
        if (global->value.kind != IR_FUNCTION || ir_is_declaration(global)) {
            add_part(recorder, text + mark->offset, end_of_mark(recorder, mark) - mark->offset,
                     node_of_value(recorder->index, NULL, mark->value));
            continue;
        }
        const char *name = global->name ? global->name->text : "";
        HistoryPart *part = add_part(recorder, name, strlen(name), node_of_value(recorder->index, NULL, mark->value));
        part->function = (IrFunction *)global;
        part->title = title_of(recorder, part);
        *map_slot(recorder->arena, &recorder->parts, map_key(global)) = part;
        read_function(recorder, part, mark);
        end_step(recorder, part, STEP_UNOPTIMIZED);
    }
    forget_text(recorder);
}

static bool is_in_module(const IrModule *module, const IrGlobal *global)
{
    return global->index < module->globals.count && module->globals.items[global->index] == global;
}

static void record_step(Recorder *recorder, HistoryPart *part, int cause, bool may_have_changed)
{
    if (!is_in_module(recorder->module, &part->function->global)) {
        Tracked *heading = track(recorder, part, &part->function->global.value);
        keep_if_changed(recorder, heading, (HistoryItem){.text = "", .id = heading->id, .next = NO_ITEM, .node = -1});
        part->function = NULL;
    } else if (may_have_changed) {
        ir_continue_series(recorder->series, part->function);
        read_function(recorder, part, recorder->marks.items);
        forget_text(recorder);
    }
    recorder->change_count += recorder->step.items.count + recorder->step.remarks.count;
    end_step(recorder, part, cause);
}

static bool is_full(const Recorder *recorder)
{
    return recorder->change_count >= MOST_RECORDED_CHANGES;
}

static void record_in_all(Recorder *recorder, int cause, bool may_have_changed)
{
    VEC_FOR_EACH (part, recorder->history.parts)
        if ((*part)->function)
            record_step(recorder, *part, cause, may_have_changed);
}

/* A function loses its unreachable blocks just before its first pass, even if that one changes nothing. */
static void after_pass(void *context, IrPass pass, IrFunction *function, bool has_changed)
{
    Recorder *recorder = context;
    HistoryPart *part = function ? map_get(&recorder->parts, map_key(function)) : NULL;
    if (is_full(recorder))
        return;
    if (part)
        record_step(recorder, part, (int)pass, has_changed || part->steps.count == 1);
    else if (!function)
        record_in_all(recorder, (int)pass, has_changed);
}

static void add_remark(void *context, IrPass pass, Loc loc, const char *text)
{
    (void)pass;
    Recorder *recorder = context;
    if (!is_full(recorder))
        VEC_PUSH(recorder->arena, recorder->step.remarks,
                 (HistoryRemark){loc, arena_string(recorder->arena, text, strlen(text))});
}

static void record_passes(Recorder *recorder, IrPassOptions options)
{
    options.observer = (IrPassObserver){
        .context = recorder, .after_pass = after_pass, .remarking_passes = UINT32_MAX, .remark = add_remark};
    if (ir_optimize(recorder->module, &options) && is_full(recorder))
        record_in_all(recorder, STEP_REMAINING_PASSES, true);
}

History record_history(const Stages *stages, const NodeIndex *index)
{
    Context *context = stages->outline->context;
    if (!stages->module)
        return (History){0};
    Recorder recorder = {.module = stages->module,
                         .index = index,
                         .arena = &context->arena,
                         .step_arena.heap = &context->heap,
                         .text.heap = &context->heap};
    IrWriteObserver observer = {&recorder, add_mark, add_struct_mark};
    recorder.series = ir_begin_series(stages->module, stages->pointer_style, &recorder.text, &observer);
    read_module(&recorder);
    if (stages->passes)
        record_passes(&recorder, *stages->passes);
    ir_end_series(recorder.series);
    const char *tables = buffer_text(&recorder.text);
    tables += strspn(tables, "\n");
    add_part(&recorder, tables, strlen(tables), -1);
    return recorder.history;
}
