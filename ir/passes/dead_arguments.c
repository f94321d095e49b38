/* ir/passes/dead_arguments.c: takes from a function the parameters that it does not use, and from its calls the
 * arguments.
 *
 *     define internal @first(%a, %b) { ret %a }      ->      define internal @first(%a) { ret %a }
 *     %r = call @first(%x, %y)                               %r = call @first(%x)
 *
 * That needs every call in sight, so the function must be internal, and its address not taken. */
#include "ir/passes/analysis/effects.h"
#include "ir/passes/hints.h"

typedef struct Trimmer {
    IrOptimizer *optimizer;
    bool *is_fixed; /* by a global's index: it has a call that cannot change */
    bool **is_used; /* likewise: for each of the parameters that it had; NULL if it keeps them all */
} Trimmer;

static void find_fixed_functions(Trimmer *trimmer)
{
    VEC_FOR_EACH (caller, trimmer->optimizer->order) {
        const IrFunctionFacts *facts = ir_facts(trimmer->optimizer, *caller);
        if (facts->is_left_alone || (*caller)->personality)
            VEC_FOR_EACH (callee, facts->callees)
                trimmer->is_fixed[(*callee)->global.index] = true;
    }
}

static bool can_trim(const Trimmer *trimmer, const IrFunction *function)
{
    const IrFunctionFacts *facts = ir_facts(trimmer->optimizer, function);
    return ir_has_local_linkage(&function->global) && !facts->is_address_taken && !facts->is_left_alone &&
           !trimmer->is_fixed[function->global.index] && !function->global.value_type->is_variadic &&
           function->convention != IR_CONVENTION_SPIR_KERNEL && !ir_has_attribute(function, IR_ATTRIBUTE_ALLOCSIZE);
}

/* NULL if all are used. */
static bool *find_used_parameters(Arena *arena, IrFunction *function)
{
    uint64_t count = function->global.value_type->count;
    bool *is_used = ARENA_ARRAY(arena, bool, count);
    IR_FOR_EACH_BLOCK (block, function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (instruction->operands[i]->kind == IR_ARGUMENT)
                    is_used[(IrArgument *)instruction->operands[i] - function->arguments] = true;
    return memchr(is_used, false, count) ? is_used : NULL;
}

static const IrAttributes *trim_attributes(IrModule *module, const IrAttributes *old, const bool *is_used,
                                           uint64_t count)
{
    IrAttributes *trimmed = ir_attributes_new(module, count);
    *trimmed = (IrAttributes){ir_function_attributes(old), ir_result_attributes(old), 0};
    for (uint64_t i = 0; i < count; i++)
        if (is_used[i])
            trimmed->parameters[trimmed->parameter_count++] = ir_parameter_attributes(old, i);
    return trimmed;
}

static void use_new_parameters(IrModule *module, IrFunction *function, const IrArgument *old, IrValue *const *renewed)
{
    IR_FOR_EACH_BLOCK (block, function) {
        IR_FOR_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < instruction->operand_count; i++) {
                IrValue **operand = &instruction->operands[i], *wrapped = ir_wrapped_value(*operand);
                if ((*operand)->kind == IR_ARGUMENT)
                    *operand = renewed[(IrArgument *)*operand - old];
                else if (wrapped && wrapped->kind == IR_ARGUMENT)
                    *operand = ir_metadata_value(module, renewed[(IrArgument *)wrapped - old]);
            }
        }
    }
}

static void trim_function(IrOptimizer *optimizer, IrFunction *function, const bool *is_used)
{
    IrModule *module = optimizer->module;
    const IrType *type = function->global.value_type;
    const IrArgument *old = function->arguments;
    VEC(IrType *) kept = {0};
    for (uint64_t i = 0; i < type->count; i++)
        if (is_used[i])
            VEC_PUSH(&optimizer->arena, kept, type->members[i]);
    function->attributes = trim_attributes(module, function->attributes, is_used, type->count);
    function->global.value_type = ir_function_type(module, type->element, kept.items, kept.count, false);
    function->global.value.type =
        ir_pointer_to(module, function->global.value_type, function->global.value.type->address_space);
    ir_make_arguments(module, function);
    IrValue **renewed = ARENA_ARRAY(&optimizer->arena, IrValue *, type->count);
    for (uint64_t i = 0, next = 0; i < type->count; i++) {
        renewed[i] = is_used[i] ? &function->arguments[next].value : ir_undef(module, type->members[i]);
        if (is_used[i])
            function->arguments[next++].name = old[i].name;
    }
    use_new_parameters(module, function, old, renewed);
}

/* What a call has besides its operands lies right after them, and so moves up. */
static void trim_call(IrModule *module, IrInstruction *call, const IrFunction *callee, const bool *is_used)
{
    IrCall details = *ir_call_of(call);
    uint32_t count = 1;
    for (uint32_t i = 1; i < call->operand_count; i++)
        if (i > details.argument_count || is_used[i - 1])
            call->operands[count++] = call->operands[i];
    call->operand_count = count;
    details.attributes = trim_attributes(module, details.attributes, is_used, details.argument_count);
    details.function_type = callee->global.value_type;
    details.argument_count = (uint32_t)details.function_type->count;
    *ir_call_of(call) = details;
}

static void trim_calls_in(const Trimmer *trimmer, IrFunction *caller)
{
    bool has_changed = false;
    IR_FOR_EACH_BLOCK (block, caller) {
        IR_FOR_EACH_INSTRUCTION (call, block) {
            const IrFunction *callee =
                ir_is_call(call) && call->operands[0]->kind == IR_FUNCTION ? (IrFunction *)call->operands[0] : NULL;
            if (callee && trimmer->is_used[callee->global.index]) {
                trim_call(trimmer->optimizer->module, call, callee, trimmer->is_used[callee->global.index]);
                has_changed = true;
            }
        }
    }
    if (!has_changed)
        return;
    IrEditor editor;
    ir_begin_editing(&editor, trimmer->optimizer, caller);
    ir_remove_dead_code(&editor);
    ir_settle(&editor);
}

bool ir_remove_dead_arguments(IrOptimizer *optimizer)
{
    size_t count = optimizer->module->globals.count;
    Trimmer trimmer = {optimizer, ARENA_ARRAY(&optimizer->arena, bool, count),
                       ARENA_ARRAY(&optimizer->arena, bool *, count)};
    find_fixed_functions(&trimmer);
    bool has_changed = false;
    VEC_FOR_EACH (function, optimizer->order) {
        bool *is_used = can_trim(&trimmer, *function) ? find_used_parameters(&optimizer->arena, *function) : NULL;
        if (is_used)
            trim_function(optimizer, *function, is_used);
        trimmer.is_used[(*function)->global.index] = is_used;
        has_changed |= is_used != NULL;
    }
    if (has_changed)
        VEC_FOR_EACH (function, optimizer->order)
            trim_calls_in(&trimmer, *function);
    return has_changed;
}
