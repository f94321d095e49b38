/* ir/spirv/cast.c: the IR's casts and OpenCL C's convert_ functions (SPIR-V, "Conversion Instructions"). */
#include "ir/spirv/writer.h"

Id spirv_truth_as_integer(SpirvWriter *writer, Id truth, IrType *type, int64_t if_true)
{
    return COMPUTE(writer, SpvOpSelect, type, truth, spirv_integer(writer, type, if_true), spirv_zero(writer, type));
}

/* No instruction looks into a handle, but some are made from integers, and events and queues are compared. */
static Id reinterpret_in_memory(SpirvWriter *writer, Id value, IrType *from, IrType *to)
{
    if (writer->is_in_constant)
        return spirv_refuse(writer, "a handle that is made from a number before the program runs");
    Id variable = spirv_local_variable(writer, ir_pointer_type(writer->module, from, 0));
    EMIT(writer, Store, variable, value);
    return COMPUTE(writer, SpvOpLoad, to,
                   COMPUTE(writer, SpvOpBitcast, ir_pointer_type(writer->module, to, 0), variable));
}

static Id cast_by_way_of_integer(SpirvWriter *writer, Id value, IrType *from, IrType *to)
{
    IrType *address = ir_size_type(writer->module, 0);
    return spirv_cast_address(writer, spirv_cast_address(writer, value, from, address), address, to);
}

static bool overlaps_generic(SpvStorageClass storage)
{
    return storage != SpvStorageClassUniformConstant;
}

/* One instruction changes either the pointee or the storage class, and that only to or from Generic. */
static Id cast_pointer(SpirvWriter *writer, Id value, IrType *from, IrType *to)
{
    if (from->address_space == to->address_space)
        return COMPUTE(writer, SpvOpBitcast, to, value);
    SpvStorageClass source = spirv_storage_class(writer, from), target = spirv_storage_class(writer, to);
    bool widens = target == SpvStorageClassGeneric && overlaps_generic(source);
    if (!widens && !(source == SpvStorageClassGeneric && overlaps_generic(target)))
        return cast_by_way_of_integer(writer, value, from, to);
    value = spirv_cast_address(writer, value, from, ir_pointer_type(writer->module, to->element, from->address_space));
    return COMPUTE(writer, widens ? SpvOpPtrCastToGeneric : SpvOpGenericCastToPtr, to, value);
}

Id spirv_cast_address(SpirvWriter *writer, Id value, IrType *from, IrType *to)
{
    if (from == to)
        return value;
    if (spirv_handle_kind(from) || spirv_handle_kind(to)) {
        IrType *address = ir_size_type(writer->module, 0);
        return from == address || to == address ? reinterpret_in_memory(writer, value, from, to)
                                                : cast_by_way_of_integer(writer, value, from, to);
    }
    if (ir_is_pointer(from))
        return ir_is_pointer(to) ? cast_pointer(writer, value, from, to)
                                 : COMPUTE(writer, SpvOpConvertPtrToU, to, value);
    return COMPUTE(writer, ir_is_pointer(to) ? SpvOpConvertUToPtr : SpvOpUConvert, to, value);
}

Id spirv_pointer_to(SpirvWriter *writer, const IrValue *pointer, IrType *pointee)
{
    return spirv_cast_address(writer, spirv_value(writer, pointer), pointer->type,
                              ir_pointer_type(writer->module, pointee, pointer->type->address_space));
}

static Id write_address_cast(SpirvWriter *writer, const IrInstruction *cast)
{
    IrValue *source = cast->operands[0], *origin = source->kind == IR_INSTRUCTION ? source : ir_strip_casts(source);
    IrType *to = cast->value.type;
    /* A block literal holds the address of its function, but blocks are called and enqueued by name. */
    if (origin->kind == IR_FUNCTION && ir_is_pointer(to) && spirv_storage_class(writer, to) == SpvStorageClassGeneric)
        return spirv_zero(writer, to);
    if (spirv_is_cast_for_waiting(writer, cast))
        return spirv_value(writer, source);
    /* CLK_NULL_EVENT and CLK_NULL_RESERVE_ID are all ones, cast by way of a generic pointer, which the device may not
     * have. Drivers know the first as a null, and the second by its bits. */
    const IrInstruction *from_integer = spirv_handle_kind(to) ? ir_match(origin, IR_INTTOPTR) : NULL;
    source = from_integer ? from_integer->operands[0] : source;
    if (spirv_handle_kind(to) == SpvOpTypeDeviceEvent && source->kind == IR_INTEGER && ir_signed_value(source) == -1)
        return spirv_zero(writer, to);
    return spirv_cast_address(writer, spirv_value(writer, source), source->type, to);
}

static Id cast_truth(SpirvWriter *writer, const IrInstruction *cast, Id truth)
{
    IrType *to = cast->value.type;
    IrOpcode opcode = cast->value.opcode;
    if (opcode == IR_BITCAST)
        return spirv_refuse(writer, "a vector of bools as the bits of an integer");
    int if_true = opcode == IR_SEXT || opcode == IR_SITOFP ? -1 : 1;
    if (!ir_is_floating(ir_scalar_type(to)))
        return spirv_truth_as_integer(writer, truth, to, if_true);
    return COMPUTE(writer, SpvOpSelect, to, truth, spirv_constant(writer, ir_float(writer->module, to, if_true)),
                   spirv_zero(writer, to));
}

static Id cast_to_truth(SpirvWriter *writer, const IrInstruction *cast, Id value)
{
    IrType *from = cast->operands[0]->type;
    if (ir_is_floating(ir_scalar_type(from))) {
        from = ir_shaped_like(writer->module, writer->module->i32, from);
        value = COMPUTE(writer, SpvOpConvertFToS, from, value);
    }
    Id low_bit = COMPUTE(writer, SpvOpBitwiseAnd, from, value, spirv_integer(writer, from, 1));
    return spirv_compare(writer, SpvOpINotEqual, from, low_bit, spirv_zero(writer, from));
}

Id spirv_cast(SpirvWriter *writer, const IrInstruction *cast)
{
    static const uint8_t conversions[IR_OPCODE_COUNT] = {
        [IR_TRUNC] = SpvOpUConvert,     [IR_ZEXT] = SpvOpUConvert,      [IR_SEXT] = SpvOpSConvert,
        [IR_FPTRUNC] = SpvOpFConvert,   [IR_FPEXT] = SpvOpFConvert,     [IR_FPTOUI] = SpvOpConvertFToU,
        [IR_FPTOSI] = SpvOpConvertFToS, [IR_UITOFP] = SpvOpConvertUToF, [IR_SITOFP] = SpvOpConvertSToF,
        [IR_BITCAST] = SpvOpBitcast,
    };
    IrType *from = cast->operands[0]->type, *to = cast->value.type;
    if (ir_is_pointer(ir_scalar_type(from)) || ir_is_pointer(ir_scalar_type(to)))
        return write_address_cast(writer, cast);
    Id value = spirv_value(writer, cast->operands[0]);
    if (from == to)
        return value;
    if (ir_scalar_type(from)->bits == 1)
        return cast_truth(writer, cast, value);
    if (ir_scalar_type(to)->bits == 1)
        return cast_to_truth(writer, cast, value);
    return COMPUTE(writer, conversions[cast->value.opcode], to, value);
}

SpvFPRoundingMode spirv_rounding_mode(const IrLowering *lowering)
{
    return lowering->flags & IR_ROUNDS_TO_ZERO ? SpvFPRoundingModeRTZ
           : lowering->flags & IR_ROUNDS_UP    ? SpvFPRoundingModeRTP
           : lowering->flags & IR_ROUNDS_DOWN  ? SpvFPRoundingModeRTN
                                               : SpvFPRoundingModeRTE;
}

static Id convert_integer(SpirvWriter *writer, const SpirvBuiltinCall *call, Id value)
{
    uint32_t from_bits = ir_scalar_type(call->arguments[0]->type)->bits, to_bits = ir_scalar_type(call->result)->bits;
    uint32_t flags = call->lowering->flags;
    bool is_signed = flags & IR_TAKES_SIGNED, becomes_signed = flags & IR_GIVES_SIGNED,
         saturates = flags & IR_SATURATES;
    if (saturates && is_signed != becomes_signed)
        return COMPUTE(writer, is_signed ? SpvOpSatConvertSToU : SpvOpSatConvertUToS, call->result, value);
    if (from_bits == to_bits)
        return value;
    Id id = COMPUTE(writer, is_signed ? SpvOpSConvert : SpvOpUConvert, call->result, value);
    if (saturates && to_bits < from_bits)
        DECORATE(writer, id, SaturatedConversion);
    return id;
}

Id spirv_conversion(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const IrLowering *lowering = call->lowering;
    IrType *from = call->arguments[0]->type;
    bool is_from_real = ir_is_floating(ir_scalar_type(from)), is_to_real = ir_is_floating(ir_scalar_type(call->result));
    Id value = spirv_value(writer, call->arguments[0]);
    if (!is_from_real && !is_to_real)
        return convert_integer(writer, call, value);
    if (from == call->result)
        return value;
    SpvOp opcode = !is_to_real    ? (lowering->flags & IR_GIVES_SIGNED ? SpvOpConvertFToS : SpvOpConvertFToU)
                   : is_from_real ? SpvOpFConvert
                                  : (lowering->flags & IR_TAKES_SIGNED ? SpvOpConvertSToF : SpvOpConvertUToF);
    Id id = COMPUTE(writer, opcode, call->result, value);
    if (lowering->flags & IR_SATURATES)
        DECORATE(writer, id, SaturatedConversion);
    if (lowering->flags & IR_ROUNDING_MASK)
        DECORATE(writer, id, FPRoundingMode, spirv_rounding_mode(lowering));
    return id;
}
