/* ir/passes/work_group/demote.c: gives each phi, and each result that leaves its block, a variable of its own. */
#include "ir/passes/work_group/demote.h"

static IrValue *new_variable(IrModule *module, IrFunction *function, IrType *type)
{
    IrInstruction *alloca = ir_instruction_new(module, IR_ALLOCA, 0, ir_pointer_to(module, type, 0), 0);
    ir_set_named_type(alloca, type);
    ir_set_alignment(alloca, ir_alignment_of(module, type));
    ir_insert_after(function->first_block, NULL, alloca);
    return &alloca->value;
}

static IrInstruction *new_store(IrModule *module, IrValue *value, IrValue *variable)
{
    IrInstruction *store = ir_instruction_new(module, IR_STORE, 0, module->void_type, 2);
    store->operands[0] = value;
    store->operands[1] = variable;
    ir_set_alignment(store, ir_alignment_of(module, value->type));
    return store;
}

/* It is done in place, since a value does not know its users. */
static IrInstruction *turn_into_load(IrModule *module, IrInstruction *instruction, IrValue *variable)
{
    instruction->value.opcode = IR_LOAD;
    instruction->value.flags = 0;
    instruction->operand_count = 1;
    instruction->operands[0] = variable;
    ir_set_alignment(instruction, ir_alignment_of(module, instruction->value.type));
    return instruction;
}

static void insert_before_terminator(IrBlock *block, IrInstruction *instruction)
{
    IrInstruction *previous = NULL;
    for (IrInstruction *at = block->first; at != block->last; at = at->next)
        previous = at;
    ir_insert_after(block, previous, instruction);
}

static void demote_phi(IrModule *module, IrFunction *function, IrInstruction *phi)
{
    IrValue *variable = new_variable(module, function, phi->value.type);
    for (uint32_t i = 0; i < phi->operand_count; i += 2)
        insert_before_terminator((IrBlock *)phi->operands[i + 1], new_store(module, phi->operands[i], variable));
    turn_into_load(module, phi, variable);
}

typedef struct Result {
    IrBlock *block;
    IrValue *variable;
} Result;

static void demote_operands(IrModule *module, IrFunction *function, IrBlock *block, Result *results)
{
    IrInstruction *previous = NULL;
    IR_FOR_EACH_INSTRUCTION (user, block) {
        for (uint32_t i = 0; i < user->operand_count; i++) {
            IrValue *value = user->operands[i];
            if (value->kind != IR_INSTRUCTION || ir_is_variable(value) || results[value->number].block == block)
                continue;
            Result *result = &results[value->number];
            if (!result->variable) {
                result->variable = new_variable(module, function, value->type);
                ir_insert_after(result->block, (IrInstruction *)value, new_store(module, value, result->variable));
            }
            IrInstruction *load = ir_instruction_new(module, IR_LOAD, 0, value->type, 1);
            ir_insert_after(block, previous, turn_into_load(module, load, result->variable));
            user->operands[i] = &load->value;
        }
        previous = user;
    }
}

void ir_demote_values(IrModule *module, IrFunction *function)
{
    IR_FOR_EACH_BLOCK (block, function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            if (instruction->value.opcode == IR_PHI)
                demote_phi(module, function, instruction);

    ArenaMark mark = arena_mark(&module->scratch);
    Result *results = ARENA_ARRAY(&module->scratch, Result, ir_number_values(function));
    IR_FOR_EACH_BLOCK (block, function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            if (ir_has_result(instruction))
                results[instruction->value.number].block = block;
    IR_FOR_EACH_BLOCK (block, function)
        demote_operands(module, function, block, results);
    arena_rewind(&module->scratch, mark);
}
