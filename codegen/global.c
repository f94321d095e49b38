/* codegen/global.c: declares a symbol at its first use, and defines it later. Its type may change in between
 * (`extern int a[]`, `int f()`, a union's initialiser), so each use casts the address to what it expects. */
#include "codegen/global.h"

#include "codegen/debug/debug.h"
#include "codegen/expr/expr.h"
#include "sema/type/mangle.h"

LoweredGlobal *lowered_global(Codegen *gen, Symbol *symbol)
{
    if (!symbol->lowered)
        symbol->lowered = ARENA_NEW(gen->arena, LoweredGlobal);
    return symbol->lowered;
}

/* A static variable in a function is named after both, as in "kernel.tile". */
static const Name *linker_name(Codegen *gen, const Symbol *symbol)
{
    const Attributes *attributes = symbol->attributes;
    if (symbol_has(symbol, ATTRIBUTE_WEAKREF) && attributes->alias)
        return ir_name(gen->module, attributes->alias);
    if (attributes->assembler_name)
        return ir_name(gen->module, attributes->assembler_name);
    if (!symbol->name)
        return ir_name(gen->module, ".compoundliteral");
    if (symbol->kind == SYMBOL_FUNCTION && symbol_has(symbol, ATTRIBUTE_OVERLOADABLE)) {
        mangle_function(&gen->text, gen->target, symbol->name, symbol->type);
        return take_name(gen);
    }
    if (symbol->linkage != LINKAGE_NONE || !gen->frame.owner)
        return symbol->name;
    buffer_string(&gen->text, gen->frame.owner->text);
    buffer_char(&gen->text, '.');
    buffer_string(&gen->text, symbol->name->text);
    return take_name(gen);
}

const AbiPlan *function_plan(Codegen *gen, const Symbol *function)
{
    return function->is_kernel ? abi_kernel_plan(gen, function->type) : abi_plan(gen, function->type);
}

static void apply_plan(Codegen *gen, IrFunction *function, const AbiPlan *plan)
{
    size_t count = plan->ir_type->count;
    IrAttributes *attributes = ir_attributes_new(gen->module, count);
    attributes->function = declaration_attributes(gen);
    attributes->result = ir_result_attributes(plan->attributes);
    for (size_t i = 0; i < count; i++)
        attributes->parameters[i] = ir_parameter_attributes(plan->attributes, i);
    function->attributes = attributes;
    function->convention = plan->convention;
}

IrFunction *new_function(Codegen *gen, const Name *name, const AbiPlan *plan)
{
    IrFunction *function = ir_function_new(gen->module, name, plan->ir_type);
    apply_plan(gen, function, plan);
    return function;
}

/* Several symbols can be one to the linker, through asm labels, or as a builtin and the function behind it. */
static IrGlobal *declare_symbol(Codegen *gen, const Symbol *symbol)
{
    const Name *name = linker_name(gen, symbol);
    IrGlobal *global = symbol->linkage == LINKAGE_NONE ? NULL : ir_find_global(gen->module, name);
    if (global)
        return global;
    const Type *type = symbol->type;
    if (symbol->kind == SYMBOL_FUNCTION)
        global = &new_function(gen, name, function_plan(gen, symbol))->global;
    else
        global = &ir_variable_new(gen->module, name, memory_type(gen, type), lower_space(type->space))->global;
    global->loc = symbol->loc;
    return global;
}

/* An inline definition gives no symbol of its own (C17 6.7.4p7). In C its body is of use only if it can be inlined. */
static bool is_worth_defining(const Codegen *gen, const Symbol *function)
{
    return !function->is_inline_definition || gen->is_opencl || gen->options->optimization_level ||
           symbol_has(function, ATTRIBUTE_ALWAYS_INLINE);
}

/* A variable with linkage waits for the end of the unit, since a later declaration may yet give it an initialiser. */
void want_definition(Codegen *gen, Symbol *symbol)
{
    LoweredGlobal *lowered = lowered_global(gen, symbol);
    if (lowered->is_wanted)
        return;
    if (symbol->kind == SYMBOL_FUNCTION) {
        lowered->is_wanted = lowered->kept && is_worth_defining(gen, symbol);
        if (lowered->is_wanted)
            VEC_PUSH(gen->arena, gen->pending_functions, symbol);
    } else if (symbol->linkage == LINKAGE_NONE || (gen->is_unit_finished && symbol->is_defined)) {
        lowered->is_wanted = !symbol->attributes->alias;
        if (lowered->is_wanted)
            VEC_PUSH(gen->arena, gen->pending_variables, symbol);
    }
}

IrValue *global_address(Codegen *gen, Symbol *symbol)
{
    LoweredGlobal *lowered = lowered_global(gen, symbol);
    if (!lowered->global) {
        lowered->global = declare_symbol(gen, symbol);
        want_definition(gen, symbol);
    }
    return &ir_current_global(lowered->global)->value;
}

IrGlobal *global_to_define(Codegen *gen, Symbol *symbol, IrValueKind kind, IrType *type)
{
    IrGlobal *global = (IrGlobal *)global_address(gen, symbol);
    if (!ir_is_declaration(global)) {
        CODEGEN_REPORT(gen, symbol->loc, linker_name_defined_twice, .name = global->name);
        return NULL;
    }
    if (global->value.kind != kind || global->value_type != type)
        global = ir_retype_global(gen->module, global, kind, type);
    global->loc = symbol->loc;
    return global;
}

IrFunction *function_to_define(Codegen *gen, Symbol *symbol, const AbiPlan *plan)
{
    IrFunction *function = (IrFunction *)global_to_define(gen, symbol, IR_FUNCTION, plan->ir_type);
    if (function)
        apply_plan(gen, function, plan);
    return function;
}

void drop_body(Codegen *gen, LoweredGlobal *function)
{
    IrFunction *declared = (IrFunction *)ir_current_global(function->global);
    declared->first_block = declared->last_block = NULL;
    declared->global.attachments = NULL;
    while (function->label_tables.count) { /* only the body could read them */
        IrVariable *table = VEC_POP(function->label_tables);
        table->initializer = ir_zero(gen->module, table->global.value_type);
    }
}

/* A static object with no initialiser starts as zero (C17 6.7.9p10). OpenCL's local memory has no first value: each
 * work-group gets its own, uninitialised. */
static IrValue *initial_value(Codegen *gen, const Symbol *variable)
{
    if (variable->initializer)
        return lower_constant(gen, variable->initializer);
    IrType *type = memory_type(gen, variable->type);
    return variable->type->space == SPACE_LOCAL ? ir_undef(gen->module, type) : ir_zero(gen->module, type);
}

static void define_variable(Codegen *gen, Symbol *symbol)
{
    uint32_t earlier_labels = gen->frame.label_address_count;
    IrValue *value = initial_value(gen, symbol);
    IrVariable *variable = (IrVariable *)global_to_define(gen, symbol, IR_VARIABLE, value->type);
    if (!variable)
        return;
    variable->initializer = value;
    if (gen->frame.label_address_count != earlier_labels)
        VEC_PUSH(gen->arena, lowered_global(gen, gen->frame.function->symbol)->label_tables, variable);
    if (symbol->linkage == LINKAGE_NONE)
        set_properties(gen, symbol, &variable->global);
    if (gen->debug)
        debug_declare_global(gen, symbol, &variable->global);
}

void define_pending_variables(Codegen *gen)
{
    while (gen->pending_variables.count)
        define_variable(gen, VEC_POP(gen->pending_variables));
}

IrVariable *private_constant(Codegen *gen, const Name *name, IrValue *value, uint32_t align)
{
    IrVariable *variable = ir_variable_new(gen->module, name, value->type, gen->is_opencl ? IR_CONSTANT : IR_PRIVATE);
    variable->initializer = value;
    variable->is_constant = true;
    variable->global.linkage = IR_LINKAGE_PRIVATE;
    variable->global.unnamed_address = IR_UNNAMED_ADDR;
    variable->global.alignment = align;
    return variable;
}
