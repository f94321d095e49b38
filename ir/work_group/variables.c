/* ir/work_group/variables.c: chooses the cheapest way for each private variable to outlast a barrier. The choice
 * decides whether a loop over work-items can be vectorised: an index that is worked out again gives a plain vector
 * load, where one that was saved gives a gather. */
#include "ir/demote.h"
#include "ir/work_group/internal.h"
#include "support/text.h"

enum { DEEPEST_RECIPE = 32 };

static bool derives_pointer(const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    return opcode == IR_BITCAST || opcode == IR_ADDRSPACECAST || opcode == IR_GETELEMENTPTR;
}

static bool fills_memory(const IrInstruction *instruction)
{
    const IrFunction *callee = ir_is_call(instruction) ? ir_real_callee(instruction->operands[0]) : NULL;
    return callee && ir_is_intrinsic(callee) && text_starts_with(callee->global.name->text, "llvm.mem");
}

Variable *written_variable(const Item *item, const IrInstruction *instruction)
{
    bool writes = instruction->value.opcode == IR_STORE || fills_memory(instruction);
    return writes ? variable_of(item, instruction->operands[1]) : NULL;
}

static bool overwrites(const Item *item, const IrInstruction *instruction, const Variable *variable)
{
    return instruction->value.opcode == IR_STORE &&
           ir_strip_casts(instruction->operands[1]) == &variable->alloca->value &&
           ir_size_of(item->module, instruction->operands[0]->type) >=
               ir_size_of(item->module, ir_named_type(variable->alloca));
}

static void note_use(Item *item, IrFlowNode *node, const IrInstruction *user, uint32_t index, Variable *variable)
{
    IrOpcode opcode = user->value.opcode;
    if (derives_pointer(user))
        item->facts[user->value.number].variable = variable;
    else if (opcode != IR_LOAD && !(opcode == IR_STORE && index == 1) && !fills_memory(user))
        variable->escapes = true;
    else if (variable->accesses.count == 0 || VEC_LAST(variable->accesses).node != node)
        VEC_PUSH(item->arena, variable->accesses, (Access){node, overwrites(item, user, variable)});
}

static void note_instruction(Item *item, IrFlowNode *node, const IrInstruction *instruction)
{
    if (ir_is_variable(&instruction->value)) {
        Variable *variable = ARENA_NEW(item->arena, Variable);
        variable->alloca = instruction;
        item->facts[instruction->value.number].variable = variable;
        VEC_PUSH(item->arena, item->variables, variable);
    }
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        Variable *variable = variable_of(item, instruction->operands[i]);
        if (variable)
            note_use(item, node, instruction, i, variable);
    }
    Variable *written = written_variable(item, instruction);
    if (written)
        written->write_count++;
}

static unsigned recipe_depth(const Item *item, const IrValue *value)
{
    return value->kind == IR_INSTRUCTION ? item->facts[value->number].recipe_depth : 1;
}

/* It reads no memory, and cannot trap where the source would not have come to it. */
static bool can_run_anywhere(const IrInstruction *instruction)
{
    IrOpcode opcode = instruction->value.opcode;
    if (opcode >= IR_UDIV && opcode <= IR_SREM)
        return instruction->operands[1]->kind == IR_INTEGER && ir_signed_value(instruction->operands[1]) > 0;
    IrOpcodeClass class = ir_opcode_class(opcode);
    return class == IR_CLASS_INTEGER_BINARY || class == IR_CLASS_CAST || opcode == IR_GETELEMENTPTR ||
           opcode == IR_ICMP || opcode == IR_SELECT || called_primitive(instruction) != NO_PRIMITIVE;
}

static unsigned depth_of_operands(const Item *item, const IrInstruction *instruction)
{
    if (instruction->value.opcode == IR_LOAD) {
        const Variable *variable = variable_of(item, instruction->operands[0]);
        bool has_recipe = variable && variable->recipe && instruction->operands[0] == &variable->alloca->value;
        return has_recipe ? recipe_depth(item, variable->recipe) : 0;
    }
    unsigned deepest = can_run_anywhere(instruction);
    for (uint32_t i = 0; deepest && i < instruction->operand_count; i++) {
        unsigned depth = recipe_depth(item, instruction->operands[i]);
        deepest = depth ? MAX(deepest, depth) : 0;
    }
    return deepest;
}

/* A variable with one write needs no proof that the write comes first: a read before it may give anything. */
static void find_recipe(Item *item, const IrInstruction *instruction)
{
    Variable *written = written_variable(item, instruction);
    if (written) {
        if (written->write_count == 1 && !written->escapes && instruction->value.opcode == IR_STORE &&
            instruction->operands[1] == &written->alloca->value && recipe_depth(item, instruction->operands[0]))
            written->recipe = instruction->operands[0];
    } else if (ir_has_result(instruction)) {
        unsigned depth = depth_of_operands(item, instruction);
        item->facts[instruction->value.number].recipe_depth = depth && depth < DEEPEST_RECIPE ? depth + 1 : 0;
    }
}

/* Walks back from the reads to the writes. `visitors` holds, for each block, the last variable that came to it. */
static bool outlives_barrier(const Item *item, const Variable *variable, const Variable **visitors, IrFlowNode **stack)
{
    size_t depth = 0;
    VEC_FOR_EACH (access, variable->accesses) {
        visitors[access->node - item->flow.nodes] = variable;
        if (!access->overwrites)
            stack[depth++] = access->node;
    }
    while (depth > 0) {
        const IrFlowNode *node = stack[--depth];
        if (starts_with_barrier(node->block))
            return true;
        for (uint32_t i = 0; i < node->predecessor_count; i++) {
            const Variable **visitor = &visitors[node->predecessors[i] - item->flow.nodes];
            if (*visitor != variable)
                stack[depth++] = node->predecessors[i];
            *visitor = variable;
        }
    }
    return false;
}

static Keeping cheapest_keeping(const Variable *variable)
{
    if (variable->recipe)
        return KEEP_RECIPE;
    if (variable->escapes || ir_is_aggregate(ir_named_type(variable->alloca)))
        return KEEP_IN_PLACE;
    return variable->is_varying ? KEEP_COPY_PER_ITEM : KEEP_ONE_COPY;
}

static bool has_barrier(const IrFunction *function)
{
    IR_FOR_EACH_BLOCK (block, function)
        if (starts_with_barrier(block))
            return true;
    return false;
}

void analyze_item(Item *item)
{
    item->value_count = ir_number_values(item->function);
    item->flow = ir_flow(item->arena, item->function, item->value_count);
    item->facts = ARENA_ARRAY(item->arena, ValueFacts, item->value_count);
    IR_FOR_EACH_BLOCK (block, item->function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            note_instruction(item, ir_flow_node(&item->flow, &block->value), instruction);
    if (!has_barrier(item->function))
        return;

    IR_FOR_EACH_BLOCK (block, item->function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            find_recipe(item, instruction);
    find_varying_values(item);
    const Variable **visitors = ARENA_ARRAY(item->arena, const Variable *, item->flow.count);
    IrFlowNode **stack = ARENA_ARRAY(item->arena, IrFlowNode *, item->flow.count);
    VEC_FOR_EACH (variable, item->variables)
        if ((*variable)->escapes || outlives_barrier(item, *variable, visitors, stack))
            (*variable)->keeping = cheapest_keeping(*variable);
}
