/* ir/spirv/function.c: a function's blocks, phis and variables (SPIR-V, "Control Flow" and "Universal Validation
 * Rules"). A block must come after those that dominate it. Then every value is written before its uses, too, except
 * for those in phis, which are filled in at the end. */
#include "ir/spirv/writer.h"

static SpirvBlock *block_state(const SpirvFrame *frame, const IrValue *block)
{
    return &frame->blocks.items[block->number - frame->first_label];
}

static void number_blocks(SpirvWriter *writer)
{
    SpirvFrame *frame = &writer->frame;
    frame->first_label = writer->next_id;
    frame->blocks.count = 0;
    IR_FOR_EACH_BLOCK (block, frame->function) {
        block->value.number = spirv_new_id(writer);
        VEC_PUSH(writer->arena, frame->blocks, (SpirvBlock){.state = BLOCK_UNSEEN});
    }
}

static void reach_successors(SpirvWriter *writer, const IrInstruction *terminator)
{
    SpirvFrame *frame = &writer->frame;
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
        IrValue *target = terminator->operands[i];
        if (target->kind != IR_BLOCK)
            continue;
        SpirvBlock *successor = block_state(frame, target);
        if (successor->state == BLOCK_PASSED_OVER)
            VEC_PUSH(writer->arena, frame->waiting, (IrBlock *)target);
        successor->state = BLOCK_REACHED;
    }
}

/* Keeps the IR's order, but holds a block back until one of its predecessors has its place: then a whole path from the
 * entry comes before it, and its dominators are on every such path. A block that is never reached is dropped. */
static void order_blocks(SpirvWriter *writer)
{
    SpirvFrame *frame = &writer->frame;
    frame->order.count = 0;
    frame->blocks.items[0].state = BLOCK_REACHED;
    IR_FOR_EACH_BLOCK (block, frame->function) {
        SpirvBlock *state = block_state(frame, &block->value);
        if (state->state == BLOCK_UNSEEN) {
            state->state = BLOCK_PASSED_OVER;
            continue;
        }
        for (IrBlock *next = block; next; next = frame->waiting.count ? VEC_POP(frame->waiting) : NULL) {
            VEC_PUSH(writer->arena, frame->order, next);
            reach_successors(writer, next->last);
        }
    }
}

/* A phi names each predecessor once, however many edges come from it. `visit` is new for each walk over a phi. */
static bool is_new_predecessor(SpirvBlock *predecessor, Id visit)
{
    bool is_new = predecessor->state == BLOCK_REACHED && predecessor->last_seen_by != visit;
    predecessor->last_seen_by = visit;
    return is_new;
}

Id spirv_phi(SpirvWriter *writer, const IrInstruction *phi)
{
    SpirvFrame *frame = &writer->frame;
    Id type = spirv_value_type(writer, phi->value.type), id = spirv_new_id(writer);
    size_t count = 2;
    for (uint32_t i = 0; i < phi->operand_count; i += 2)
        count += is_new_predecessor(block_state(frame, phi->operands[i + 1]), id) ? 2 : 0;
    if (count >= SPIRV_MOST_WORDS)
        return SPIRV_ERROR(writer, spirv_limit, .count = SPIRV_MOST_WORDS / 2 - 1, .text = "paths that meet");
    uint32_t *words = spirv_begin(&frame->body, SpvOpPhi, count);
    words[0] = type;
    words[1] = id;
    VEC_PUSH(writer->arena, frame->phis, (SpirvPhi){phi, (size_t)((char *)(words + 2) - frame->body.start)});
    return id;
}

/* Nothing can come before a phi, so a constant expression that it takes is computed at the function's start. As an
 * OpSpecConstantOp it could not make a handle, and not every driver would follow it. */
static void compute_phi_expressions(SpirvWriter *writer, const IrBlock *block)
{
    for (const IrInstruction *phi = block->first; phi->value.opcode == IR_PHI; phi = phi->next) {
        for (uint32_t i = 0; i < phi->operand_count; i += 2) {
            const IrValue *value = phi->operands[i];
            if (value->kind != IR_EXPRESSION ||
                block_state(&writer->frame, phi->operands[i + 1])->state != BLOCK_REACHED ||
                map_get(&writer->frame.phi_expressions, map_key(value)))
                continue;
            writer->loc = phi->loc;
            Id id = spirv_value(writer, value);
            *map_slot(writer->arena, &writer->frame.phi_expressions, map_key(value)) =
                arena_copy(writer->arena, &id, sizeof id);
        }
    }
}

static void fill_phi(SpirvWriter *writer, const IrInstruction *phi, uint32_t *words)
{
    writer->loc = phi->loc;
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        const IrValue *value = phi->operands[i];
        SpirvBlock *predecessor = block_state(&writer->frame, phi->operands[i + 1]);
        /* spirv_phi() marked its walk with the phi's id, so this second walk uses the complement. */
        if (!is_new_predecessor(predecessor, ~phi->value.number))
            continue;
        const Id *computed =
            value->kind == IR_EXPRESSION ? map_get(&writer->frame.phi_expressions, map_key(value)) : NULL;
        *words++ = computed ? *computed : ir_is_local(value) ? value->number : spirv_constant(writer, value);
        *words++ = predecessor->last_label;
    }
}

Id spirv_local_variable(SpirvWriter *writer, IrType *pointer)
{
    Id type = spirv_value_type(writer, pointer), id = spirv_new_id(writer);
    EMIT_IN(writer, FUNCTIONS, Variable, type, id, SpvStorageClassFunction);
    return id;
}

void spirv_begin_block(SpirvWriter *writer, Id label)
{
    EMIT(writer, Label, label);
    writer->frame.label = label;
    writer->frame.location = NULL;
}

static void write_blocks(SpirvWriter *writer)
{
    SpirvFrame *frame = &writer->frame;
    EMIT_IN(writer, FUNCTIONS, Label, frame->first_label);
    frame->label = frame->first_label;
    frame->location = NULL;
    frame->phi_expressions = (Map){0};
    VEC_FOR_EACH (block, frame->order)
        compute_phi_expressions(writer, *block);
    VEC_FOR_EACH (entry, frame->order) {
        IrBlock *block = *entry;
        if (UNLIKELY(writer->trace))
            spirv_trace(writer, &block->value);
        if (entry != frame->order.items)
            spirv_begin_block(writer, block->value.number);
        if (block->name)
            spirv_name(writer, block->value.number, block->name);
        spirv_write_instructions(writer, block);
        block_state(frame, &block->value)->last_label = frame->label;
    }
}

void spirv_write_function(SpirvWriter *writer, IrFunction *function)
{
    SpirvFrame *frame = &writer->frame;
    frame->function = function;
    frame->phis.count = 0;
    frame->has_real_casts = false;
    if (UNLIKELY(writer->trace))
        spirv_trace(writer, &function->global.value);
    Id first_parameter = spirv_begin_function(writer, SECTION_FUNCTIONS, function, spirv_function(writer, function));
    for (uint32_t i = 0; i < function->global.value_type->count; i++) {
        function->arguments[i].value.number = first_parameter + i;
        spirv_name(writer, first_parameter + i, function->arguments[i].name);
    }
    number_blocks(writer);
    order_blocks(writer);
    write_blocks(writer);
    VEC_FOR_EACH (phi, frame->phis)
        fill_phi(writer, phi->instruction, (uint32_t *)(frame->body.start + phi->offset));
    if (UNLIKELY(writer->trace)) {
        spirv_trace(writer, &function->global.value);
        spirv_trace_body(writer);
    }
    spirv_begin(&frame->body, SpvOpFunctionEnd, 0);
    buffer_append(&writer->sections[SECTION_FUNCTIONS], &frame->body);
    buffer_clear(&frame->body);
    frame->function = NULL;
}
