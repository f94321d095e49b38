/* ir/interpreter/frame.c: gives each value of a function its cells. Codegen loads a variable at each use, and copying
 * it each time would be most of the work. So a variable whose address is not needed lives in cells, and a load of it is
 * those same cells wherever that is safe. */
#include "ir/interpreter/translator.h"
#include "ir/passes/analysis/effects.h"

typedef VEC(IrInstruction *) Instructions;

/* Even a value of a type that is refused has a cell, so that every operand has one. */
static uint32_t width_in_cells(const VmTranslator *translator, IrType *type)
{
    return MAX(vm_cell_count(translator->vm, type), 1);
}

static uint32_t add_initial(VmTranslator *translator, uint32_t count, uint64_t unset)
{
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(translator->arena, translator->initial, (VmCell){0, unset});
    return translator->function->parameter_count + translator->initial.count - count;
}

static void add_constant(VmTranslator *translator, const IrValue *constant)
{
    void **slot = map_slot(translator->arena, &translator->constant_cells, map_key(constant));
    if (*slot)
        return;
    uint32_t count = vm_cell_count(translator->vm, constant->type), cell = add_initial(translator, MAX(count, 1), 0);
    *slot = arena_copy(translator->arena, &cell, sizeof cell);
    if (count > 0)
        vm_constant(translator->vm, constant, translator->initial.items + translator->initial.count - count);
}

uint32_t vm_cell_of(const VmTranslator *translator, const IrValue *value)
{
    const uint32_t *cell = ir_is_local(value) ? &vm_facts_of(translator, value)->cell
                                              : map_get(&translator->constant_cells, map_key(value));
    return cell ? *cell : vm_common_cell(translator, VM_ZERO_CELL);
}

static bool is_whole_access(const IrInstruction *user, uint32_t operand)
{
    const IrInstruction *alloca = (IrInstruction *)user->operands[operand];
    if (user->value.opcode == IR_STORE)
        return operand == 1 && user->operands[0]->type == ir_named_type(alloca);
    return user->value.opcode == IR_LOAD && user->value.type == ir_named_type(alloca);
}

/* A shuffle's mask and a call's own function are read from the instruction, and need no cells. */
static bool needs_cells(const IrInstruction *user, uint32_t operand)
{
    IrOpcode opcode = user->value.opcode;
    return ir_is_constant(user->operands[operand]) && !(opcode == IR_SHUFFLEVECTOR && operand == 2) &&
           !(opcode == IR_SWITCH && operand > 0) &&
           !(ir_is_call(user) && operand == 0 && ir_real_callee(user->operands[0]));
}

static void note_uses(VmTranslator *translator, IrInstruction *user, const IrBlock *block, uint32_t position)
{
    bool is_phi = user->value.opcode == IR_PHI;
    for (uint32_t i = 0; i < user->operand_count; i++) {
        IrValue *operand = user->operands[i];
        if (needs_cells(user, i))
            add_constant(translator, operand);
        if (is_phi && i % 2 == 1)
            VEC_PUSH(translator->arena, vm_facts_of(translator, operand)->outgoing,
                     (VmIncoming){user, user->operands[i - 1]});
        if (operand->kind != IR_INSTRUCTION)
            continue;
        VmValueFacts *facts = vm_facts_of(translator, operand);
        facts->use_count++;
        facts->last_use = position;
        facts->leaves_block |= is_phi || facts->block != block;
        facts->is_in_cells = facts->is_in_cells && is_whole_access(user, i);
    }
}

static Instructions survey(VmTranslator *translator)
{
    IrFunction *source = translator->function->source;
    Instructions all = {0};
    translator->function->is_library = true;
    IR_FOR_EACH_BLOCK (block, source) {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            VEC_PUSH(translator->arena, all, instruction);
            translator->function->is_library &= instruction->loc == NO_LOC;
            if (!ir_has_result(instruction))
                continue;
            VmValueFacts *facts = vm_facts_of(translator, &instruction->value);
            facts->block = block;
            facts->next_store = UINT32_MAX;
            facts->is_in_cells = block == source->first_block && ir_is_variable(&instruction->value) &&
                                 !ir_is_aggregate(ir_named_type(instruction)) &&
                                 vm_cell_count(translator->vm, ir_named_type(instruction)) > 0;
        }
    }
    uint32_t position = 0;
    IR_FOR_EACH_BLOCK (block, source)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            note_uses(translator, instruction, block, position++);
    return all;
}

/* From the end, so that each load knows of the next store. */
static void find_needless_copies(VmTranslator *translator, const Instructions *all)
{
    for (uint32_t position = all->count; position-- > 0;) {
        const IrInstruction *access = all->items[position];
        bool is_store = access->value.opcode == IR_STORE;
        if ((!is_store && access->value.opcode != IR_LOAD) || !vm_is_in_cells(translator, access->operands[is_store]))
            continue;
        VmValueFacts *variable = vm_facts_of(translator, access->operands[is_store]);
        if (is_store) {
            variable->next_store = position;
        } else {
            VmValueFacts *load = vm_facts_of(translator, &access->value);
            load->is_variable_itself = !load->leaves_block && load->last_use <= variable->next_store;
        }
    }
}

void vm_lay_out_frame(VmTranslator *translator)
{
    enum { BOTH_FENCES = VM_LOCAL_FENCE | VM_GLOBAL_FENCE, SEQ_CST = 5 };
    VmFunction *function = translator->function;
    IrFunction *source = function->source;
    translator->facts = ARENA_ARRAY(translator->arena, VmValueFacts, ir_number_values(source));
    for (uint32_t i = 0; i < source->global.value_type->count; i++) {
        translator->facts[i].cell = function->parameter_count;
        function->parameter_count += width_in_cells(translator, source->arguments[i].value.type);
    }
    add_initial(translator, VM_COMMON_CELLS, 0);
    translator->initial.items[VM_ONE_CELL].bits = 1;
    translator->initial.items[VM_BOTH_FENCES_CELL].bits = BOTH_FENCES;
    translator->initial.items[VM_SEQ_CST_CELL].bits = SEQ_CST;
    Instructions all = survey(translator);
    find_needless_copies(translator, &all);
    VEC_FOR_EACH (alloca, all) {
        IrType *type =
            ir_has_result(*alloca) && vm_is_in_cells(translator, &(*alloca)->value) ? ir_named_type(*alloca) : NULL;
        if (type)
            vm_facts_of(translator, &(*alloca)->value)->cell =
                add_initial(translator, width_in_cells(translator, type), vm_mask(vm_width(type)));
    }
    function->initial_count = translator->initial.count;
    uint64_t count = function->parameter_count + function->initial_count;
    VEC_FOR_EACH (instruction, all) {
        VmValueFacts *facts = ir_has_result(*instruction) ? vm_facts_of(translator, &(*instruction)->value) : NULL;
        if (!facts || facts->is_in_cells)
            continue;
        facts->cell = facts->is_variable_itself ? vm_cell_of(translator, (*instruction)->operands[0]) : (uint32_t)count;
        /* A phi has a second set, which its predecessors fill. */
        count += facts->is_variable_itself ? 0
                                           : width_in_cells(translator, (*instruction)->value.type) *
                                                 ((*instruction)->value.opcode == IR_PHI ? 2U : 1U);
    }
    function->cell_count = (uint32_t)MIN(count, UINT32_MAX);
}
