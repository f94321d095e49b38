/* ir/passes/constructors/machine.c: the evaluator's control flow: blocks, phis and calls (LLVM, "Instruction
 * Reference"). */
#include "ir/passes/constructors/machine.h"

typedef struct Frame {
    IrMachine *machine;
    IrValue **values; /* by number */
    IrObject *objects;
} Frame;

static IrValue *value_of(const Frame *frame, IrValue *operand)
{
    if (ir_is_local(operand))
        return operand->kind == IR_BLOCK ? operand : frame->values[operand->number];
    return ir_machine_constant(frame->machine, operand);
}

static IrValue *allocate(Frame *frame, IrType *type, uint64_t count)
{
    uint64_t size;
    if (__builtin_mul_overflow(ir_size_of(frame->machine->module, type), count, &size))
        size = UINT64_MAX;
    IrObject *object = ir_object_new(frame->machine, size);
    object->next_in_frame = frame->objects;
    frame->objects = object;
    return &object->start.value;
}

IrFunction *ir_machine_function_at(IrMachine *machine, const IrValue *pointer)
{
    const IrAddress *address = ir_as_address(pointer);
    IrGlobal *global = address->object && address->offset == 0 ? address->object->global : NULL;
    IrFunction *function = global ? ir_real_callee(&global->value) : NULL;
    if (!function)
        ir_give_up(machine, "it calls something that is not a known function");
    return function;
}

static bool has_nobuiltin(const IrAttributes *attributes)
{
    return attributes && ir_find_attribute(attributes->function, IR_ATTRIBUTE_NOBUILTIN);
}

/* A call through a cast hands over the bits of each argument, and takes back those of the result. */
static IrValue *call(IrMachine *machine, const IrInstruction *instruction, IrValue **operands)
{
    IrFunction *callee = ir_machine_function_at(machine, operands[0]);
    const IrType *type = callee->global.value_type;
    IrValue **arguments = operands + 1;
    if (ir_call_of(instruction)->argument_count < type->count)
        ir_give_up(machine, "it calls '%s' with too few arguments", ir_symbol_name(&callee->global));
    if (!callee->first_block &&
        (has_nobuiltin(callee->attributes) || has_nobuiltin(ir_call_of(instruction)->attributes)))
        ir_give_up(machine, "it calls '%s', which is not to be taken for the library's",
                   ir_symbol_name(&callee->global));
    for (size_t i = 0; i < type->count; i++)
        arguments[i] = ir_reinterpret(machine, arguments[i], instruction->operands[1 + i]->type, type->members[i]);
    IrValue *result = callee->first_block ? ir_machine_run(machine, callee, arguments)
                                          : ir_machine_call_declaration(machine, callee, arguments);
    return ir_has_result(instruction) ? ir_reinterpret(machine, result, type->element, instruction->value.type) : NULL;
}

static IrValue *perform(Frame *frame, const IrInstruction *instruction, IrValue **operands)
{
    IrMachine *machine = frame->machine;
    if (instruction->value.flags & (IR_VOLATILE | IR_ATOMIC))
        ir_give_up(machine, "it makes %s access", instruction->value.flags & IR_VOLATILE ? "a volatile" : "an atomic");
    switch (instruction->value.opcode) {
    case IR_ALLOCA:
        return allocate(frame, ir_named_type(instruction),
                        instruction->operand_count ? ir_machine_number(machine, operands[0]) : 1);
    case IR_LOAD: return ir_machine_load(machine, operands[0], instruction->value.type);
    case IR_STORE: ir_machine_store(machine, operands[1], instruction->operands[0]->type, operands[0]); return NULL;
    case IR_CALL:
    case IR_INVOKE: return call(machine, instruction, operands);
    default: return ir_machine_compute(machine, instruction, operands);
    }
}

static void step(Frame *frame, const IrInstruction *instruction)
{
    IrMachine *machine = frame->machine;
    if (ir_opcode_class(instruction->value.opcode) == IR_CLASS_DEBUG_RECORD)
        return;
    ir_spend_steps(machine, 1);
    ArenaMark mark = arena_mark(&machine->frames);
    IrValue **operands = arena_alloc(&machine->frames, instruction->operand_count * sizeof *operands);
    for (size_t i = 0; i < instruction->operand_count; i++)
        operands[i] = value_of(frame, instruction->operands[i]);
    IrValue *result = perform(frame, instruction, operands);
    if (ir_has_result(instruction))
        frame->values[instruction->value.number] = result;
    arena_rewind(&machine->frames, mark);
}

static const IrValue *successor(Frame *frame, const IrInstruction *terminator)
{
    IrValue *const *operands = terminator->operands;
    size_t count = terminator->operand_count;
    ir_spend_steps(frame->machine, 1 + count / 16);
    if (terminator->value.opcode == IR_BR)
        return count == 1 ? operands[0]
                          : operands[ir_machine_number(frame->machine, value_of(frame, operands[0])) ? 1 : 2];
    if (terminator->value.opcode == IR_SWITCH) {
        const IrValue *value = value_of(frame, operands[0]);
        ir_machine_number(frame->machine, value);
        for (size_t i = 2; i < count; i += 2)
            if (operands[i] == value)
                return operands[i + 1];
        return operands[1];
    }
    /* Of the other terminators only invoke can be stepped over, since nothing that is run here unwinds. */
    step(frame, terminator);
    return operands[count - 2];
}

/* The phis of a block all take their values at once, so two of them can swap. All are read before any is written. */
static void take_edge(Frame *frame, const IrBlock *from, const IrBlock *to)
{
    Arena *arena = &frame->machine->frames;
    ArenaMark mark = arena_mark(arena);
    const IrInstruction *end = ir_first_after_phis(to);
    VEC(IrValue *) incoming = {0};
    for (const IrInstruction *phi = to->first; phi != end; phi = phi->next) {
        size_t entry = 0;
        while (phi->operands[entry + 1] != &from->value)
            entry += 2;
        ir_spend_steps(frame->machine, 1 + entry / 16);
        IrValue *value = value_of(frame, phi->operands[entry]);
        VEC_PUSH(arena, incoming, value);
    }
    for (size_t i = 0; i < incoming.count; i++)
        frame->values[to->first->value.number + i] = incoming.items[i];
    arena_rewind(arena, mark);
}

static size_t value_count(IrMachine *machine, IrFunction *function)
{
    void **count = map_slot(&machine->arena, &machine->value_counts, map_key(function));
    if (!*count) {
        *count = (void *)(uintptr_t)ir_number_values(function);
        VEC_PUSH(&machine->arena, machine->entered, function);
    }
    return (uintptr_t)*count;
}

static void receive_arguments(Frame *frame, const IrFunction *function, IrValue *const *arguments)
{
    for (size_t i = 0; i < function->global.value_type->count; i++) {
        const IrAttribute *by_value =
            ir_find_attribute(ir_parameter_attributes(function->attributes, i), IR_ATTRIBUTE_BYVAL);
        frame->values[i] = by_value ? allocate(frame, by_value->type, 1) : arguments[i];
        if (by_value)
            ir_machine_copy(frame->machine, frame->values[i], arguments[i], frame->objects->size);
    }
}

IrValue *ir_machine_run(IrMachine *machine, IrFunction *function, IrValue *const *arguments)
{
    if (ir_may_be_replaced(&function->global))
        ir_give_up(machine, "it runs '%s', whose definition may be replaced", ir_symbol_name(&function->global));
    ir_machine_descend(machine);
    ArenaMark mark = arena_mark(&machine->frames);
    Frame frame = {machine, arena_alloc(&machine->frames, value_count(machine, function) * sizeof(IrValue *)), NULL};
    receive_arguments(&frame, function, arguments);

    const IrBlock *block = function->first_block;
    for (;;) {
        for (const IrInstruction *next = ir_first_after_phis(block); next != block->last; next = next->next)
            step(&frame, next);
        if (block->last->value.opcode == IR_RET)
            break;
        const IrBlock *target = (const IrBlock *)successor(&frame, block->last);
        take_edge(&frame, block, target);
        block = target;
    }
    IrValue *result = block->last->operand_count ? value_of(&frame, block->last->operands[0]) : NULL;
    for (IrObject *object = frame.objects; object; object = object->next_in_frame)
        object->is_dead = true;
    arena_rewind(&machine->frames, mark);
    machine->depth--;
    return result;
}
