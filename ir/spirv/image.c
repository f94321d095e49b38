/* ir/spirv/image.c: samplers, and reading, writing and querying images (SPIR-V, "Image Instructions"; the OpenCL
 * environment, "Image Channel Order Mapping" and "Data Format for Reading and Writing Images"). */
#include "ir/spirv/writer.h"
#include "support/text.h"

/* The values of OpenCL C's macros. SPIR-V numbers the same things in the same order, from 0. */
enum {
    CLK_NORMALIZED_COORDS_TRUE = 0x1,
    CLK_ADDRESS_MASK = 0xE,
    CLK_FILTER_LINEAR = 0x20,
    CLK_R = 0x10B0,
    CLK_SNORM_INT8 = 0x10D0,
};

Id spirv_sampler(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const IrValue *literal = call->arguments[0];
    if (literal->kind != IR_INTEGER)
        return spirv_refuse(writer, "a sampler that is computed at run time");
    uint32_t bits = (uint32_t)ir_unsigned_value(literal), addressing = (bits & CLK_ADDRESS_MASK) >> 1;
    /* SPIR-V numbers the addressing modes as OpenCL C's flags do, and RepeatMirrored is the last that it has. */
    if (addressing > SpvSamplerAddressingModeRepeatMirrored)
        return spirv_refuse(writer, "a sampler with more than one addressing mode");
    void **sampler = map_slot(writer->arena, &writer->samplers, map_key(literal));
    if (!*sampler) {
        Id type = spirv_type(writer, call->result), id = spirv_new_id(writer);
        spirv_require(writer, SPIRV_LiteralSampler);
        EMIT_IN(writer, DECLARATIONS, ConstantSampler, type, id, addressing, bits & CLK_NORMALIZED_COORDS_TRUE,
                bits & CLK_FILTER_LINEAR ? SpvSamplerFilterModeLinear : SpvSamplerFilterModeNearest);
        *sampler = (void *)(uintptr_t)id;
    }
    return (Id)(uintptr_t)*sampler;
}

/* Before 1.4, only the image's format says whether its integers are signed. */
static uint32_t extension_of(const SpirvWriter *writer, IrType *texel, bool is_signed)
{
    if (!spirv_may_use(writer, 4) || !ir_is_integer(ir_scalar_type(texel)))
        return SpvImageOperandsMaskNone;
    return is_signed ? SpvImageOperandsSignExtendMask : SpvImageOperandsZeroExtendMask;
}

static void push_arguments(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        spirv_push(writer, spirv_value(writer, call->arguments[i]));
}

/* A volume's gradient is a float4 in OpenCL C, and has a lane for each dimension here. */
static Id level_or_gradient(SpirvWriter *writer, const IrValue *value)
{
    Id id = spirv_value(writer, value);
    if (!ir_is_vector(value->type) || value->type->count != 4)
        return id;
    return COMPUTE(writer, SpvOpVectorShuffle, ir_vector_type(writer->module, value->type->element, 3), id, id, 0, 1,
                   2);
}

/* The arguments are the image, the sampler and the coordinate; then a level of detail, or two gradients, or neither.
 * The instruction always yields four channels, though a depth image has one. It takes no ImageMipmap capability, which
 * a device that only reads mipmaps need not have (the environment, "cl_khr_mipmap_image"). */
static Id sample(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t extension)
{
    Id image = spirv_value(writer, call->arguments[0]), sampler = spirv_value(writer, call->arguments[1]);
    Id type = spirv_sampled_image_type(writer, call->arguments[0]->type), sampled = spirv_new_id(writer);
    EMIT(writer, SampledImage, type, sampled, image, sampler);
    uint32_t mark = writer->stack.count;
    spirv_push(writer, sampled);
    push_arguments(writer, call, 2, 3);
    spirv_push(writer, extension | (call->count == 5 ? SpvImageOperandsGradMask : SpvImageOperandsLodMask));
    for (uint32_t i = 3; i < call->count; i++)
        spirv_push(writer, level_or_gradient(writer, call->arguments[i]));
    if (call->count == 3)
        spirv_push(writer, spirv_zero(writer, writer->module->float_type));
    IrType *channels = ir_vector_type(writer->module, ir_scalar_type(call->result), 4);
    Id texel = spirv_compute_pushed(writer, SpvOpImageSampleExplicitLod, channels, mark);
    return channels == call->result ? texel : COMPUTE(writer, SpvOpCompositeExtract, call->result, texel, 0);
}

Id spirv_read_image(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t extension = extension_of(writer, call->result, call->lowering->flags & IR_GIVES_SIGNED);
    if (call->instruction->number == SpvOpImageSampleExplicitLod)
        return sample(writer, call, extension);
    uint32_t mark = writer->stack.count, options = extension | (call->count == 3 ? SpvImageOperandsSampleMask : 0);
    push_arguments(writer, call, 0, 2);
    if (options)
        spirv_push(writer, options);
    push_arguments(writer, call, 2, call->count);
    return spirv_finish_builtin(writer, call, mark);
}

/* The arguments are the image, the coordinate, perhaps a level of detail, and the texel. */
Id spirv_write_image(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t mark = writer->stack.count, texel = call->count - 1;
    uint32_t options = extension_of(writer, call->arguments[texel]->type, call->lowering->flags & IR_TAKES_SIGNED);
    if (call->count == 4) {
        spirv_require(writer, SPIRV_ImageMipmap);
        options |= SpvImageOperandsLodMask;
    }
    push_arguments(writer, call, 0, 2);
    push_arguments(writer, call, texel, texel + 1);
    if (options)
        spirv_push(writer, options);
    push_arguments(writer, call, 2, texel);
    return spirv_finish_builtin(writer, call, mark);
}

/* One instruction gives the size in each dimension, and then the number of layers. */
static Id query_size(SpirvWriter *writer, const SpirvBuiltinCall *call, const char *query, Id image_id)
{
    SpirvImage image = spirv_image_of(call->arguments[0]->type);
    uint32_t count = (image.dimensions == SpvDim3D ? 3 : image.dimensions == SpvDim2D ? 2 : 1) + image.is_array;
    IrType *size = ir_scalar_type(call->result),
           *type = count == 1 ? size : ir_vector_type(writer->module, size, count);
    Id sizes = image.dimensions == SpvDimBuffer || image.is_multisampled
                   ? COMPUTE(writer, SpvOpImageQuerySize, type, image_id)
                   : COMPUTE(writer, SpvOpImageQuerySizeLod, type, image_id, spirv_word(writer, 0));
    if (type == call->result)
        return sizes;
    if (ir_is_vector(call->result) && call->result->count > 4)
        return spirv_refuse(writer, "an image's size in more than four lanes");
    if (ir_is_vector(call->result)) /* the lane after a volume's three is 0 */
        return spirv_compute(writer, SpvOpVectorShuffle, call->result,
                             (uint32_t[]){sizes, spirv_zero(writer, type), 0, 1, 2, 3}, 2 + call->result->count);
    uint32_t lane = text_is(query, "width") ? 0 : text_is(query, "height") ? 1 : count - 1;
    return COMPUTE(writer, SpvOpCompositeExtract, size, sizes, lane);
}

Id spirv_query_image(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const char *query = call->lowering->name + strlen("image_");
    Id image = spirv_value(writer, call->arguments[0]);
    if (!text_skip(&query, "channel_"))
        return query_size(writer, call, query, image);
    bool is_order = text_is(query, "order");
    return COMPUTE(writer, SpvOpIAdd, call->result,
                   COMPUTE(writer, is_order ? SpvOpImageQueryOrder : SpvOpImageQueryFormat, call->result, image),
                   spirv_word(writer, is_order ? CLK_R : CLK_SNORM_INT8));
}
