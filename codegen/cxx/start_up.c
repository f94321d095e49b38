/* codegen/cxx/start_up.c: what is left to do for global objects before main (C++17 [basic.start.static]p3,
 * [basic.start.dynamic]). When optimising, the evaluator turns as many as it can into initial values. LLVM promises no
 * order among constructors of one priority, so the rest are then called by one function. */
#include "codegen/cxx/cxx.h"
#include "codegen/expr/call.h"
#include "codegen/global.h"
#include "ir/passes/constructors/evaluate.h"
#include "sema/cxx/entity.h"
#include "support/text.h"

enum { FUNCTION_FIELD = 1, ENTRY_FIELD_COUNT = 3 };

static IrValue *entry_for(Codegen *gen, const IrValue *model, IrFunction *function)
{
    IrValue *fields[ENTRY_FIELD_COUNT];
    for (uint32_t i = 0; i < ENTRY_FIELD_COUNT; i++)
        fields[i] = i == FUNCTION_FIELD ? &function->global.value : ir_element(gen->module, model, i);
    return ir_struct(gen->module, fields, ENTRY_FIELD_COUNT, false);
}

static IrBuilder begin_caller(Codegen *gen)
{
    const Type *procedure = type_function(gen->types, type_basic(gen->types, TYPE_VOID), NULL, 0, false);
    IrFunction *caller = new_function(gen, ir_name(gen->module, "_GLOBAL__sub_I"), abi_plan(gen, procedure));
    caller->global.linkage = IR_LINKAGE_INTERNAL;
    attributes_of(caller)->function = definition_attributes(gen);
    return ir_begin_function(gen->module, caller);
}

void finish_start_up(Codegen *gen)
{
    IrModule *module = gen->module;
    if (gen->options->optimization_level > 0)
        ir_evaluate_constructors(module, NULL);
    IrVariable *list = (IrVariable *)ir_find_global(module, ir_name(module, "llvm.global_ctors"));
    if (!list)
        return;
    IrBuilder caller = {0};
    VEC(IrValue *) entries = {0};
    for (uint32_t i = 0; i < list->initializer->type->count; i++) {
        IrValue *entry = ir_element(module, list->initializer, i);
        IrValue *function = ir_element(module, entry, FUNCTION_FIELD);
        if (function->kind != IR_FUNCTION ||
            !text_starts_with(((IrGlobal *)function)->name->text, GLOBAL_INITIALIZER_NAME)) {
            VEC_PUSH(&gen->scratch, entries, entry);
            continue;
        }
        if (!caller.function) {
            caller = begin_caller(gen);
            VEC_PUSH(&gen->scratch, entries, entry_for(gen, entry, caller.function));
        }
        ir_call(&caller, function, IR_CONVENTION_C, NULL, NULL, 0);
    }
    if (!caller.function)
        return;
    ir_ret(&caller, NULL);
    ir_finish_function(&caller);
    IrType *type = ir_array_type(module, list->global.value_type->element, entries.count);
    ir_initialize(module, list, ir_aggregate(module, type, entries.items));
}
