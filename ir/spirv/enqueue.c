/* ir/spirv/enqueue.c: enqueuing and querying blocks, and ranges (SPIR-V, "Device-Side Enqueue Instructions").
 * The specification has a range and a local size as values. The drivers that have these instructions take pointers to
 * them, as the IR's runtime functions do, and so pointers are what is written. */
#include "ir/spirv/writer.h"

/* A literal starts with its size and its alignment. */
static void push_block(SpirvWriter *writer, IrValue *kernel, const IrValue *literal)
{
    IrType *word = writer->module->i32, *pointer = ir_pointer_type(writer->module, word, literal->type->address_space);
    Id address = spirv_value(writer, literal), header = spirv_cast_address(writer, address, literal->type, pointer);
    spirv_push(writer, spirv_function(writer, ir_real_callee(kernel)));
    spirv_push(writer, address);
    spirv_push(writer, COMPUTE(writer, SpvOpLoad, word, header));
    spirv_push(writer, COMPUTE(writer, SpvOpLoad, word,
                               COMPUTE(writer, SpvOpInBoundsPtrAccessChain, pointer, header, spirv_word(writer, 1))));
}

static void push_no_events(SpirvWriter *writer, unsigned generic_space)
{
    IrModule *module = writer->module;
    const Name *name = ir_name(module, "opencl.clk_event_t");
    IrType *event = ir_find_struct(module, name);
    event = ir_pointer_type(module, event ? event : ir_named_struct(module, name), 0);
    Id none = spirv_zero(writer, ir_pointer_type(module, event, generic_space));
    spirv_push(writer, spirv_word(writer, 0));
    spirv_push(writer, none);
    spirv_push(writer, none);
}

static void push_local_sizes(SpirvWriter *writer, const IrValue *count, const IrValue *array)
{
    Id first = spirv_value(writer, array);
    spirv_push(writer, first);
    for (uint32_t i = 1; i < ir_unsigned_value(count); i++)
        spirv_push(writer, COMPUTE(writer, SpvOpInBoundsPtrAccessChain, array->type, first, spirv_word(writer, i)));
}

/* The block is two arguments, its kernel and its literal. Its local sizes are two more, a count and an array. */
Id spirv_block_builtin(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    IrValue *const *arguments = call->arguments;
    uint32_t mark = writer->stack.count, block = 0;
    for (; !ir_real_callee(arguments[block]); block++)
        spirv_push(writer, spirv_value(writer, arguments[block]));
    if (call->instruction->operands[block] != OPERAND_BLOCK)
        push_no_events(writer, arguments[block]->type->address_space);
    push_block(writer, arguments[block], arguments[block + 1]);
    if (block + 2 < call->count)
        push_local_sizes(writer, arguments[block + 2], arguments[block + 3]);
    return spirv_finish_builtin(writer, call, mark);
}

static Id range_sizes(SpirvWriter *writer, const IrValue *argument, IrType *type)
{
    if (!argument)
        return spirv_zero(writer, type);
    return ir_is_pointer(argument->type) ? COMPUTE(writer, SpvOpLoad, type, spirv_pointer_to(writer, argument, type))
                                         : spirv_value(writer, argument);
}

/* After the place for the result come the global size, or that and the local size, or the offset and those two. */
Id spirv_ndrange(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t dimensions = (uint32_t)(call->lowering->name[strlen("ndrange_")] - '0');
    IrValue *const *arguments = call->arguments;
    IrType *size = ir_size_type(writer->module, 0);
    IrType *type = dimensions == 1 ? size : ir_array_type(writer->module, size, dimensions);
    uint32_t global = call->count == 4 ? 2 : 1;
    spirv_require(writer, SPIRV_DeviceEnqueue);
    Id range =
        COMPUTE(writer, SpvOpBuildNDRange, arguments[0]->type->element, range_sizes(writer, arguments[global], type),
                range_sizes(writer, call->count > 2 ? arguments[global + 1] : NULL, type),
                range_sizes(writer, call->count == 4 ? arguments[1] : NULL, type));
    EMIT(writer, Store, spirv_value(writer, arguments[0]), range);
    return 0;
}
