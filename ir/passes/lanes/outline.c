/* ir/passes/lanes/outline.c: copies the body of a loop over work-items into a function of its own. What the body takes
 * from outside becomes a parameter, except for the work-item's own variables, which the function makes anew. */
#include "ir/passes/lanes/plan.h"

typedef struct Outliner {
    const IrItemLoop *loop;
    Arena *arena;
    IrBuilder builder;
    Map copies;
    VEC(const IrInstruction *) owned;
} Outliner;

#define FOR_EACH_BODY_BLOCK(block, loop)                                                                               \
    for (IrBlock *block = (loop)->header; block != (loop)->latch; block = block->next)

static void set_copy(Outliner *outliner, const void *original, IrValue *copy)
{
    *map_slot(outliner->arena, &outliner->copies, map_key(original)) = copy;
}

/* Until it is copied, a value that has been seen stands for itself. */
static void find_inputs(Outliner *outliner, LaneArguments *arguments)
{
    const IrItemLoop *loop = outliner->loop;
    FOR_EACH_BODY_BLOCK(block, loop)
    IR_FOR_EACH_INSTRUCTION (instruction, block)
        set_copy(outliner, instruction, &instruction->value);
    set_copy(outliner, loop->counter, loop->counter);
    FOR_EACH_BODY_BLOCK(block, loop)
    {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < instruction->operand_count; i++) {
                IrValue *operand = instruction->operands[i];
                if (!ir_is_local(operand) || operand->kind == IR_BLOCK || map_get(&outliner->copies, map_key(operand)))
                    continue;
                set_copy(outliner, operand, operand);
                if (map_get(loop->is_owned, map_key(operand)))
                    VEC_PUSH(outliner->arena, outliner->owned, (IrInstruction *)operand);
                else
                    VEC_PUSH(outliner->arena, *arguments, operand);
            }
        }
    }
}

/* The device library will be inlined, and must stay exact under -cl-fast-relaxed-math. The user's own instructions keep
 * their flags, which say the same as "unsafe-fp-math" and its kin. */
static const IrAttributeSet *without_liberties(IrModule *module, const IrAttributeSet *set)
{
    const IrAttributeSet *kept = NULL;
    for (uint32_t i = 0; set && i < set->count; i++)
        if (set->items[i].kind != IR_ATTRIBUTE_STRING || !strstr(set->items[i].key->text, "-math"))
            kept = ir_with_attribute(module, kept, set->items[i]);
    return kept;
}

static IrFunction *declare_function(IrModule *module, Arena *arena, const IrItemLoop *loop, LaneArguments arguments)
{
    size_t count = FIRST_UNIFORM_PARAMETER + arguments.count;
    IrType **parameters = ARENA_ARRAY(arena, IrType *, count);
    parameters[COUNTER_PARAMETER] = parameters[LANE_PARAMETER] = loop->limit->type;
    for (uint32_t i = 0; i < arguments.count; i++)
        parameters[FIRST_UNIFORM_PARAMETER + i] = arguments.items[i]->type;
    IrFunction *function =
        ir_function_new(module, ir_name(module, arena_format(arena, "%s.item", loop->function->global.name->text)),
                        ir_function_type(module, module->void_type, parameters, count, false));
    IrAttributes *attributes = ir_attributes_new(module, 0);
    attributes->function = without_liberties(module, ir_function_attributes(loop->function->attributes));
    function->attributes = attributes;
    function->global.linkage = IR_LINKAGE_INTERNAL;
    function->global.loc = loop->loc;
    return function;
}

/* A loop keeps its #pragma unroll. */
static void copy_instruction(Outliner *outliner, const IrInstruction *instruction)
{
    IrBuilder *builder = &outliner->builder;
    IrInstruction *copy = ir_instruction_copy(builder->module, instruction);
    builder->loc = instruction->loc;
    set_copy(outliner, instruction, ir_emit(builder, copy));
    const IrNotes *notes = ir_is_terminator(copy) ? ir_find_notes(outliner->loop->function, instruction) : NULL;
    for (const IrAttachment *note = notes ? notes->attachments : NULL; note; note = note->next)
        ir_annotate(builder, &copy->value, note->kind->text, note->node);
}

static void copy_body(Outliner *outliner)
{
    IrBuilder *builder = &outliner->builder;
    FOR_EACH_BODY_BLOCK(block, outliner->loop)
    {
        ir_start_block(builder, ir_block(builder, "item"));
        set_copy(outliner, block, &builder->block->value);
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            copy_instruction(outliner, instruction);
    }
    ir_start_block(builder, ir_block(builder, "done"));
    set_copy(outliner, outliner->loop->latch, &builder->block->value);
    ir_ret(builder, NULL);

    for (IrBlock *block = builder->function->first_block->next; block; block = block->next)
        IR_FOR_EACH_INSTRUCTION (copy, block)
            for (uint32_t i = 0; i < copy->operand_count; i++)
                if (ir_is_local(copy->operands[i]))
                    copy->operands[i] = map_get(&outliner->copies, map_key(copy->operands[i]));
}

IrFunction *outline_item(IrModule *module, Arena *arena, const IrItemLoop *loop, LaneArguments *arguments)
{
    Outliner outliner = {loop, arena, .owned = {0}};
    find_inputs(&outliner, arguments);
    IrFunction *function = declare_function(module, arena, loop, *arguments);
    IrBuilder *builder = &outliner.builder;
    *builder = ir_begin_function(module, function);
    for (uint32_t i = 0; i < arguments->count; i++)
        set_copy(&outliner, arguments->items[i], ir_argument(builder, FIRST_UNIFORM_PARAMETER + i));
    VEC_FOR_EACH (variable, outliner.owned)
        set_copy(&outliner, *variable, ir_alloca(builder, ir_named_type(*variable), ir_alignment(*variable)));
    IrValue *counter = ir_alloca(builder, loop->limit->type, 0);
    set_copy(&outliner, loop->counter, counter);
    ir_store(builder, ir_argument(builder, COUNTER_PARAMETER), counter, ir_alignment_of(module, loop->limit->type), 0);
    copy_body(&outliner);
    return function;
}
