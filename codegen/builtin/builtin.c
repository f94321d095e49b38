/* codegen/builtin/builtin.c: calls of builtins, each lowered as its row in builtins.def says. Most are calls of a
 * declared function, by the same plan as any other; the declaration also carries the row's SPIR-V lowering. */
#include "codegen/builtin/builtin.h"

#include "codegen/builtin/lowering.h"
#include "codegen/debug/debug.h"
#include "codegen/global.h"
#include "ir/verify/rules.h"
#include "support/text.h"

/* What the calls of one overload share. */
typedef struct Declared {
    const Type *signature; /* with a pointer for a reference */
    IrGlobal *function;
} Declared;

bool needs_lowering(const Codegen *gen, const IrGlobal *declaration)
{
    return gen->is_opencl && !gen->target->is_cpu && declaration->value.kind == IR_FUNCTION &&
           !ir_lowering_text((const IrFunction *)declaration);
}

void set_lowering(Codegen *gen, const BuiltinCall *builtin, IrGlobal *declaration)
{
    if (needs_lowering(gen, declaration))
        ir_set_lowering(gen->module, (IrFunction *)declaration, builtin_lowering(gen->arena, builtin));
}

/* `convergent` forbids an optimiser to change which work-items make a call together. Only a builtin that has
 * effects, or spans a group, needs it. */
static const IrAttributeSet *builtin_attributes(Codegen *gen, const BuiltinRow *row, const AbiPlan *plan)
{
    IrAttribute items[4] = {{.kind = IR_ATTRIBUTE_NOUNWIND}};
    /* A thread can be cancelled in a function of the C library, such as printf. */
    bool may_unwind = gen->options->exceptions && !row->is_const && !row->is_pure;
    size_t count = may_unwind ? 0 : 1;
    uint32_t purity = purity_in_ir(row->is_const ? ATTRIBUTE_CONST : row->is_pure ? ATTRIBUTE_PURE : 0, plan, false);
    if (purity) {
        items[count++].kind = purity == ATTRIBUTE_CONST ? IR_ATTRIBUTE_READNONE : IR_ATTRIBUTE_READONLY;
        items[count++].kind = IR_ATTRIBUTE_WILLRETURN;
    } else if (row->never_returns) {
        items[count++].kind = IR_ATTRIBUTE_NORETURN;
    }
    if (gen->is_opencl && (row->group || !(row->is_const || row->is_pure)))
        items[count++].kind = IR_ATTRIBUTE_CONVERGENT;
    return ir_attribute_set(gen->module, items, count);
}

static Declared *declare_builtin(Codegen *gen, const BuiltinCall *builtin)
{
    Declared *declared = ARENA_NEW(gen->arena, Declared);
    const Type *signature = builtin->signature;
    if (signature->base->kind == TYPE_REFERENCE)
        signature = type_function(gen->types, type_pointer(gen->types, signature->base->base), signature->parameters,
                                  signature->parameter_count, signature->is_variadic);
    declared->signature = signature;

    builtin_write_symbol(&gen->text, gen->context, builtin);
    const Name *name = take_name(gen);
    *map_slot(gen->arena, &gen->builtin_calls, map_key(name)) = (void *)builtin;
    declared->function = ir_find_global(gen->module, name);
    if (!declared->function) {
        const AbiPlan *plan = abi_plan(gen, signature);
        IrFunction *function = new_function(gen, name, plan);
        attributes_of(function)->function = builtin_attributes(gen, builtin->row, plan);
        declared->function = &function->global;
    }
    set_lowering(gen, builtin, declared->function);
    return declared;
}

/* Whether the builtin is the function, or its checked form: __builtin_strcpy or __builtin___strcpy_chk for strcpy. */
static bool stands_for(const Name *builtin, const Name *function)
{
    const char *name = builtin->text;
    text_skip(&name, "__builtin_");
    return text_is(name, function->text) ||
           (text_skip(&name, "__") && text_skip(&name, function->text) && text_is(name, "_chk"));
}

static IrValue *emit_function_builtin(Codegen *gen, const Expr *call, IrValue *result)
{
    const BuiltinCall *builtin = call->call.builtin;
    Declared **slot = (Declared **)map_slot(gen->arena, &gen->declared_builtins, map_key(builtin));
    if (!*slot)
        *slot = declare_builtin(gen, builtin);
    const Declared *declared = *slot;
    /* In glibc's inline strcpy, LLVM would turn __builtin___strcpy_chk into a call of that same strcpy. */
    if (builtin->row->llvm == TO_LIBRARY && stands_for(builtin->name, gen->frame.owner))
        gen->frame.is_unfit_to_inline = true;

    IrValue **arguments = emit_arguments(gen, &call->call.arguments);
    const AbiPlan *plan = abi_call_plan(gen, declared->signature, &call->call.arguments);
    set_location(gen, call->loc);
    return emit_planned_call(gen, plan, &declared->function->value, arguments, result);
}

static IrValue *emit_intrinsic_builtin(Codegen *gen, const Expr *call)
{
    const BuiltinCall *builtin = call->call.builtin;
    IrValue **arguments = emit_arguments(gen, &call->call.arguments);
    set_location(gen, call->loc);
    const char *name = builtin->row->llvm_name;
    const Type *type = referee_of(call) ? referee_of(call) : call->type;
    IrValue *result =
        ir_call_intrinsic(&gen->builder, name, builtin->gentype ? value_type(gen, builtin->gentype) : NULL,
                          value_type(gen, type), arguments, call->call.arguments.count);
    /* A row from --builtins may name any intrinsic, and only a call shows its types. */
    const char *fault = ir_call_fault(gen->module, gen->builder.function, (const IrInstruction *)result);
    if (fault)
        CODEGEN_REPORT(gen, call->loc, row_misfits_intrinsic, .name = builtin->name, .text = name, .other_text = fault);
    /* An intrinsic gives a value, whatever its row says. */
    return referee_of(call) ? emit_spill(gen, result, type).pointer : result;
}

IrValue *emit_builtin(Codegen *gen, const Expr *call, IrValue *result)
{
    const BuiltinRow *row = call->call.builtin->row;
    IrValue *value;
    if (row->llvm == TO_RUNTIME)
        value = emit_runtime_builtin(gen, call);
    else if (row->llvm == TO_INTRINSIC)
        value = emit_intrinsic_builtin(gen, call);
    else if (row->operation && row->llvm != TO_LIBRARY)
        value = emit_operation(gen, call);
    else
        value = emit_function_builtin(gen, call, result);
    if (row->never_returns)
        ir_unreachable(&gen->builder);
    /* A reference is an address. C++ wants it as that, and C wants the value that is there. */
    if (referee_of(call) && !gen->context->options.language.is_cplusplus)
        return emit_load(gen, address_of(value, referee_of(call)), call->type);
    return value;
}
