/* ir/spirv/builtin.c: calls of OpenCL C's builtins. No builtin is named here: each declaration carries the lowering of
 * its row, which names an instruction, a built-in variable, or a rule. An instruction's operands then come from the
 * call as the letters in instructions.def say. */
#include "ir/spirv/write.h"
#include "ir/spirv/writer.h"
#include "support/text.h"

static Id argument(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t index)
{
    return spirv_value(writer, call->arguments[index]);
}

static Id refuse_lowering(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    return SPIRV_ERROR(writer, spirv_no_such_operation, .text = call->lowering->name);
}

static Id refuse_signature(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const Name *name = call->callee->global.name;
    return SPIRV_ERROR(writer, spirv_lowering_misfits, .name = name ? name : ir_name(writer->module, ""),
                       .text = call->lowering->name);
}

const IrLowering *spirv_lowering(SpirvWriter *writer, const IrFunction *function)
{
    SpirvSymbol *symbol = &writer->symbols[function->global.index];
    const char *text = symbol->lowering || function->first_block ? NULL : ir_lowering_text(function);
    if (text) {
        IrLowering *lowering = ARENA_NEW(writer->arena, IrLowering);
        if (!ir_parse_lowering(writer->arena, text, lowering)) {
            SPIRV_ERROR(writer, spirv_no_such_operation, .text = text);
            *lowering = (IrLowering){.kind = IR_LOWER_TO_CALL};
        }
        symbol->lowering = lowering;
    }
    return symbol->lowering;
}

static const Name *joined(SpirvWriter *writer, const char *start, const char *end)
{
    size_t start_length = strlen(start), end_length = strlen(end);
    char *text = arena_alloc(writer->arena, start_length + end_length + 1);
    memcpy(stpcpy(text, start), end, end_length + 1);
    return ir_name(writer->module, text);
}

/* OpenCL.std */

static uint32_t begin_opencl_std(SpirvWriter *writer, const SpirvInstruction *instruction)
{
    uint32_t mark = writer->stack.count;
    if (!writer->opencl_std)
        writer->opencl_std = spirv_new_id(writer);
    spirv_push(writer, writer->opencl_std);
    spirv_push(writer, instruction->number);
    return mark;
}

Id spirv_call_opencl_std(SpirvWriter *writer, const char *name, IrType *type, const Id *operands, size_t count)
{
    uint32_t mark = begin_opencl_std(writer, spirv_opencl_std_named(name));
    for (size_t i = 0; i < count; i++)
        spirv_push(writer, operands[i]);
    return spirv_compute_pushed(writer, SpvOpExtInst, type, mark);
}

static Id write_opencl_std(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    if (!spirv_fits_opencl_std(call))
        return refuse_signature(writer, call);
    uint32_t mark = begin_opencl_std(writer, call->instruction);
    for (uint32_t i = 0; i < call->count; i++) {
        IrType *type = call->arguments[i]->type;
        Id id = argument(writer, call, i);
        if (call->lowering->flags & IR_SPLATS_SCALARS && (ir_is_integer(type) || ir_is_floating(type)))
            id = spirv_splat(writer, ir_shaped_like(writer->module, type, call->result), id);
        spirv_push(writer, id);
    }
    if (strchr(call->instruction->operands, OPERAND_NUMBER))
        spirv_push(writer, (uint32_t)call->result->count);
    if (call->lowering->flags & IR_ROUNDING_MASK)
        spirv_push(writer, spirv_rounding_mode(call->lowering));
    return spirv_compute_pushed(writer, SpvOpExtInst, call->result, mark);
}

/* Core instructions */

/* OpenCL C's truth is an int: 1 in a scalar, and all bits in a lane of a vector. */
Id spirv_finish_builtin(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t mark)
{
    const SpirvInstruction *instruction = call->instruction;
    IrType *result = call->result;
    bool reduces_clusters =
        call->lowering->flags & IR_REDUCES_CLUSTERS && instruction->number != SpvOpGroupNonUniformRotateKHR;
    spirv_require(writer, reduces_clusters ? SPIRV_GroupNonUniformClustered : instruction->capability);
    if (instruction->yield == YIELDS_NOTHING) {
        spirv_emit_pushed(writer, &writer->frame.body, instruction->number, mark);
        return 0;
    }
    IrType *type =
        instruction->yield == YIELDS_TRUTH ? ir_shaped_like(writer->module, writer->module->i1, result) : result;
    Id id = spirv_compute_pushed(writer, instruction->number, type, mark);
    return type == result ? id : spirv_truth_as_integer(writer, id, result, ir_is_vector(result) ? -1 : 1);
}

SpvGroupOperation spirv_group_operation(const IrLowering *lowering)
{
    return lowering->flags & IR_SCANS_INCLUSIVELY   ? SpvGroupOperationInclusiveScan
           : lowering->flags & IR_SCANS_EXCLUSIVELY ? SpvGroupOperationExclusiveScan
           : lowering->flags & IR_REDUCES_CLUSTERS  ? SpvGroupOperationClusteredReduce
                                                    : SpvGroupOperationReduce;
}

static void push_dot_product_format(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    bool is_packed = !ir_is_vector(call->arguments[0]->type);
    spirv_require(writer, is_packed ? SPIRV_DotProductInput4x8BitPacked : SPIRV_DotProductInput4x8Bit);
    if (is_packed)
        spirv_push(writer, SpvPackedVectorFormatPackedVectorFormat4x8Bit);
}

/* An operand for which the call has no argument left is an optional one. */
static uint32_t push_operands(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t mark = writer->stack.count, next = 0;
    for (const char *letter = call->instruction->operands; *letter; letter++) {
        if (*letter == OPERAND_EXECUTION_SCOPE) {
            spirv_push(writer, spirv_word(writer, spirv_execution_scope(call->lowering)));
        } else if (*letter == OPERAND_GroupOperation) {
            spirv_push(writer, spirv_group_operation(call->lowering));
        } else if (*letter == OPERAND_StorageClass) {
            spirv_push(writer, spirv_storage_class(writer, call->result));
        } else if (*letter == OPERAND_PackedVectorFormat) {
            push_dot_product_format(writer, call);
        } else if (next < call->count) {
            IrType *type = call->arguments[next]->type;
            Id id = argument(writer, call, next++);
            spirv_push(writer, *letter == OPERAND_TRUTH
                                   ? spirv_compare(writer, SpvOpINotEqual, type, id, spirv_zero(writer, type))
                                   : id);
        }
    }
    return mark;
}

/* A work-item's id in two or three dimensions is one vector. */
static Id write_broadcast(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t mark = push_operands(writer, call), dimensions = call->count - 1;
    if (dimensions > 1) {
        Id lanes[3] = {VEC_POP(writer->stack)};
        for (uint32_t i = 1; i < dimensions; i++)
            lanes[i] = argument(writer, call, i + 1);
        IrType *type = ir_vector_type(writer->module, call->arguments[1]->type, dimensions);
        spirv_push(writer, spirv_construct(writer, type, lanes, dimensions));
    }
    return spirv_finish_builtin(writer, call, mark);
}

/* The instruction always has a stride, before the event. */
static Id write_async_copy(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t mark = push_operands(writer, call);
    if (call->count == 4) {
        Id event = VEC_POP(writer->stack);
        spirv_push(writer, spirv_integer(writer, call->arguments[2]->type, 1));
        spirv_push(writer, event);
    }
    return spirv_finish_builtin(writer, call, mark);
}

/* What SPIR-V wants as a constant, OpenCL C may pass in a variable. */
static void check_constant_operands(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const IrValue *last = call->count ? call->arguments[call->count - 1] : NULL;
    bool is_constant = last && last->kind == IR_INTEGER;
    if (call->instruction->number == SpvOpGroupNonUniformBroadcast && !is_constant)
        spirv_require_version(writer, 5, "a broadcast from an index that is no constant");
    if (call->lowering->flags & IR_REDUCES_CLUSTERS && (!is_constant || !is_power_of_two(ir_unsigned_value(last))))
        SPIRV_ERROR(writer, spirv_bad_cluster_size);
}

static Id write_core(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    if (!spirv_fits_instruction(call))
        return refuse_signature(writer, call);
    check_constant_operands(writer, call);
    switch (call->instruction->number) {
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageRead: return spirv_read_image(writer, call);
    case SpvOpImageWrite: return spirv_write_image(writer, call);
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier: return spirv_barrier(writer, call);
    case SpvOpGroupBroadcast: return write_broadcast(writer, call);
    case SpvOpGroupAsyncCopy: return write_async_copy(writer, call);
    default: break;
    }
    if (strchr(call->instruction->operands, OPERAND_MEMORY_SEMANTICS))
        return spirv_atomic(writer, call, false);
    if (strchr(call->instruction->operands, OPERAND_BLOCK))
        return spirv_block_builtin(writer, call);
    return spirv_finish_builtin(writer, call, push_operands(writer, call));
}

static bool is_cast_of_events(const IrValue *value)
{
    return value->kind == IR_INSTRUCTION && value->opcode == IR_ADDRSPACECAST && ir_is_pointer(value->type) &&
           value->type->element && spirv_handle_kind(value->type->element) == SpvOpTypeEvent;
}

static bool is_wait(SpirvWriter *writer, const IrInstruction *call)
{
    if (call->value.opcode != IR_CALL || call->operands[0]->kind != IR_FUNCTION)
        return false;
    const IrLowering *lowering = spirv_lowering(writer, (const IrFunction *)call->operands[0]);
    return lowering && lowering->kind == IR_LOWER_TO_SPIRV_OP &&
           text_is(lowering->name, spirv_instruction(SpvOpGroupWaitEvents)->name);
}

/* The optimiser may have moved the cast, or shared it with other uses. */
bool spirv_is_cast_for_waiting(SpirvWriter *writer, const IrInstruction *cast)
{
    SpirvFrame *frame = &writer->frame;
    if (!is_cast_of_events(&cast->value))
        return false;
    for (const IrBlock *block = frame->has_real_casts ? NULL : frame->function->first_block; block; block = block->next)
        IR_FOR_EACH_INSTRUCTION (user, block)
            for (uint32_t i = 0; i < user->operand_count; i++)
                if (is_cast_of_events(user->operands[i]) && !is_wait(writer, user))
                    *map_slot(writer->arena, &frame->real_casts, map_key(user->operands[i])) = user;
    frame->has_real_casts = true;
    return !map_get(&frame->real_casts, map_key(cast));
}

/* Built-in variables */

static bool is_sub_group_mask(SpvBuiltIn built_in)
{
    return built_in == SpvBuiltInSubgroupEqMask || built_in == SpvBuiltInSubgroupGeMask ||
           built_in == SpvBuiltInSubgroupGtMask || built_in == SpvBuiltInSubgroupLeMask ||
           built_in == SpvBuiltInSubgroupLtMask;
}

/* Drivers link these by name, as well as knowing them by their decoration. */
static Id declare_built_in(SpirvWriter *writer, const char *name, SpvBuiltIn built_in, IrType *type)
{
    Id pointee = spirv_type(writer, type), pointer = spirv_new_id(writer), id = spirv_new_id(writer);
    EMIT_IN(writer, DECLARATIONS, TypePointer, pointer, SpvStorageClassInput, pointee);
    EMIT_IN(writer, DECLARATIONS, Variable, pointer, id, SpvStorageClassInput);
    DECORATE(writer, id, BuiltIn, built_in);
    DECORATE(writer, id, Constant);
    const Name *symbol = joined(writer, "__spirv_BuiltIn", name);
    spirv_name(writer, id, symbol);
    spirv_link(writer, id, symbol->text, SpvLinkageTypeImport);
    if (is_sub_group_mask(built_in))
        spirv_require(writer, SPIRV_GroupNonUniformBallot);
    VEC_PUSH(writer->arena, writer->inputs, id);
    return id;
}

/* Beyond the third dimension, a size is 1 and an id is 0. */
static Id pick_dimension(SpirvWriter *writer, const SpirvBuiltinCall *call, SpvBuiltIn built_in, Id vector)
{
    const IrValue *dimension = call->arguments[0];
    if (dimension->kind == IR_INTEGER && ir_unsigned_value(dimension) < 3)
        return COMPUTE(writer, SpvOpCompositeExtract, call->result, vector, (uint32_t)ir_unsigned_value(dimension));
    bool is_size = built_in == SpvBuiltInGlobalSize || built_in == SpvBuiltInWorkgroupSize ||
                   built_in == SpvBuiltInEnqueuedWorkgroupSize || built_in == SpvBuiltInNumWorkgroups;
    Id index = spirv_value(writer, dimension);
    Id exists = spirv_compare(writer, SpvOpULessThan, dimension->type, index, spirv_word(writer, 3));
    index = COMPUTE(writer, SpvOpSelect, dimension->type, exists, index, spirv_word(writer, 0));
    Id lane = COMPUTE(writer, SpvOpVectorExtractDynamic, call->result, vector, index);
    return COMPUTE(writer, SpvOpSelect, call->result, exists, lane, spirv_integer(writer, call->result, is_size));
}

static Id read_built_in(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    SpvBuiltIn built_in = spirv_built_in_named(call->lowering->name);
    if (built_in == SpvBuiltInMax)
        return refuse_lowering(writer, call);
    if (!spirv_has_shape(call, call->count ? "i:i" : "n:"))
        return refuse_signature(writer, call);
    IrType *type = call->count ? ir_vector_type(writer->module, call->result, 3) : call->result;
    void **variable = map_slot(writer->arena, &writer->built_ins, (uint64_t)built_in + 1);
    if (!*variable)
        *variable = (void *)(uintptr_t)declare_built_in(writer, call->lowering->name, built_in, type);
    Id value = COMPUTE(writer, SpvOpLoad, type, (Id)(uintptr_t)*variable);
    return call->count ? pick_dimension(writer, call, built_in, value) : value;
}

/* Rules */

static Id test_signs(SpirvWriter *writer, const SpirvBuiltinCall *call, SpvOp combination)
{
    IrType *type = call->arguments[0]->type;
    Id zero = spirv_zero(writer, type),
       truth = spirv_compare(writer, SpvOpSLessThan, type, argument(writer, call, 0), zero);
    if (ir_is_vector(type))
        truth = COMPUTE(writer, combination, writer->module->i1, truth);
    return spirv_truth_as_integer(writer, truth, call->result, 1);
}

static Id write_swapped(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    uint32_t mark = push_operands(writer, call), *operands = writer->stack.items + mark, first = operands[0];
    operands[0] = operands[1];
    operands[1] = first;
    return spirv_finish_builtin(writer, call, mark);
}

static Id test_any_sign(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    return test_signs(writer, call, SpvOpAny);
}

static Id test_all_signs(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    return test_signs(writer, call, SpvOpAll);
}

static Id write_plain_store(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    EMIT(writer, Store, argument(writer, call, 0), argument(writer, call, 1));
    return 0;
}

static Id read_clock(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const char *rule = call->lowering->name;
    SpvScope scope = text_is(rule, "device_clock")       ? SpvScopeDevice
                     : text_is(rule, "work_group_clock") ? SpvScopeWorkgroup
                                                         : SpvScopeSubgroup;
    spirv_require(writer, SPIRV_ShaderClockKHR);
    return COMPUTE(writer, SpvOpReadClockKHR, call->result, spirv_word(writer, scope));
}

typedef struct Rule {
    const char *name, *shape;
    Id (*write)(SpirvWriter *writer, const SpirvBuiltinCall *call);
} Rule;

/* Where several rules have one function, it tells them apart by name. */
static const Rule rules[] = {
    {"conversion", "n:n", spirv_conversion},
    {"sampler", "?:i", spirv_sampler},
    {"image_width", "n:m", spirv_query_image},
    {"image_height", "n:m", spirv_query_image},
    {"image_depth", "n:m", spirv_query_image},
    {"image_dimensions", "n:m", spirv_query_image},
    {"image_array_size", "n:m", spirv_query_image},
    {"image_channel_data_type", "i:m", spirv_query_image},
    {"image_channel_order", "i:m", spirv_query_image},
    {"any_sign", "i:n", test_any_sign},
    {"all_signs", "i:n", test_all_signs},
    {"acquire_fence", "v:i", spirv_fence},
    {"release_fence", "v:i", spirv_fence},
    {"acquire_release_fence", "v:i", spirv_fence},
    {"fence_flags", "i:p", spirv_fence_flags},
    {"compare_exchange", "i:ppn|iii", spirv_compare_exchange},
    {"plain_store", "v:p?", write_plain_store},
    {"device_clock", "n:", read_clock},
    {"work_group_clock", "n:", read_clock},
    {"sub_group_clock", "n:", read_clock},
    {"copy_lines", "?:pipiiiiii?", spirv_copy_lines},
    {"copy_planes", "?:pipiiiiiiiii?", spirv_copy_lines},
    {"ndrange_1D", "v:pi|ii", spirv_ndrange},
    {"ndrange_2D", "v:pp|pp", spirv_ndrange},
    {"ndrange_3D", "v:pp|pp", spirv_ndrange},
};

/* Besides those of the table, swapped_NAME is an instruction with its first two operands exchanged, and negated_NAME an
 * atomic one with its value negated. */
static Id apply_rule(SpirvWriter *writer, SpirvBuiltinCall *call)
{
    const char *name = call->lowering->name;
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (text_is(name, rule->name))
            return spirv_has_shape(call, rule->shape) ? rule->write(writer, call) : refuse_signature(writer, call);
    bool is_swapped = text_skip(&name, "swapped_");
    call->instruction = is_swapped || text_skip(&name, "negated_") ? spirv_instruction_named(name) : NULL;
    if (!call->instruction)
        return refuse_lowering(writer, call);
    if (!spirv_has_shape(call, is_swapped ? "n:nn|n" : "n:pn|ii") || !spirv_fits_instruction(call))
        return refuse_signature(writer, call);
    return is_swapped ? write_swapped(writer, call) : spirv_atomic(writer, call, true);
}

bool spirv_has_rule(const char *name)
{
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (text_is(name, rule->name))
            return true;
    return (text_skip(&name, "swapped_") || text_skip(&name, "negated_")) && spirv_instruction_named(name);
}

static const SpirvInstruction *find_instruction(SpirvWriter *writer, const IrLowering *lowering)
{
    if (lowering->kind == IR_LOWER_TO_SPIRV_OP)
        return spirv_instruction_named(lowering->name);
    bool rounds = lowering->flags & IR_ROUNDING_MASK;
    return spirv_opencl_std_named(rounds ? joined(writer, lowering->name, "_r")->text : lowering->name);
}

Id spirv_builtin(SpirvWriter *writer, const IrInstruction *call, const IrFunction *callee)
{
    SpirvSymbol *symbol = &writer->symbols[callee->global.index];
    const IrLowering *lowering = symbol->lowering;
    SpirvBuiltinCall builtin = {.callee = callee,
                                .lowering = lowering,
                                .result = call->value.type,
                                .arguments = call->operands + 1,
                                .count = ir_call_of(call)->argument_count};
    if (lowering->kind == IR_LOWER_TO_BUILTIN_VARIABLE)
        return read_built_in(writer, &builtin);
    if (lowering->kind == IR_LOWER_TO_SPECIAL)
        return apply_rule(writer, &builtin);
    if (!symbol->lowered_to)
        symbol->lowered_to = find_instruction(writer, lowering);
    builtin.instruction = symbol->lowered_to;
    if (!builtin.instruction)
        return strchr(lowering->name, ':') ? spirv_call_declared(writer, &builtin) : refuse_lowering(writer, &builtin);
    if (lowering->kind == IR_LOWER_TO_OPENCL_STD)
        return write_opencl_std(writer, &builtin);
    /* A driver could fuse these products with a sum that follows, as it could the IR's own. */
    bool is_product = builtin.instruction->number == SpvOpFMul || builtin.instruction->number == SpvOpDot;
    writer->forbids_contraction |= is_product && !(call->value.flags & IR_CONTRACT);
    return write_core(writer, &builtin);
}
