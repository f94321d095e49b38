/* codegen/function.c: a function's prologue, its returns and its end (C17 6.9.1). This is the callee's side of the
 * calling convention; codegen/expr/call.c has the caller's side, and both follow one AbiPlan. */
#include "codegen/debug/debug.h"
#include "codegen/expr/call.h"
#include "codegen/global.h"
#include "codegen/stmt.h"

/* In a definition, () means no parameters (C17 6.7.6.3p14). */
static const AbiPlan *definition_plan(Codegen *gen, const Symbol *function)
{
    if (function->type->has_prototype || function->is_kernel)
        return function_plan(gen, function);
    return abi_plan(gen, type_function(gen->types, function->type->base, NULL, 0, false));
}

/* A parameter can be assigned to and have its address taken, but an IR argument is only a value. So the prologue
 * stores it in a variable like any other. */
static void receive_direct(Codegen *gen, Symbol *parameter, IrValue *value)
{
    const Type *type = parameter->type;
    if (type->kind == TYPE_POINTER)
        value = convert_pointer(gen, value, memory_type(gen, type));
    emit_store(gen, value, variable_address(gen, parameter), type);
}

/* A `byval` argument points at a copy that was made for this call, so the parameter can live there if that is
 * aligned well enough. */
static void receive_byval(Codegen *gen, const AbiSlot *slot, Symbol *parameter, IrValue *pointer)
{
    if (slot->align >= symbol_align(parameter))
        parameter->lowered = pointer;
    else
        emit_copy(gen, variable_address(gen, parameter), (Address){pointer, slot->align, false}, slot->type->size);
}

static void receive_parameter(Codegen *gen, const AbiSlot *slot, Symbol *parameter)
{
    IrBuilder *builder = &gen->builder;
    if (slot->passing == PASS_NOTHING)
        return;
    unsigned index = slot->position;
    if (parameter->type->qualifiers & QUALIFIER_RESTRICT && slot->ir_type->kind == IR_TYPE_POINTER)
        attributes_of(builder->function)->parameters[index] = IR_WITH(gen->module, NULL, NOALIAS);
    IrValue *value = ir_argument(builder, index++);
    if (builder->keeps_names && parameter->name)
        ir_named(builder, value, parameter->name->text);

    /* The struct came as several IR arguments, one for each field of the type that it was coerced to. */
    if (slot->passing == PASS_FLATTENED) {
        value = ir_insert_value(builder, ir_undef(gen->module, slot->ir_type), value, 0);
        for (unsigned i = 1; i < slot->ir_type->count; i++)
            value = ir_insert_value(builder, value, ir_argument(builder, index++), i);
    }
    if (stays_in_memory(parameter->type))
        parameter->lowered = value;
    else if (slot->passing == PASS_DIRECT)
        receive_direct(gen, parameter, value);
    else if (slot->passing == PASS_BYVAL)
        receive_byval(gen, slot, parameter, value);
    else
        parameter->lowered = spill_coerced(gen, slot, value, symbol_align(parameter)).pointer;
}

unsigned begin_body(Codegen *gen, const Function *function, const Name *owner, IrFunction *target, const AbiPlan *plan)
{
    gen->options = function_options(gen, function->symbol);
    gen->builder = ir_begin_function(gen->module, target);
    gen->builder.float_flags = float_flags_of(gen->options);
    gen->builder.loc = function->symbol->loc;
    gen->builder.origin = gen->records_origins ? function->symbol : NULL;
    ir_note_origin(&gen->builder, &target->global.value);
    ir_note_origin(&gen->builder, &target->first_block->value);
    gen->frame =
        (Frame){.function = function, .plan = plan, .owner = owner, .dispatch.name = "dispatch", .exit.name = "exit"};
    if (gen->debug)
        debug_begin_function(gen, function, target);

    /* A result that is returned in memory takes the first IR argument for its address. Hidden parameters, which the
     * source does not name, come next: a block's literal is one. */
    unsigned first_hidden = plan->result.passing == PASS_INDIRECT;
    if (symbol_has(function->symbol, ATTRIBUTE_NAKED))
        return first_hidden;
    uint32_t hidden_count = plan->count - function->parameters.count;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        Symbol *parameter = function->parameters.items[i];
        set_origin(gen, parameter);
        receive_parameter(gen, &plan->parameters[hidden_count + i], parameter);
        if (gen->debug)
            debug_declare_local(gen, parameter, variable_address(gen, parameter).pointer, i + 1);
    }
    return first_hidden;
}

/* What `ret` takes if the source gives no value. That is allowed as long as the caller uses none (C17 6.9.1p12). */
static IrValue *missing_result(Codegen *gen)
{
    IrType *type = gen->frame.plan->ir_type->element;
    if (type == gen->module->void_type)
        return NULL;
    if (gen->frame.function->returns_this)
        return ir_argument(&gen->builder, 0);
    return gen->frame.function->returns_zero ? ir_zero(gen->module, type) : ir_undef(gen->module, type);
}

static IrValue *emit_result(Codegen *gen, const Expr *value)
{
    const AbiSlot *slot = &gen->frame.plan->result;
    if (slot->passing == PASS_NOTHING || value->type->kind == TYPE_VOID) {
        emit_discarded(gen, value);
        return missing_result(gen);
    }
    if (slot->passing == PASS_INDIRECT) {
        emit_initialization(gen, value, (Address){ir_argument(&gen->builder, 0), slot->align, false});
        return NULL;
    }
    IrValue *result = emit_value(gen, value);
    if (slot->passing == PASS_COERCED)
        return coerce_value(gen, slot, result);
    return result->type == slot->ir_type ? result : convert_pointer(gen, result, slot->ir_type);
}

/* Without clean-ups this is just `ret`. With them, the value waits in a variable while they run, and all such
 * returns leave through one exit block. */
void emit_return(Codegen *gen, const Expr *value, const Cleanup *cleanups)
{
    IrValue *result = value ? emit_result(gen, value) : missing_result(gen);
    if (!is_reachable(gen))
        return;
    if (!cleanups) {
        ir_ret(&gen->builder, result);
        return;
    }
    if (result) {
        uint64_t align = ir_alignment_of(gen->module, result->type);
        if (!gen->frame.result_slot)
            gen->frame.result_slot = ir_alloca(&gen->builder, result->type, align);
        ir_store(&gen->builder, result, gen->frame.result_slot, align, 0);
    }
    emit_jump_out(gen, cleanups, NULL, &gen->frame.exit);
}

static void emit_exit(Codegen *gen)
{
    IrValue *slot = gen->frame.result_slot;
    emit_destination(gen, &gen->frame.exit);
    if (is_reachable(gen))
        ir_ret(&gen->builder,
               slot ? ir_load(&gen->builder, slot, ir_alignment_of(gen->module, slot->type->element), 0) : NULL);
}

void finish_body(Codegen *gen)
{
    const Function *function = gen->frame.function;
    set_origin(gen, function->symbol);
    emit_statement(gen, function->body);
    set_location(gen, function->end);
    if (symbol_has(function->symbol, ATTRIBUTE_NAKED))
        ir_unreachable(&gen->builder);
    emit_return(gen, NULL, NULL);
    emit_exit(gen);
    define_pending_variables(gen); /* now, since they may hold the addresses of its labels */
    finish_labels(gen);
    if (!has_errors(gen)) /* the verifier would only repeat the fault */
        ir_finish_function(&gen->builder);
    gen->frame.owner = NULL;
    gen->options = &gen->context->options.code;
    arena_rewind(&gen->scratch, (ArenaMark){0});
}

void define_function(Codegen *gen, const Function *function)
{
    Symbol *symbol = function->symbol;
    const AbiPlan *plan = definition_plan(gen, symbol);
    IrFunction *target = function_to_define(gen, symbol, plan);
    if (!target)
        return;
    if (symbol->is_kernel)
        add_kernel_metadata(gen, function, target);
    begin_body(gen, function, symbol->name, target, plan);
    finish_body(gen);
    if (symbol->linkage == LINKAGE_NONE)
        set_properties(gen, symbol, &target->global);
    lowered_global(gen, symbol)->is_unfit_to_inline = gen->frame.is_unfit_to_inline;
}

void define_wrapper(Codegen *gen, IrFunction *wrapper, IrFunction *callee)
{
    IrBuilder builder = ir_begin_function(gen->module, wrapper);
    size_t count = callee->global.value_type->count;
    IrValue **arguments = ARENA_ARRAY(&gen->scratch, IrValue *, count);
    IrAttributes *attributes = ir_attributes_new(gen->module, count);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = ir_argument(&builder, i);
        attributes->parameters[i] = ir_parameter_attributes(callee->attributes, i);
    }
    ir_call(&builder, &callee->global.value, callee->convention, attributes, arguments, count);
    ir_ret(&builder, NULL);
    ir_finish_function(&builder);
}
