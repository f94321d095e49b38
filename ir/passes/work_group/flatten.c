/* ir/passes/work_group/flatten.c: inlines calls into a kernel. It is simpler than ir/passes/inline.c: after demote.c
 * a body has no phi, and only variables are used outside their own blocks, so one walk copies it. */
#include "ir/passes/work_group/flatten.h"

#include "ir/passes/clone.h"
#include "ir/passes/hints.h"
#include "ir/passes/work_group/demote.h"

enum { MOST_NESTED_CALLS = 256, MOST_COPIED_VALUES = 1 << 22 };

typedef struct Inliner {
    IrBuilder *builder;
    const Map *chosen;
    uint32_t depth;
    uint64_t copied_count;
} Inliner;

/* One copy of one body. */
typedef struct Activation {
    IrFunction *function;
    IrValue **copies; /* by number */
    IrValue *result;  /* a variable, or NULL */
    IrBlock *after;
    IrValue *call_site; /* a debug location, or NULL without -g */
    Map locations;      /* of the copies, by those of the originals */
} Activation;

static IrValue *inline_body(Inliner *inliner, IrFunction *callee, IrValue *const *arguments);

IrInstruction *ir_emit_copy(IrBuilder *builder, const IrFunction *from, const IrInstruction *instruction)
{
    IrInstruction *copy = ir_instruction_copy(builder->module, instruction);
    builder->loc = instruction->loc;
    ir_emit(builder, copy);
    const IrNotes *notes = ir_find_notes(from, instruction);
    if (notes && notes->debug_location && !builder->debug_location)
        ir_notes(builder->module, builder->function, copy)->debug_location = notes->debug_location;
    for (const IrAttachment *note = notes ? notes->attachments : NULL; note; note = note->next)
        ir_annotate(builder, &copy->value, note->kind->text, note->node);
    return copy;
}

static IrValue *copy_of(const Activation *activation, IrValue *value)
{
    return ir_is_local(value) ? activation->copies[value->number] : value;
}

/* Separately compiled units may give one struct two names. */
static bool can_stand_for(const IrType *given, const IrType *wanted)
{
    return given == wanted || (ir_is_pointer(given) && ir_is_pointer(wanted));
}

static IrValue *adapt(IrBuilder *builder, IrValue *value, IrType *type)
{
    return value->type == type ? value : ir_pointer_cast(builder, value, type);
}

static IrFunction *chosen_callee(const Inliner *inliner, const IrInstruction *call)
{
    IrFunction *callee = call->value.opcode == IR_CALL ? ir_real_callee(call->operands[0]) : NULL;
    if (!callee || !map_get(inliner->chosen, map_key(callee)))
        return NULL;
    const IrType *type = callee->global.value_type;
    bool fits = ir_call_of(call)->argument_count == type->count && can_stand_for(type->element, call->value.type);
    for (size_t i = 0; fits && i < type->count; i++)
        fits = can_stand_for(call->operands[i + 1]->type, type->members[i]);
    return fits ? callee : NULL;
}

static IrValue *inline_call(Inliner *inliner, const Activation *caller, const IrInstruction *call, IrFunction *callee)
{
    IrBuilder *builder = inliner->builder;
    const IrType *type = callee->global.value_type;
    IrValue **arguments = ARENA_ARRAY(&builder->module->scratch, IrValue *, type->count);
    for (size_t i = 0; i < type->count; i++)
        arguments[i] = adapt(builder, copy_of(caller, call->operands[i + 1]), type->members[i]);
    if (call->loc != NO_LOC)
        builder->loc = call->loc;
    const IrMetadata *site = (IrMetadata *)builder->debug_location;
    if (site) /* two calls on one line must be told apart */
        builder->debug_location = ir_node(builder->module, "DILocation", site->fields, site->count, true);
    IrValue *result = inline_body(inliner, callee, arguments);
    return result ? adapt(builder, result, call->value.type) : NULL;
}

/* Code with no place of its own, as in a prologue or in the library, is part of the call. */
static IrValue *inlined_location(IrModule *module, Activation *activation, const IrInstruction *instruction)
{
    const IrNotes *notes = ir_find_notes(activation->function, instruction);
    if (!notes || !notes->debug_location)
        return activation->call_site;
    return ir_inlined_location(module, &module->scratch, &activation->locations, notes->debug_location,
                               activation->call_site);
}

/* Only a variable's address is passed on. A value would be another one in each region. */
static void copy_hint(IrBuilder *builder, const Activation *activation, const IrInstruction *hint)
{
    IrValue *address = ir_declared_address(hint);
    if (address && activation->call_site && (address = copy_of(activation, address)))
        ir_emit_copy(builder, activation->function, hint)->operands[IR_HINT_VALUE] =
            ir_metadata_value(builder->module, address);
}

static IrValue *copy_instruction(Inliner *inliner, Activation *activation, const IrInstruction *instruction)
{
    IrBuilder *builder = inliner->builder;
    if (activation->call_site)
        builder->debug_location = inlined_location(builder->module, activation, instruction);
    if (ir_is_debug_hint(instruction)) {
        copy_hint(builder, activation, instruction);
        return NULL;
    }
    IrFunction *callee = chosen_callee(inliner, instruction);
    if (callee)
        return inline_call(inliner, activation, instruction, callee);
    if (ir_is_variable(&instruction->value))
        return ir_alloca(builder, ir_named_type(instruction), ir_alignment(instruction));
    if (instruction->value.opcode == IR_RET) {
        if (activation->result)
            ir_store(builder, copy_of(activation, instruction->operands[0]), activation->result, 0, 0);
        return ir_br(builder, activation->after);
    }
    Loc call_loc = builder->loc;
    IrInstruction *copy = ir_emit_copy(builder, activation->function, instruction);
    if (copy->loc == NO_LOC) /* as in a library's function */
        builder->loc = copy->loc = call_loc;
    for (uint32_t i = 0; i < copy->operand_count; i++)
        copy->operands[i] = copy_of(activation, copy->operands[i]);
    return &copy->value;
}

/* A callee may change a `byval` argument, so it gets a copy. */
static IrValue *pass_argument(IrBuilder *builder, const IrFunction *callee, size_t index, IrValue *argument)
{
    IrModule *module = builder->module;
    const IrAttributeSet *attributes = ir_parameter_attributes(callee->attributes, index);
    const IrAttribute *by_value = ir_find_attribute(attributes, IR_ATTRIBUTE_BYVAL);
    if (!by_value)
        return argument;
    const IrAttribute *stated = ir_find_attribute(attributes, IR_ATTRIBUTE_ALIGN);
    uint64_t alignment = stated ? stated->number : ir_alignment_of(module, by_value->type);
    IrValue *copy = ir_alloca(builder, by_value->type, alignment);
    IrValue *size = ir_integer(module, ir_size_type(module, 0), (int64_t)ir_size_of(module, by_value->type));
    ir_memcpy(builder, copy, alignment, argument, 1, size, 0);
    return copy;
}

static void check_limits(const Inliner *inliner, const IrFunction *callee)
{
    Diagnostics *diagnostics = &inliner->builder->module->context->diagnostics;
    if (inliner->depth > MOST_NESTED_CALLS)
        REPORT(diagnostics, inliner->builder->loc, ir_inlining_too_deep, .name = callee->global.name,
               .count = MOST_NESTED_CALLS);
    if (inliner->copied_count > MOST_COPIED_VALUES)
        REPORT(diagnostics, inliner->builder->loc, ir_inlining_too_large, .name = callee->global.name,
               .count = MOST_COPIED_VALUES);
}

static IrValue *inline_body(Inliner *inliner, IrFunction *callee, IrValue *const *arguments)
{
    IrBuilder *builder = inliner->builder;
    IrModule *module = builder->module;
    const IrType *type = callee->global.value_type;
    uint32_t value_count = ir_number_values(callee);
    inliner->depth++;
    inliner->copied_count += value_count;
    check_limits(inliner, callee);

    ArenaMark mark = arena_mark(&module->scratch);
    Activation activation = {callee, ARENA_ARRAY(&module->scratch, IrValue *, value_count),
                             type->element == module->void_type ? NULL : ir_alloca(builder, type->element, 0),
                             ir_block(builder, "returned"), .call_site = builder->debug_location};
    for (size_t i = 0; i < type->count; i++)
        activation.copies[callee->arguments[i].value.number] = pass_argument(builder, callee, i, arguments[i]);
    IR_FOR_EACH_BLOCK (block, callee)
        activation.copies[block->value.number] = &ir_block(builder, "inlined")->value;
    IR_FOR_EACH_BLOCK (block, callee) {
        ir_start_block(builder, (IrBlock *)copy_of(&activation, &block->value));
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            IrValue *copy = copy_instruction(inliner, &activation, instruction);
            if (ir_has_result(instruction))
                activation.copies[instruction->value.number] = copy;
        }
    }
    arena_rewind(&module->scratch, mark);
    inliner->depth--;
    builder->debug_location = activation.call_site;
    ir_start_block(builder, activation.after);
    return activation.result ? ir_load(builder, activation.result, 0, 0) : NULL;
}

IrValue *ir_inline(IrBuilder *builder, IrFunction *callee, IrValue *const *arguments, const Map *chosen)
{
    return inline_body(&(Inliner){.builder = builder, .chosen = chosen}, callee, arguments);
}
