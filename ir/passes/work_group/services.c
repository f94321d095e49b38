/* ir/passes/work_group/services.c: calls from a kernel into the runtime. They go through a table that the runtime hands
 * to the loaded program, so the runtime exports no symbol to its host. */
#include "ir/passes/work_group/internal.h"

static IrFunction *find_declaration(IrModule *module, const char *name)
{
    IrGlobal *global = ir_find_global(module, ir_name(module, name));
    return global && global->value.kind == IR_FUNCTION && ir_is_declaration(global) ? (IrFunction *)global : NULL;
}

IrValue *call_service(IrBuilder *builder, const char *name, IrValue *const *arguments, size_t count)
{
    IrModule *module = builder->module;
    IrType *type = ir_type_of_call(module, module->i32, arguments, count);
    IrFunction *service = find_declaration(module, name);
    if (!service)
        service = ir_function_new(module, ir_name(module, name), type);
    IrValue *callee = ir_pointer_cast(builder, &service->global.value, ir_pointer_type(module, type, IR_PRIVATE));
    return ir_call(builder, callee, IR_CONVENTION_C, NULL, arguments, count);
}

/* However the ABI has disguised an argument, it has the same bytes. */
static void describe_printed(IrBuilder *builder, size_t index, IrValue *pair)
{
    IrModule *module = builder->module;
    IrValue *address = ir_argument(builder, index);
    if (!ir_find_attribute(ir_parameter_attributes(builder->function->attributes, index), IR_ATTRIBUTE_BYVAL)) {
        address = ir_alloca(builder, address->type, 0);
        ir_store(builder, ir_argument(builder, index), address, 0, 0);
    }
    IrValue *address_field = ir_field_address(builder, pair, 0);
    ir_store(builder, ir_pointer_cast(builder, address, address_field->type->element), address_field, 0, 0);
    ir_store(builder, size_constant(module, ir_size_of(module, address->type->element)),
             ir_field_address(builder, pair, 1), 0, 0);
}

/* A call's "packer" takes exactly its arguments, and hands them to __printf as an array of addresses and sizes. */
static IrFunction *define_packer(IrModule *module, const IrFunction *caller, const IrInstruction *call)
{
    uint32_t count = ir_call_of(call)->argument_count;
    IrFunction *packer = ir_function_new(module, ir_name(module, "printf.packed"),
                                         ir_type_of_call(module, module->i32, call->operands + 1, count));
    IrAttributes *attributes = ir_attributes_new(module, count);
    attributes->function = ir_function_attributes(caller->attributes);
    for (uint32_t i = 0; i < count; i++)
        attributes->parameters[i] = ir_parameter_attributes(ir_call_of(call)->attributes, i);
    packer->attributes = attributes;

    IrBuilder builder = ir_begin_function(module, packer);
    IrType *fields[] = {ir_pointer_type(module, module->i8, IR_PRIVATE), ir_size_type(module, IR_PRIVATE)};
    IrType *pair = ir_struct_type(module, fields, COUNT_OF(fields), false);
    IrValue *pairs = ir_alloca(&builder, ir_array_type(module, pair, count), 0);
    for (uint32_t i = 1; i < count; i++)
        describe_printed(&builder, i, ir_field_address(&builder, pairs, i - 1));
    IrValue *arguments[] = {ir_argument(&builder, 0), size_constant(module, count - 1),
                            ir_field_address(&builder, pairs, 0)};
    ir_ret(&builder, call_service(&builder, "__printf", arguments, COUNT_OF(arguments)));
    return packer;
}

void pack_printf_arguments(IrModule *module)
{
    const IrFunction *print = find_declaration(module, "printf");
    for (uint32_t i = 0, count = module->globals.count; print && i < count; i++) {
        IrFunction *caller = as_definition(module->globals.items[i]);
        for (IrBlock *block = caller ? caller->first_block : NULL; block; block = block->next) {
            IR_FOR_EACH_INSTRUCTION (call, block) {
                if (!ir_is_call(call) || ir_real_callee(call->operands[0]) != print ||
                    call->value.type != module->i32 || ir_call_of(call)->argument_count == 0)
                    continue;
                IrFunction *packer = define_packer(module, caller, call);
                call->operands[0] = &packer->global.value;
                ir_call_of(call)->function_type = packer->global.value_type;
            }
        }
    }
}

static void define_service(IrModule *module, IrVariable *program, IrFunction *service, size_t index)
{
    IrType *type = service->global.value_type;
    IrBuilder builder = ir_begin_function(module, service);
    IrValue *table = ir_load(&builder, services_field_address(&builder, program), 0, 0);
    table = ir_pointer_cast(&builder, table, ir_pointer_type(module, service->global.value.type, IR_PRIVATE));
    IrValue *offset = size_constant(module, index);
    IrValue *callee = ir_load(&builder, ir_gep(&builder, IR_INBOUNDS, table, &offset, 1), 0, 0);
    IrValue **arguments = ARENA_ARRAY(module->arena, IrValue *, type->count);
    for (size_t i = 0; i < type->count; i++)
        arguments[i] = ir_argument(&builder, i);
    IrValue *result = ir_call(&builder, callee, IR_CONVENTION_C, service->attributes, arguments, type->count);
    ir_ret(&builder, type->element == module->void_type ? NULL : result);
}

void define_services(IrModule *module, IrVariable *program, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        IrFunction *service = find_declaration(module, names[i]);
        if (service)
            define_service(module, program, service, i);
    }
}
