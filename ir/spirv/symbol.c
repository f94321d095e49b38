/* ir/spirv/symbol.c: the module's variables, and its functions as seen from outside (SPIR-V, "Linkage"). */
#include "ir/spirv/writer.h"

enum { MOST_NESTED_VARIABLES = 1024 };

/* A function that every user defines for itself needs no name outside the module. */
static void describe_symbol(SpirvWriter *writer, const IrGlobal *global, Id id)
{
    spirv_name(writer, id, global->name);
    IrLinkage linkage = global->linkage;
    bool is_own_copy = global->value.kind == IR_FUNCTION &&
                       (linkage == IR_LINKAGE_LINKONCE_ODR || linkage == IR_LINKAGE_AVAILABLE_EXTERNALLY);
    if (ir_is_declaration(global))
        spirv_link(writer, id, global->name ? global->name->text : "", SpvLinkageTypeImport);
    else if (global->name && !ir_has_local_linkage(global) && !is_own_copy)
        spirv_link(writer, id, global->name->text, SpvLinkageTypeExport);
}

static Id declare_variable(SpirvWriter *writer, const IrVariable *variable)
{
    const IrGlobal *global = &variable->global;
    SpvStorageClass storage = spirv_storage_class(writer, global->value.type);
    if (storage == SpvStorageClassFunction || storage == SpvStorageClassGeneric)
        return spirv_refuse(writer, "a variable outside a function that is not global, constant or local");
    const IrValue *initializer = variable->initializer;
    bool is_initialized = initializer && initializer->kind != IR_UNDEF && initializer->kind != IR_POISON;
    Id type = spirv_type(writer, global->value.type);
    Id initial = is_initialized ? spirv_constant(writer, initializer) : 0, id = spirv_new_id(writer);
    spirv_emit(&writer->sections[SECTION_DECLARATIONS], SpvOpVariable, (uint32_t[]){type, id, storage, initial},
               is_initialized ? 4 : 3);
    describe_symbol(writer, global, id);
    if (variable->is_constant)
        DECORATE(writer, id, Constant);
    if (global->alignment)
        DECORATE(writer, id, Alignment, (uint32_t)global->alignment);
    VEC_PUSH(writer->arena, writer->variables, id);
    return id;
}

/* An initialiser may name only variables that come before it. */
Id spirv_variable(SpirvWriter *writer, const IrVariable *variable)
{
    SpirvSymbol *symbol = &writer->symbols[variable->global.index];
    if (symbol->id)
        return symbol->id;
    if (symbol->is_being_declared)
        return spirv_refuse(writer, "an initialiser that depends on its own variable's address");
    if (writer->variable_depth == MOST_NESTED_VARIABLES)
        return SPIRV_ERROR(writer, spirv_limit, .count = MOST_NESTED_VARIABLES,
                           .text = "variables that are each initialised with the address of the next");
    Loc user = writer->loc;
    writer->loc = variable->global.loc ? variable->global.loc : user;
    symbol->is_being_declared = true;
    writer->variable_depth++;
    symbol->id = declare_variable(writer, variable);
    writer->variable_depth--;
    writer->loc = user;
    return symbol->id;
}

static void describe_parameter(SpirvWriter *writer, Id id, const IrAttributeSet *attributes)
{
    for (uint32_t i = 0; attributes && i < attributes->count; i++) {
        const IrAttribute *attribute = &attributes->items[i];
        switch (attribute->kind) {
        case IR_ATTRIBUTE_ZEROEXT: DECORATE(writer, id, FuncParamAttr, SpvFunctionParameterAttributeZext); break;
        case IR_ATTRIBUTE_SIGNEXT: DECORATE(writer, id, FuncParamAttr, SpvFunctionParameterAttributeSext); break;
        case IR_ATTRIBUTE_BYVAL: DECORATE(writer, id, FuncParamAttr, SpvFunctionParameterAttributeByVal); break;
        case IR_ATTRIBUTE_SRET: DECORATE(writer, id, FuncParamAttr, SpvFunctionParameterAttributeSret); break;
        case IR_ATTRIBUTE_NOALIAS: DECORATE(writer, id, FuncParamAttr, SpvFunctionParameterAttributeNoAlias); break;
        case IR_ATTRIBUTE_ALIGN: DECORATE(writer, id, Alignment, (uint32_t)attribute->number); break;
        default: break;
        }
    }
}

static SpvFunctionControlMask function_control(const IrFunction *function)
{
    const IrAttributeSet *attributes = ir_function_attributes(function->attributes);
    return ir_find_attribute(attributes, IR_ATTRIBUTE_ALWAYSINLINE) ? SpvFunctionControlInlineMask
           : ir_find_attribute(attributes, IR_ATTRIBUTE_NOINLINE)   ? SpvFunctionControlDontInlineMask
                                                                    : SpvFunctionControlMaskNone;
}

Id spirv_begin_function(SpirvWriter *writer, SpirvSection section, const IrFunction *function, Id id)
{
    IrType *type = function->global.value_type;
    Buffer *out = &writer->sections[section];
    Id type_id = spirv_type(writer, type);
    spirv_emit(out, SpvOpFunction,
               SPIRV_WORDS(spirv_type(writer, type->element), id, function_control(function), type_id));
    if (function->attributes && ir_is_integer(type->element))
        describe_parameter(writer, id, function->attributes->result);
    Id first = writer->next_id;
    writer->next_id += (uint32_t)type->count;
    for (uint32_t i = 0; i < type->count; i++) {
        spirv_emit(out, SpvOpFunctionParameter, SPIRV_WORDS(spirv_type(writer, type->members[i]), first + i));
        describe_parameter(writer, first + i, ir_parameter_attributes(function->attributes, i));
    }
    return first;
}

Id spirv_function(SpirvWriter *writer, const IrFunction *function)
{
    SpirvSymbol *symbol = &writer->symbols[function->global.index];
    if (symbol->id)
        return symbol->id;
    symbol->id = spirv_new_id(writer);
    describe_symbol(writer, &function->global, symbol->id);
    if (!function->first_block) {
        spirv_begin_function(writer, SECTION_IMPORTS, function, symbol->id);
        spirv_begin(&writer->sections[SECTION_IMPORTS], SpvOpFunctionEnd, 0);
    }
    return symbol->id;
}

/* A declaration is written only when something uses it. */
void spirv_write_symbol(SpirvWriter *writer, IrGlobal *global)
{
    writer->loc = global->loc;
    if (ir_is_declaration(global))
        return;
    if (global->value.kind == IR_FUNCTION) {
        IrFunction *function = (IrFunction *)global;
        spirv_write_function(writer, function);
        if (function->convention == IR_CONVENTION_SPIR_KERNEL)
            spirv_write_entry_point(writer, function);
    } else if (global->linkage != IR_LINKAGE_APPENDING) {
        spirv_constant(writer, &global->value);
    } else if (!global->section) { /* the lists in the section "llvm.metadata" speak only to LLVM */
        spirv_refuse(writer, "functions that run when a program starts or ends");
    }
}

/* A function on the path of calls that is being followed. */
typedef struct Visit {
    uint32_t function, next_call;
} Visit;

/* The environment forbids a cycle of calls that a kernel can reach. */
void spirv_check_recursion(SpirvWriter *writer)
{
    enum { UNSEEN, ON_PATH, DONE };
    uint8_t *states = ARENA_ARRAY(writer->arena, uint8_t, writer->module->globals.count);
    VEC(Visit) path = {0};
    VEC_FOR_EACH (entry_point, writer->entry_points) {
        VEC_PUSH(writer->arena, path, (Visit){entry_point->kernel->global.index, 0});
        while (path.count) {
            Visit *visit = &VEC_LAST(path);
            const SpirvSymbol *caller = &writer->symbols[visit->function];
            if (states[visit->function] == DONE || visit->next_call == caller->calls.count) {
                states[VEC_POP(path).function] = DONE;
                continue;
            }
            states[visit->function] = ON_PATH;
            const SpirvCall *call = &caller->calls.items[visit->next_call++];
            const IrGlobal *callee = &call->callee->global;
            writer->loc = call->loc ? call->loc : callee->loc;
            if (states[callee->index] == ON_PATH)
                spirv_refuse(writer, "recursion");
            else
                VEC_PUSH(writer->arena, path, (Visit){callee->index, 0});
        }
    }
}
