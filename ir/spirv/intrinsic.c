/* ir/spirv/intrinsic.c: calls of LLVM's intrinsics, which codegen makes for aggregates, for fused products and for
 * GNU C's builtins (LLVM, "Intrinsic Functions"). */
#include "ir/spirv/writer.h"

/* The first `operand_count` arguments go to this instruction of OpenCL.std. */
static const struct {
    char name[10];
    uint8_t operand_count;
} twins[IR_INTRINSIC_COUNT] = {
    [IR_INTRINSIC_SQRT] = {"sqrt", 1},
    [IR_INTRINSIC_SIN] = {"sin", 1},
    [IR_INTRINSIC_COS] = {"cos", 1},
    [IR_INTRINSIC_EXP] = {"exp", 1},
    [IR_INTRINSIC_EXP2] = {"exp2", 1},
    [IR_INTRINSIC_LOG] = {"log", 1},
    [IR_INTRINSIC_LOG2] = {"log2", 1},
    [IR_INTRINSIC_LOG10] = {"log10", 1},
    [IR_INTRINSIC_FABS] = {"fabs", 1},
    [IR_INTRINSIC_FLOOR] = {"floor", 1},
    [IR_INTRINSIC_CEIL] = {"ceil", 1},
    [IR_INTRINSIC_TRUNC] = {"trunc", 1},
    [IR_INTRINSIC_RINT] = {"rint", 1},
    [IR_INTRINSIC_NEARBYINT] = {"rint", 1},
    [IR_INTRINSIC_ROUND] = {"round", 1},
    [IR_INTRINSIC_ROUNDEVEN] = {"rint", 1},
    [IR_INTRINSIC_POW] = {"pow", 2},
    [IR_INTRINSIC_POWI] = {"pown", 2},
    [IR_INTRINSIC_MINNUM] = {"fmin", 2},
    [IR_INTRINSIC_MAXNUM] = {"fmax", 2},
    [IR_INTRINSIC_COPYSIGN] = {"copysign", 2},
    [IR_INTRINSIC_FMA] = {"fma", 3},
    [IR_INTRINSIC_FMULADD] = {"mad", 3},
    [IR_INTRINSIC_CTPOP] = {"popcount", 1},
    [IR_INTRINSIC_CTLZ] = {"clz", 1},
    [IR_INTRINSIC_CTTZ] = {"ctz", 1},
    [IR_INTRINSIC_ABS] = {"s_abs", 1},
    [IR_INTRINSIC_SMAX] = {"s_max", 2},
    [IR_INTRINSIC_SMIN] = {"s_min", 2},
    [IR_INTRINSIC_UMAX] = {"u_max", 2},
    [IR_INTRINSIC_UMIN] = {"u_min", 2},
    [IR_INTRINSIC_SADD_SAT] = {"s_add_sat", 2},
    [IR_INTRINSIC_UADD_SAT] = {"u_add_sat", 2},
    [IR_INTRINSIC_SSUB_SAT] = {"s_sub_sat", 2},
    [IR_INTRINSIC_USUB_SAT] = {"u_sub_sat", 2},
};

static Id argument(SpirvWriter *writer, const IrInstruction *call, size_t index)
{
    return spirv_value(writer, call->operands[index + 1]);
}

static Id call_twin(SpirvWriter *writer, const IrInstruction *call, IrIntrinsic intrinsic)
{
    if (ir_scalar_type(call->value.type)->bits == 1)
        return spirv_refuse(writer, "an intrinsic that computes with bools");
    Id operands[3];
    for (size_t i = 0; i < twins[intrinsic].operand_count; i++)
        operands[i] = argument(writer, call, i);
    if (intrinsic == IR_INTRINSIC_POWI)
        operands[1] =
            spirv_splat(writer, ir_shaped_like(writer->module, call->operands[2]->type, call->value.type), operands[1]);
    return spirv_call_opencl_std(writer, twins[intrinsic].name, call->value.type, operands,
                                 twins[intrinsic].operand_count);
}

/* Memory. All three intrinsics take a destination, a source or a byte, a size, and whether they are volatile. */

static uint32_t alignment_of_argument(const IrInstruction *call, size_t index)
{
    const IrAttribute *alignment =
        ir_find_attribute(ir_parameter_attributes(ir_call_of(call)->attributes, index), IR_ATTRIBUTE_ALIGN);
    return alignment ? (uint32_t)alignment->number : 1;
}

static uint32_t volatility(const IrInstruction *call)
{
    return ir_is_zero(call->operands[4]) ? SpvMemoryAccessMaskNone : SpvMemoryAccessVolatileMask;
}

static void copy_memory(SpirvWriter *writer, const IrInstruction *call, Id source, uint32_t source_alignment)
{
    EMIT(writer, CopyMemorySized, argument(writer, call, 0), source, argument(writer, call, 2),
         SpvMemoryAccessAlignedMask | volatility(call), MIN(alignment_of_argument(call, 0), source_alignment));
}

/* Memory is cleared by copying from a constant, which optimisers know for what it is. */
static void clear_memory(SpirvWriter *writer, const IrInstruction *call)
{
    enum { ALIGNMENT = 16 };
    IrModule *module = writer->module;
    IrType *bytes = ir_array_type(module, module->i8, ir_unsigned_value(call->operands[3]));
    void **zeros = map_slot(writer->arena, &writer->zero_blocks, map_key(bytes));
    if (!*zeros) {
        Id type = spirv_type(writer, ir_pointer_type(module, bytes, IR_CONSTANT));
        Id initial = spirv_zero(writer, bytes), id = spirv_new_id(writer);
        EMIT_IN(writer, DECLARATIONS, Variable, type, id, SpvStorageClassUniformConstant, initial);
        DECORATE(writer, id, Constant);
        DECORATE(writer, id, Alignment, ALIGNMENT);
        VEC_PUSH(writer->arena, writer->variables, id);
        *zeros = (void *)(uintptr_t)id;
    }
    IrType *pointer = ir_pointer_type(module, module->i8, IR_CONSTANT);
    copy_memory(writer, call, COMPUTE(writer, SpvOpBitcast, pointer, (Id)(uintptr_t)*zeros), ALIGNMENT);
}

static Id address_of_argument(SpirvWriter *writer, const IrInstruction *call, size_t index)
{
    return COMPUTE(writer, SpvOpConvertPtrToU, ir_size_type(writer->module, 0), argument(writer, call, index));
}

static Id byte_of_argument(SpirvWriter *writer, const IrInstruction *call, size_t index, Id offset)
{
    const IrValue *start = call->operands[index + 1];
    IrType *pointer = ir_pointer_type(writer->module, writer->module->i8, start->type->address_space);
    return COMPUTE(writer, SpvOpPtrAccessChain, pointer, spirv_pointer_to(writer, start, writer->module->i8), offset);
}

/* A move to a higher address starts with the last byte. `left` counts the bytes after the one in hand. */
static void write_one_byte(SpirvWriter *writer, const IrInstruction *call, Id done, Id left)
{
    Id offset = done, byte;
    if (ir_is_pointer(call->operands[2]->type)) {
        Id destination = address_of_argument(writer, call, 0), source = address_of_argument(writer, call, 1);
        Id is_upward = COMPUTE(writer, SpvOpUGreaterThan, writer->module->i1, destination, source);
        offset = COMPUTE(writer, SpvOpSelect, call->operands[3]->type, is_upward, left, done);
        byte =
            COMPUTE(writer, SpvOpLoad, writer->module->i8, byte_of_argument(writer, call, 1, offset), volatility(call));
    } else {
        byte = argument(writer, call, 1);
    }
    EMIT(writer, Store, byte_of_argument(writer, call, 0, offset), byte, volatility(call));
}

/* SPIR-V has neither memmove nor memset. */
static void write_byte_loop(SpirvWriter *writer, const IrInstruction *call)
{
    IrType *type = call->operands[3]->type;
    Id size = argument(writer, call, 2),
       counter = spirv_local_variable(writer, ir_pointer_type(writer->module, type, 0));
    Id test = spirv_new_id(writer), body = spirv_new_id(writer), after = spirv_new_id(writer);
    EMIT(writer, Store, counter, spirv_zero(writer, type));
    EMIT(writer, Branch, test);

    spirv_begin_block(writer, test);
    Id done = COMPUTE(writer, SpvOpLoad, type, counter);
    EMIT(writer, BranchConditional, spirv_compare(writer, SpvOpULessThan, type, done, size), body, after);

    spirv_begin_block(writer, body);
    Id next = COMPUTE(writer, SpvOpIAdd, type, done, spirv_integer(writer, type, 1));
    write_one_byte(writer, call, done, COMPUTE(writer, SpvOpISub, type, size, next));
    EMIT(writer, Store, counter, next);
    EMIT(writer, Branch, test);
    spirv_begin_block(writer, after);
}

/* A device need have no more than 64 KiB of constant memory, so large blocks of zeros are not kept there. */
static void write_memory_operation(SpirvWriter *writer, const IrInstruction *call, IrIntrinsic intrinsic)
{
    enum { MOST_ZEROS = 1024 };
    const IrValue *size = call->operands[3];
    if (ir_is_zero(size))
        return;
    if (intrinsic == IR_INTRINSIC_MEMCPY)
        copy_memory(writer, call, argument(writer, call, 1), alignment_of_argument(call, 1));
    else if (intrinsic == IR_INTRINSIC_MEMSET && ir_is_zero(call->operands[2]) && size->kind == IR_INTEGER &&
             ir_unsigned_value(size) <= MOST_ZEROS)
        clear_memory(writer, call);
    else
        write_byte_loop(writer, call);
}

/* Integers */

static Id swap_bytes(SpirvWriter *writer, IrType *type, Id value)
{
    uint32_t bits = ir_scalar_type(type)->bits;
    Id result = spirv_zero(writer, type);
    for (uint32_t from = 0; from < bits; from += 8) {
        Id byte = COMPUTE(writer, SpvOpShiftRightLogical, type, value, spirv_integer(writer, type, from));
        byte = COMPUTE(writer, SpvOpBitwiseAnd, type, byte, spirv_integer(writer, type, 0xFF));
        byte = COMPUTE(writer, SpvOpShiftLeftLogical, type, byte, spirv_integer(writer, type, bits - 8 - from));
        result = COMPUTE(writer, SpvOpBitwiseOr, type, result, byte);
    }
    return result;
}

/* The other half is shifted in two steps, as a shift by the whole width is undefined. */
static Id shift_funnel(SpirvWriter *writer, const IrInstruction *call, bool is_left)
{
    IrType *type = call->value.type;
    SpvOp forward = is_left ? SpvOpShiftLeftLogical : SpvOpShiftRightLogical;
    SpvOp backward = is_left ? SpvOpShiftRightLogical : SpvOpShiftLeftLogical;
    Id most = spirv_integer(writer, type, ir_scalar_type(type)->bits - 1);
    Id amount = COMPUTE(writer, SpvOpBitwiseAnd, type, argument(writer, call, 2), most);
    Id kept = COMPUTE(writer, forward, type, argument(writer, call, !is_left), amount);
    Id entering = COMPUTE(writer, backward, type, argument(writer, call, is_left), spirv_integer(writer, type, 1));
    entering = COMPUTE(writer, backward, type, entering, COMPUTE(writer, SpvOpISub, type, most, amount));
    return COMPUTE(writer, SpvOpBitwiseOr, type, kept, entering);
}

/* A sum or a difference overflows if it is not the saturated one. */
static Id check_sum(SpirvWriter *writer, const IrInstruction *call, SpvOp opcode, const char *saturated)
{
    IrType *type = call->operands[1]->type;
    Id left = argument(writer, call, 0), right = argument(writer, call, 1);
    Id result = COMPUTE(writer, opcode, type, left, right), limited = OPENCL_STD(writer, saturated, type, left, right);
    return CONSTRUCT(writer, call->value.type, result, spirv_compare(writer, SpvOpINotEqual, type, result, limited));
}

/* A product overflows if its high half is not the extension of its low half. */
static Id check_product(SpirvWriter *writer, const IrInstruction *call, bool is_signed)
{
    IrType *type = call->operands[1]->type;
    Id left = argument(writer, call, 0), right = argument(writer, call, 1);
    Id low = COMPUTE(writer, SpvOpIMul, type, left, right);
    Id high = OPENCL_STD(writer, is_signed ? "s_mul_hi" : "u_mul_hi", type, left, right);
    Id extension = is_signed ? COMPUTE(writer, SpvOpShiftRightArithmetic, type, low,
                                       spirv_integer(writer, type, ir_scalar_type(type)->bits - 1))
                             : spirv_zero(writer, type);
    return CONSTRUCT(writer, call->value.type, low, spirv_compare(writer, SpvOpINotEqual, type, high, extension));
}

Id spirv_intrinsic(SpirvWriter *writer, const IrInstruction *call, const IrFunction *callee)
{
    IrIntrinsic intrinsic = callee->intrinsic;
    if (ir_intrinsic_is_hint(intrinsic))
        return 0;
    if (twins[intrinsic].operand_count)
        return call_twin(writer, call, intrinsic);
    switch (intrinsic) {
    case IR_INTRINSIC_MEMCPY:
    case IR_INTRINSIC_MEMMOVE:
    case IR_INTRINSIC_MEMSET: write_memory_operation(writer, call, intrinsic); return 0;
    case IR_INTRINSIC_BSWAP: return swap_bytes(writer, call->value.type, argument(writer, call, 0));
    case IR_INTRINSIC_BITREVERSE:
        spirv_require(writer, SPIRV_BitInstructions);
        return COMPUTE(writer, SpvOpBitReverse, call->value.type, argument(writer, call, 0));
    case IR_INTRINSIC_FSHL:
    case IR_INTRINSIC_FSHR: return shift_funnel(writer, call, intrinsic == IR_INTRINSIC_FSHL);
    case IR_INTRINSIC_SADD_WITH_OVERFLOW: return check_sum(writer, call, SpvOpIAdd, "s_add_sat");
    case IR_INTRINSIC_UADD_WITH_OVERFLOW: return check_sum(writer, call, SpvOpIAdd, "u_add_sat");
    case IR_INTRINSIC_SSUB_WITH_OVERFLOW: return check_sum(writer, call, SpvOpISub, "s_sub_sat");
    case IR_INTRINSIC_USUB_WITH_OVERFLOW: return check_sum(writer, call, SpvOpISub, "u_sub_sat");
    case IR_INTRINSIC_SMUL_WITH_OVERFLOW: return check_product(writer, call, true);
    case IR_INTRINSIC_UMUL_WITH_OVERFLOW: return check_product(writer, call, false);
    case IR_INTRINSIC_EXPECT:
    case IR_INTRINSIC_EXPECT_WITH_PROBABILITY: return argument(writer, call, 0);
    default: return SPIRV_ERROR(writer, spirv_no_such_operation, .text = callee->global.name->text);
    }
}
