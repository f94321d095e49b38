/* ir/passes/work_group/description.c: what a runtime must know of each kernel, read from its metadata (SPIR 1.2,
 * "Kernel Arg Info") and written as constants, in the layout of runtime/engine/program.h. Every field is a pointer or a
 * size_t. */
#include "ir/passes/work_group/internal.h"

static const char *argument_text(const IrFunction *function, const char *kind, uint32_t index)
{
    const Name *text = ir_string_in(ir_property(function, kind), index);
    return text ? text->text : "";
}

static IrKernelArgument describe_argument(const IrFunction *function, uint32_t index)
{
    IrType *type = function->global.value_type->members[index];
    const IrAttribute *by_value =
        ir_find_attribute(ir_parameter_attributes(function->attributes, index), IR_ATTRIBUTE_BYVAL);
    return (IrKernelArgument){
        .name = argument_text(function, "kernel_arg_name", index),
        .type_name = argument_text(function, "kernel_arg_type", index),
        .base_type_name = argument_text(function, "kernel_arg_base_type", index),
        .access = argument_text(function, "kernel_arg_access_qual", index),
        .qualifiers = argument_text(function, "kernel_arg_type_qual", index),
        .address_space = ir_is_pointer(type) ? type->address_space : IR_PRIVATE,
        .type = by_value ? by_value->type : type,
    };
}

static void write_size_attribute(Buffer *out, const IrFunction *function, const char *kind)
{
    for (uint32_t i = 0; i < 3 && ir_value_in(ir_property(function, kind), i); i++) {
        buffer_format(out, i == 0 ? " %s(" : ",", kind);
        buffer_unsigned(out, ir_integer_in(ir_property(function, kind), i));
        buffer_string(out, i == 2 ? ")" : "");
    }
}

static void write_type_hint(Buffer *out, const IrFunction *function)
{
    const IrValue *example = ir_value_in(ir_property(function, "vec_type_hint"), 0);
    if (!example)
        return;
    static const char integers[][6] = {"char", "short", "int", "long"}, floats[][7] = {"", "half", "float", "double"};
    const IrType *scalar = ir_scalar_type(example->type);
    unsigned rank = (unsigned)__builtin_ctz(MAX(scalar->bits, 8) / 8) % COUNT_OF(integers);
    bool is_unsigned = ir_is_integer(scalar) && !ir_integer_in(ir_property(function, "vec_type_hint"), 1);
    buffer_format(out, " vec_type_hint(%s%s", is_unsigned ? "u" : "",
                  ir_is_integer(scalar) ? integers[rank] : floats[rank]);
    if (ir_is_vector(example->type))
        buffer_unsigned(out, example->type->count);
    buffer_char(out, ')');
}

static const char *describe_attributes(IrModule *module, const IrFunction *function)
{
    Buffer out = {.heap = &module->context->heap};
    write_size_attribute(&out, function, "reqd_work_group_size");
    write_size_attribute(&out, function, "work_group_size_hint");
    write_type_hint(&out, function);
    return buffer_size(&out) > 0 ? buffer_text(&out) + 1 : "";
}

static bool needs_uniform_groups(const IrFunction *function)
{
    const IrAttributeSet *set = ir_function_attributes(function->attributes);
    for (uint32_t i = 0; set && i < set->count; i++)
        if (set->items[i].kind == IR_ATTRIBUTE_STRING && name_is(set->items[i].key, "uniform-work-group-size"))
            return set->items[i].text && name_is(set->items[i].text, "true");
    return false;
}

static const char *name_in_source(IrModule *module, const Name *symbol)
{
    const char *suffix = strstr(symbol->text, IR_OWN_SUFFIX);
    return suffix ? arena_string(module->arena, symbol->text, (size_t)(suffix - symbol->text)) : symbol->text;
}

IrKernel describe_kernel(IrModule *module, IrFunction *function, bool is_block)
{
    uint32_t count = (uint32_t)function->global.value_type->count;
    IrKernel kernel = {
        .name = name_in_source(module, function->global.name),
        .attributes = describe_attributes(module, function),
        .function = function,
        .arguments = ARENA_ARRAY(module->arena, IrKernelArgument, count),
        .argument_count = count,
        .is_block = is_block,
        .needs_uniform_groups = needs_uniform_groups(function),
    };
    for (uint32_t i = 0; i < count; i++) {
        kernel.arguments[i] = describe_argument(function, i);
        kernel.arguments[i].offset = kernel.arguments_size;
        kernel.arguments_size += ir_size_of(module, kernel.arguments[i].type);
    }
    for (uint32_t i = 0; i < 3; i++)
        kernel.required_size[i] = ir_integer_in(ir_property(function, "reqd_work_group_size"), i);
    return kernel;
}

static IrValue *as_bytes(IrModule *module, IrValue *pointer)
{
    return ir_fold_pointer_cast(module, pointer, ir_pointer_type(module, module->i8, IR_PRIVATE));
}

static IrValue *define_constant(IrModule *module, IrVariable *variable, IrValue *value)
{
    variable->initializer = value;
    variable->is_constant = true;
    return as_bytes(module, &variable->global.value);
}

static IrValue *emit_constant(IrModule *module, IrValue *value)
{
    return define_constant(module, ir_variable_new(module, ir_name(module, ".description"), value->type, IR_PRIVATE),
                           value);
}

static IrValue *emit_text(IrModule *module, const char *text)
{
    return emit_constant(module, ir_data(module, ir_array_type(module, module->i8, strlen(text) + 1), text));
}

static IrValue *emit_arguments(IrModule *module, const IrKernel *kernel)
{
    IrValue **rows = ARENA_ARRAY(module->arena, IrValue *, kernel->argument_count);
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const IrKernelArgument *argument = &kernel->arguments[i];
        IrValue *fields[8];
        const char *texts[] = {argument->name, argument->type_name, argument->base_type_name, argument->access,
                               argument->qualifiers};
        size_t count = 0;
        for (; count < COUNT_OF(texts); count++)
            fields[count] = emit_text(module, texts[count]);
        fields[count++] = size_constant(module, argument->address_space);
        fields[count++] = size_constant(module, argument->offset);
        fields[count++] = size_constant(module, ir_size_of(module, argument->type));
        rows[i] = ir_struct(module, fields, count, false);
    }
    return emit_constant(module, ir_struct(module, rows, kernel->argument_count, false));
}

IrValue *emit_kernel_description(IrModule *module, const IrKernel *kernel, IrFunction *block)
{
    IrValue *name = emit_text(module, kernel->name);
    IrValue *attributes = emit_text(module, kernel->attributes);
    IrValue *fields[] = {
        name,
        attributes,
        as_bytes(module, &kernel->function->global.value),
        emit_arguments(module, kernel),
        size_constant(module, kernel->argument_count),
        size_constant(module, kernel->arguments_size),
        size_constant(module, kernel->local_size),
        size_constant(module, kernel->item_size),
        size_constant(module, kernel->item_alignment),
        size_constant(module, kernel->needs_uniform_groups),
        size_constant(module, kernel->required_size[0]),
        size_constant(module, kernel->required_size[1]),
        size_constant(module, kernel->required_size[2]),
    };
    IrValue *description = ir_struct(module, fields, COUNT_OF(fields), false);
    if (!block)
        return emit_constant(module, description);
    IrGlobal *variable = ir_retype_global(module, &block->global, IR_VARIABLE, description->type);
    return define_constant(module, (IrVariable *)variable, description);
}

IrVariable *emit_program_description(IrModule *module, IrValue *const *kernels, size_t count, uint64_t variables_size)
{
    IrValue *fields[] = {
        ir_zero(module, ir_pointer_type(module, module->i8, IR_PRIVATE)),
        emit_constant(module, ir_struct(module, kernels, count, false)),
        size_constant(module, count),
        size_constant(module, variables_size),
    };
    IrValue *description = ir_struct(module, fields, COUNT_OF(fields), false);
    const Name *name = ir_name(module, "clef_program");
    IrGlobal *namesake = ir_find_global(module, name);
    if (namesake)
        ir_rename_global(module, namesake, ir_name(module, "clef_program" IR_OWN_SUFFIX));
    IrVariable *program = ir_variable_new(module, name, description->type, IR_PRIVATE);
    program->initializer = description;
    return program;
}
