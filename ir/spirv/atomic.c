/* ir/spirv/atomic.c: atomics, barriers and fences (SPIR-V, "Atomic Instructions", "Barrier Instructions", "Scope"
 * and "Memory Semantics"). OpenCL C's orders, scopes and fence flags have other numbers in SPIR-V, and need not be
 * constants. */
#include "ir/spirv/writer.h"
#include "support/text.h"

enum {
    LOCAL_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask,
    GLOBAL_MEMORY = SpvMemorySemanticsCrossWorkgroupMemoryMask,
    IMAGE_MEMORY = SpvMemorySemanticsImageMemoryMask,
    SEQUENTIAL = SpvMemorySemanticsSequentiallyConsistentMask,
};

/* What each value of one of OpenCL C's enumerations becomes. Any other value is taken for the last. */
typedef struct Translation {
    uint32_t count;
    uint16_t values[8];
} Translation;

static const Translation memory_orders = {6,
                                          {0, SpvMemorySemanticsAcquireMask, SpvMemorySemanticsAcquireMask,
                                           SpvMemorySemanticsReleaseMask, SpvMemorySemanticsAcquireReleaseMask,
                                           SEQUENTIAL}};
static const Translation memory_scopes = {
    5, {SpvScopeInvocation, SpvScopeWorkgroup, SpvScopeDevice, SpvScopeCrossDevice, SpvScopeSubgroup}};
/* An atomic may not have the scope of one work-item; a wider one does no harm. */
static const Translation atomic_scopes = {
    5, {SpvScopeWorkgroup, SpvScopeWorkgroup, SpvScopeDevice, SpvScopeCrossDevice, SpvScopeSubgroup}};
static const Translation fence_flags = {8,
                                        {0, LOCAL_MEMORY, GLOBAL_MEMORY, LOCAL_MEMORY | GLOBAL_MEMORY, IMAGE_MEMORY,
                                         IMAGE_MEMORY | LOCAL_MEMORY, IMAGE_MEMORY | GLOBAL_MEMORY,
                                         IMAGE_MEMORY | LOCAL_MEMORY | GLOBAL_MEMORY}};

static uint32_t translate_constant(const Translation *translation, const IrValue *constant)
{
    return translation->values[MIN(ir_unsigned_value(constant), translation->count - 1)];
}

/* The result also has `more_bits` set. */
static Id translate(SpirvWriter *writer, const Translation *translation, const IrValue *value, uint32_t more_bits)
{
    if (value->kind == IR_INTEGER)
        return spirv_word(writer, translate_constant(translation, value) | more_bits);
    Id given = spirv_value(writer, value);
    Id result = spirv_word(writer, translation->values[translation->count - 1] | more_bits);
    for (uint32_t i = 0; i < translation->count - 1; i++) {
        Id is_this = spirv_compare(writer, SpvOpIEqual, value->type, given, spirv_integer(writer, value->type, i));
        result = COMPUTE(writer, SpvOpSelect, writer->module->i32, is_this,
                         spirv_word(writer, translation->values[i] | more_bits), result);
    }
    return result;
}

static Id memory_scope(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t index, SpvScope unless_given)
{
    return index < call->count ? translate(writer, &memory_scopes, call->arguments[index], 0)
                               : spirv_word(writer, unless_given);
}

static Id atomic_scope(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t index)
{
    return index < call->count ? translate(writer, &atomic_scopes, call->arguments[index], 0)
                               : spirv_word(writer, SpvScopeDevice);
}

/* OpenCL C's barrier only releases and acquires, and a device of 3.0 need have no stronger order. An OpenCL 1.2
 * environment has no weaker one (the environment, "Validation Rules"). */
static uint32_t barrier_order(const SpirvWriter *writer)
{
    return writer->opencl_version >= 300 ? SpvMemorySemanticsAcquireReleaseMask : SEQUENTIAL;
}

SpvScope spirv_execution_scope(const IrLowering *lowering)
{
    return lowering->flags & IR_ACROSS_SUB_GROUP ? SpvScopeSubgroup : SpvScopeWorkgroup;
}

Id spirv_barrier_scope(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t index)
{
    return memory_scope(writer, call, index, spirv_execution_scope(call->lowering));
}

Id spirv_fence_semantics(SpirvWriter *writer, const IrValue *flags, uint32_t order)
{
    return translate(writer, &fence_flags, flags, order);
}

/* A control barrier takes flags and perhaps a scope. A memory barrier takes flags, an order and a scope. */
Id spirv_barrier(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const IrValue *flags = call->arguments[0];
    if (call->instruction->number == SpvOpControlBarrier) {
        SpvScope group = spirv_execution_scope(call->lowering);
        EMIT(writer, ControlBarrier, spirv_word(writer, group), memory_scope(writer, call, 1, group),
             translate(writer, &fence_flags, flags, barrier_order(writer)));
        return 0;
    }
    const IrValue *order = call->arguments[1];
    Id semantics = order->kind == IR_INTEGER
                       ? translate(writer, &fence_flags, flags, translate_constant(&memory_orders, order))
                       : COMPUTE(writer, SpvOpBitwiseOr, writer->module->i32, translate(writer, &fence_flags, flags, 0),
                                 translate(writer, &memory_orders, order, 0));
    EMIT(writer, MemoryBarrier, memory_scope(writer, call, 2, SpvScopeWorkgroup), semantics);
    return 0;
}

/* In an OpenCL 1.2 environment, a fence must be sequentially consistent. */
Id spirv_fence(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    const char *rule = call->lowering->name;
    uint32_t order = writer->opencl_version < 200     ? SEQUENTIAL
                     : text_is(rule, "acquire_fence") ? SpvMemorySemanticsAcquireMask
                     : text_is(rule, "release_fence") ? SpvMemorySemanticsReleaseMask
                                                      : SpvMemorySemanticsAcquireReleaseMask;
    EMIT(writer, MemoryBarrier, spirv_word(writer, SpvScopeWorkgroup),
         translate(writer, &fence_flags, call->arguments[0], order));
    return 0;
}

/* The bits for local and global memory are in the order of OpenCL C's flags. */
Id spirv_fence_flags(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    Id semantics = COMPUTE(writer, SpvOpGenericPtrMemSemantics, call->result, spirv_value(writer, call->arguments[0]));
    return COMPUTE(writer, SpvOpShiftRightLogical, call->result, semantics,
                   spirv_word(writer, SpvMemorySemanticsWorkgroupMemoryShift));
}

/* An atomic orders the memory that its object is in. */
static uint32_t memory_of(SpirvWriter *writer, const IrValue *pointer)
{
    switch (spirv_storage_class(writer, pointer->type)) {
    case SpvStorageClassWorkgroup: return LOCAL_MEMORY;
    case SpvStorageClassCrossWorkgroup: return GLOBAL_MEMORY;
    default: return LOCAL_MEMORY | GLOBAL_MEMORY;
    }
}

static Id memory_semantics(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t index)
{
    const IrValue *order = index < call->count ? call->arguments[index] : NULL;
    if (call->lowering->flags & IR_IS_RELAXED || (order && ir_is_zero(order)))
        return spirv_word(writer, SpvMemorySemanticsMaskNone);
    uint32_t memory = memory_of(writer, call->arguments[0]);
    return order ? translate(writer, &memory_orders, order, memory) : spirv_word(writer, SEQUENTIAL | memory);
}

/* The capabilities for reals have rows in the order half, float, double. */
static void require_atomic(SpirvWriter *writer, SpvOp opcode, const IrType *type)
{
    unsigned width = type->bits / 32;
    if (opcode == SpvOpAtomicFAddEXT)
        spirv_require(writer, SPIRV_AtomicFloat16AddEXT + width);
    else if (opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT)
        spirv_require(writer, SPIRV_AtomicFloat16MinMaxEXT + width);
    else if (type->bits == 64)
        spirv_require(writer, SPIRV_Int64Atomics);
    else if (type->bits != 32 && !ir_is_floating(type))
        spirv_refuse(writer, "an atomic operation on anything but a real or an integer of 32 or 64 bits");
}

/* Without an extension, the environment has atomics only on integers. So a float or a double is loaded, stored and
 * exchanged as its bits. This gives the type that the instruction works on. */
static IrType *atomic_type(SpirvWriter *writer, SpvOp opcode, IrType *type)
{
    bool only_moves = opcode == SpvOpAtomicLoad || opcode == SpvOpAtomicStore || opcode == SpvOpAtomicExchange;
    require_atomic(writer, opcode, type);
    return only_moves && ir_is_floating(type) && type->bits >= 32 ? ir_integer_type(writer->module, type->bits) : type;
}

static Id reinterpreted(SpirvWriter *writer, Id value, const IrType *from, IrType *to)
{
    return from == to ? value : COMPUTE(writer, SpvOpBitcast, to, value);
}

/* The arguments are the object, the values that the instruction has, and then perhaps an order and a scope. */
Id spirv_atomic(SpirvWriter *writer, const SpirvBuiltinCall *call, bool negates_operand)
{
    const char *letters = call->instruction->operands;
    uint32_t mark = writer->stack.count, order = 0;
    for (const char *letter = letters; *letter; letter++)
        order += *letter == OPERAND_ID;
    IrType *type = call->arguments[0]->type->element, *worked_on = atomic_type(writer, call->instruction->number, type);
    spirv_push(writer, spirv_pointer_to(writer, call->arguments[0], worked_on));
    spirv_push(writer, atomic_scope(writer, call, order + 1));
    for (const char *letter = letters; *letter; letter++)
        if (*letter == OPERAND_MEMORY_SEMANTICS)
            spirv_push(writer, memory_semantics(writer, call, order));
    for (uint32_t i = order - 1; i > 0; i--) { /* a comparison has the new value before the expected one */
        Id value = reinterpreted(writer, spirv_value(writer, call->arguments[i]), type, worked_on);
        spirv_push(writer, negates_operand ? COMPUTE(writer, SpvOpFNegate, call->result, value) : value);
    }
    SpirvBuiltinCall on_bits = *call;
    on_bits.result = call->result == type ? worked_on : call->result;
    return reinterpreted(writer, spirv_finish_builtin(writer, &on_bits, mark), on_bits.result, call->result);
}

/* The arguments are the object, a pointer to what is expected there, and the new value; then perhaps two orders and a
 * scope. Reals are compared by their bits. What was found is stored only if it was not what was expected. */
Id spirv_compare_exchange(SpirvWriter *writer, const SpirvBuiltinCall *call)
{
    IrType *type = call->arguments[2]->type, *bits = ir_integer_type(writer->module, type->bits);
    require_atomic(writer, SpvOpAtomicCompareExchange, bits);
    Id object = spirv_pointer_to(writer, call->arguments[0], bits);
    Id place = spirv_pointer_to(writer, call->arguments[1], bits), expected = COMPUTE(writer, SpvOpLoad, bits, place);
    Id desired = reinterpreted(writer, spirv_value(writer, call->arguments[2]), type, bits);
    Id found = COMPUTE(writer, SpvOpAtomicCompareExchange, bits, object, atomic_scope(writer, call, 5),
                       memory_semantics(writer, call, 3), memory_semantics(writer, call, 4), desired, expected);
    Id succeeded = spirv_compare(writer, SpvOpIEqual, bits, found, expected);
    Id failure = spirv_new_id(writer), after = spirv_new_id(writer);
    EMIT(writer, BranchConditional, succeeded, after, failure);
    spirv_begin_block(writer, failure);
    EMIT(writer, Store, place, found);
    EMIT(writer, Branch, after);
    spirv_begin_block(writer, after);
    return succeeded;
}

/* The IR's own atomics, which GNU C's builtins make */

static Id ordering_semantics(SpirvWriter *writer, IrOrdering ordering, uint32_t memory)
{
    static const uint8_t orders[] = {[IR_ACQUIRE] = SpvMemorySemanticsAcquireMask,
                                     [IR_RELEASE] = SpvMemorySemanticsReleaseMask,
                                     [IR_ACQ_REL] = SpvMemorySemanticsAcquireReleaseMask,
                                     [IR_SEQ_CST] = SEQUENTIAL};
    return spirv_word(writer, orders[ordering] ? orders[ordering] | memory : SpvMemorySemanticsMaskNone);
}

static Id write_update(SpirvWriter *writer, const IrInstruction *update, Id scope, Id semantics)
{
    static const uint16_t opcodes[] = {
        [IR_RMW_XCHG] = SpvOpAtomicExchange, [IR_RMW_ADD] = SpvOpAtomicIAdd,     [IR_RMW_SUB] = SpvOpAtomicISub,
        [IR_RMW_AND] = SpvOpAtomicAnd,       [IR_RMW_OR] = SpvOpAtomicOr,        [IR_RMW_XOR] = SpvOpAtomicXor,
        [IR_RMW_MAX] = SpvOpAtomicSMax,      [IR_RMW_MIN] = SpvOpAtomicSMin,     [IR_RMW_UMAX] = SpvOpAtomicUMax,
        [IR_RMW_UMIN] = SpvOpAtomicUMin,     [IR_RMW_FADD] = SpvOpAtomicFAddEXT, [IR_RMW_FSUB] = SpvOpAtomicFAddEXT,
        [IR_RMW_FMAX] = SpvOpAtomicFMaxEXT,  [IR_RMW_FMIN] = SpvOpAtomicFMinEXT};
    IrAtomicOperation operation = ir_atomic_of(update)->operation;
    IrType *type = update->value.type;
    if (!opcodes[operation])
        return spirv_refuse(writer, "an atomic nand");
    IrType *worked_on = atomic_type(writer, opcodes[operation], type);
    Id pointer = spirv_pointer_to(writer, update->operands[0], worked_on);
    Id value = reinterpreted(writer, spirv_value(writer, update->operands[1]), type, worked_on);
    value = operation == IR_RMW_FSUB ? COMPUTE(writer, SpvOpFNegate, type, value) : value;
    return reinterpreted(writer, COMPUTE(writer, opcodes[operation], worked_on, pointer, scope, semantics, value),
                         worked_on, type);
}

Id spirv_atomic_instruction(SpirvWriter *writer, const IrInstruction *instruction)
{
    const IrAtomic *atomic = ir_atomic_of(instruction);
    IrOpcode opcode = instruction->value.opcode;
    Id scope = spirv_word(writer, SpvScopeDevice);
    if (opcode == IR_FENCE) {
        EMIT(writer, MemoryBarrier, scope, ordering_semantics(writer, atomic->ordering, LOCAL_MEMORY | GLOBAL_MEMORY));
        return 0;
    }
    const IrValue *object = instruction->operands[opcode == IR_STORE];
    IrType *type = object->type->element;
    /* No atomic may point at constant memory, which nothing can change anyway. */
    if (opcode == IR_LOAD && spirv_storage_class(writer, object->type) == SpvStorageClassUniformConstant)
        return COMPUTE(writer, SpvOpLoad, type, spirv_value(writer, object));
    uint32_t memory = memory_of(writer, object);
    Id semantics = ordering_semantics(writer, atomic->ordering, memory);
    if (opcode == IR_ATOMICRMW)
        return write_update(writer, instruction, scope, semantics);
    IrType *worked_on = atomic_type(writer, SpvOpAtomicLoad, type);
    Id pointer = spirv_pointer_to(writer, object, worked_on);
    if (opcode == IR_LOAD)
        return reinterpreted(writer, COMPUTE(writer, SpvOpAtomicLoad, worked_on, pointer, scope, semantics), worked_on,
                             type);
    if (opcode == IR_STORE) {
        EMIT(writer, AtomicStore, pointer, scope, semantics,
             reinterpreted(writer, spirv_value(writer, instruction->operands[0]), type, worked_on));
        return 0;
    }
    Id expected = spirv_value(writer, instruction->operands[1]);
    Id found = COMPUTE(writer, SpvOpAtomicCompareExchange, type, pointer, scope, semantics,
                       ordering_semantics(writer, atomic->failure_ordering, memory),
                       spirv_value(writer, instruction->operands[2]), expected);
    return CONSTRUCT(writer, instruction->value.type, found, spirv_compare(writer, SpvOpIEqual, type, found, expected));
}
