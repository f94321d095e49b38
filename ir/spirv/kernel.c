/* ir/spirv/kernel.c: entry points, and what a driver is told of them (SPIR-V, "Mode-Setting Instructions").
 * An entry point can be neither called nor exported, and a kernel can be both. So a kernel is written as an ordinary
 * function, and its entry point is a second function that calls it. Drivers know this pair, and fold it into one. */
#include "ir/spirv/writer.h"

static const char *kernel_name(const IrFunction *kernel)
{
    return kernel->global.name ? kernel->global.name->text : "";
}

/* SPIR-V has no place for the names of types. Drivers look for a string such as "kernel_arg_type.add.int*,uint,". */
static void describe_arguments(SpirvWriter *writer, const IrFunction *kernel, const char *kind)
{
    const IrMetadata *list = ir_property(kernel, kind);
    if (!list)
        return;
    Buffer *text = &writer->frame.body; /* free between functions */
    buffer_string(text, kind);
    buffer_char(text, '.');
    buffer_string(text, kernel_name(kernel));
    buffer_char(text, '.');
    for (uint32_t i = 0; i < list->count; i++) {
        buffer_string(text, ir_string_in(list, i) ? ir_string_in(list, i)->text : "");
        buffer_char(text, ',');
    }
    spirv_emit_named(writer, SECTION_STRINGS, SpvOpString, spirv_new_id(writer), text->start, buffer_size(text));
    buffer_clear(text);
}

static void write_size_mode(SpirvWriter *writer, Id entry_point, SpvExecutionMode mode, const IrMetadata *sizes)
{
    if (sizes)
        EMIT_IN(writer, MODES, ExecutionMode, entry_point, mode, ir_integer_in(sizes, 0), ir_integer_in(sizes, 1),
                ir_integer_in(sizes, 2));
}

/* The number of lanes, then the element: 0 to 3 for integers of 8 to 64 bits, and 4 to 6 for half to double. */
static uint32_t encode_vector_type(IrType *type)
{
    const IrType *element = ir_scalar_type(type);
    uint32_t log_bytes = (uint32_t)__builtin_ctz(MAX(element->bits / 8, 1));
    return (ir_is_vector(type) ? (uint32_t)type->count << 16 : 0) | (log_bytes + (ir_is_floating(element) ? 3 : 0));
}

static void write_modes(SpirvWriter *writer, const IrFunction *kernel, Id id)
{
    write_size_mode(writer, id, SpvExecutionModeLocalSize, ir_property(kernel, "reqd_work_group_size"));
    write_size_mode(writer, id, SpvExecutionModeLocalSizeHint, ir_property(kernel, "work_group_size_hint"));
    const IrValue *hint = ir_value_in(ir_property(kernel, "vec_type_hint"), 0);
    if (hint)
        EMIT_IN(writer, MODES, ExecutionMode, id, SpvExecutionModeVecTypeHint, encode_vector_type(hint->type));
    const IrMetadata *sub_group = ir_property(kernel, "intel_reqd_sub_group_size");
    if (sub_group) {
        spirv_require(writer, SPIRV_SubgroupDispatch);
        EMIT_IN(writer, MODES, ExecutionMode, id, SpvExecutionModeSubgroupSize, ir_integer_in(sub_group, 0));
    }
}

void spirv_write_entry_point(SpirvWriter *writer, const IrFunction *kernel)
{
    Buffer *out = &writer->sections[SECTION_FUNCTIONS];
    const IrType *type = kernel->global.value_type;
    const IrMetadata *names = ir_property(kernel, "kernel_arg_name");
    writer->loc = kernel->global.loc;
    Id id = spirv_new_id(writer), first_parameter = spirv_begin_function(writer, SECTION_FUNCTIONS, kernel, id);
    EMIT_IN(writer, FUNCTIONS, Label, spirv_new_id(writer));

    uint32_t mark = writer->stack.count;
    spirv_push(writer, spirv_type(writer, type->element));
    spirv_push(writer, spirv_new_id(writer));
    spirv_push(writer, spirv_function(writer, kernel));
    for (uint32_t i = 0; i < type->count; i++) {
        spirv_push(writer, first_parameter + i);
        spirv_name(writer, first_parameter + i, ir_string_in(names, i));
        if (!kernel->arguments[i].name)
            spirv_name(writer, kernel->arguments[i].value.number, ir_string_in(names, i));
    }
    spirv_emit_pushed(writer, out, SpvOpFunctionCall, mark);
    spirv_begin(out, SpvOpReturn, 0);
    spirv_begin(out, SpvOpFunctionEnd, 0);

    write_modes(writer, kernel, id);
    describe_arguments(writer, kernel, "kernel_arg_type");
    describe_arguments(writer, kernel, "kernel_arg_type_qual");
    VEC_PUSH(writer->arena, writer->entry_points, (SpirvEntryPoint){kernel, id});
}

/* An interface may list more than its entry point uses. From 1.4 on it has variables of every kind. */
void spirv_list_entry_points(SpirvWriter *writer)
{
    VEC_FOR_EACH (entry_point, writer->entry_points) {
        const char *name = kernel_name(entry_point->kernel);
        uint32_t mark = writer->stack.count;
        writer->loc = entry_point->kernel->global.loc;
        spirv_push(writer, SpvExecutionModelKernel);
        spirv_push(writer, entry_point->id);
        spirv_push_string(writer, name, strlen(name));
        VEC_FOR_EACH (input, writer->inputs)
            spirv_push(writer, *input);
        if (writer->version >= 0x10400)
            VEC_FOR_EACH (variable, writer->variables)
                spirv_push(writer, *variable);
        spirv_emit_pushed(writer, &writer->sections[SECTION_PREAMBLE], SpvOpEntryPoint, mark);
        if (writer->forbids_contraction)
            EMIT_IN(writer, MODES, ExecutionMode, entry_point->id, SpvExecutionModeContractionOff);
    }
}
