/* ir/spirv/instruction.c: the IR's instructions as SPIR-V's (SPIR-V, "Instructions"). Most have a twin. The chief
 * difference is that i1 is no integer there but a bool, with operations of its own. */
#include "ir/spirv/writer.h"

static Id operand(SpirvWriter *writer, const IrInstruction *instruction, size_t index)
{
    return spirv_value(writer, instruction->operands[index]);
}

static void push_operands(SpirvWriter *writer, const IrInstruction *instruction, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        spirv_push(writer, operand(writer, instruction, i));
}

static bool is_truth(IrType *type)
{
    return ir_scalar_type(type)->bits == 1;
}

/* Not by OpCompositeConstruct, which the translator in many drivers takes only with constants. */
Id spirv_construct(SpirvWriter *writer, IrType *type, const Id *members, size_t count)
{
    Id whole = spirv_constant(writer, ir_undef(writer->module, type));
    for (uint32_t i = 0; i < count; i++)
        whole = COMPUTE(writer, SpvOpCompositeInsert, type, members[i], whole, i);
    return whole;
}

Id spirv_splat(SpirvWriter *writer, IrType *type, Id scalar)
{
    if (!ir_is_vector(type))
        return scalar;
    Id vector = CONSTRUCT(writer, type, scalar);
    uint32_t mark = writer->stack.count;
    spirv_push(writer, vector);
    spirv_push(writer, vector);
    for (uint64_t i = 0; i < type->count; i++)
        spirv_push(writer, 0);
    return spirv_compute_pushed(writer, SpvOpVectorShuffle, type, mark);
}

Id spirv_compare(SpirvWriter *writer, SpvOp opcode, IrType *type, Id left, Id right)
{
    return COMPUTE(writer, opcode, ir_shaped_like(writer->module, writer->module->i1, type), left, right);
}

static Id write_logic(SpirvWriter *writer, const IrInstruction *instruction)
{
    SpvOp opcode;
    switch (instruction->value.opcode) {
    case IR_AND:
    case IR_MUL: opcode = SpvOpLogicalAnd; break;
    case IR_OR: opcode = SpvOpLogicalOr; break;
    case IR_XOR:
    case IR_ADD:
    case IR_SUB: opcode = SpvOpLogicalNotEqual; break;
    /* One bit can be divided only by 1, and shifted only by 0. */
    case IR_UREM:
    case IR_SREM: return spirv_zero(writer, instruction->value.type);
    default: return operand(writer, instruction, 0);
    }
    return COMPUTE(writer, opcode, instruction->value.type, operand(writer, instruction, 0),
                   operand(writer, instruction, 1));
}

static void describe_fast_math(SpirvWriter *writer, Id id, unsigned flags)
{
    uint32_t mode =
        (flags & IR_NNAN ? SpvFPFastMathModeNotNaNMask : 0) | (flags & IR_NINF ? SpvFPFastMathModeNotInfMask : 0) |
        (flags & IR_NSZ ? SpvFPFastMathModeNSZMask : 0) | (flags & IR_ARCP ? SpvFPFastMathModeAllowRecipMask : 0) |
        ((flags & IR_FAST) == IR_FAST ? SpvFPFastMathModeFastMask : 0);
    if (mode)
        DECORATE(writer, id, FPFastMathMode, mode);
}

static Id write_binary(SpirvWriter *writer, const IrInstruction *instruction, SpvOp opcode)
{
    IrType *type = instruction->value.type;
    if (UNLIKELY(is_truth(type)))
        return write_logic(writer, instruction);
    Id id = COMPUTE(writer, opcode, type, operand(writer, instruction, 0), operand(writer, instruction, 1));
    unsigned flags = instruction->value.flags;
    if (flags & IR_FAST)
        describe_fast_math(writer, id, flags);
    if (spirv_may_use(writer, 4) && !writer->is_in_constant) {
        if (flags & IR_NSW)
            DECORATE(writer, id, NoSignedWrap);
        if (flags & IR_NUW)
            DECORATE(writer, id, NoUnsignedWrap);
    }
    return id;
}

static const uint16_t comparisons[] = {
    [IR_FCMP_OEQ] = SpvOpFOrdEqual,
    [IR_FCMP_OGT] = SpvOpFOrdGreaterThan,
    [IR_FCMP_OGE] = SpvOpFOrdGreaterThanEqual,
    [IR_FCMP_OLT] = SpvOpFOrdLessThan,
    [IR_FCMP_OLE] = SpvOpFOrdLessThanEqual,
    [IR_FCMP_ONE] = SpvOpFOrdNotEqual,
    [IR_FCMP_ORD] = SpvOpOrdered,
    [IR_FCMP_UNO] = SpvOpUnordered,
    [IR_FCMP_UEQ] = SpvOpFUnordEqual,
    [IR_FCMP_UGT] = SpvOpFUnordGreaterThan,
    [IR_FCMP_UGE] = SpvOpFUnordGreaterThanEqual,
    [IR_FCMP_ULT] = SpvOpFUnordLessThan,
    [IR_FCMP_ULE] = SpvOpFUnordLessThanEqual,
    [IR_FCMP_UNE] = SpvOpFUnordNotEqual,
    [IR_ICMP_EQ] = SpvOpIEqual,
    [IR_ICMP_NE] = SpvOpINotEqual,
    [IR_ICMP_UGT] = SpvOpUGreaterThan,
    [IR_ICMP_UGE] = SpvOpUGreaterThanEqual,
    [IR_ICMP_ULT] = SpvOpULessThan,
    [IR_ICMP_ULE] = SpvOpULessThanEqual,
    [IR_ICMP_SGT] = SpvOpSGreaterThan,
    [IR_ICMP_SGE] = SpvOpSGreaterThanEqual,
    [IR_ICMP_SLT] = SpvOpSLessThan,
    [IR_ICMP_SLE] = SpvOpSLessThanEqual,
};

/* Pointers and bools are compared as integers. A true bit is 1 unsigned and -1 signed, and -1 is in order for both. */
static Id comparable(SpirvWriter *writer, const IrValue *value)
{
    IrModule *module = writer->module;
    if (ir_is_pointer(value->type)) {
        IrType *address = ir_size_type(module, value->type->address_space);
        return value->kind == IR_ZERO ? spirv_zero(writer, address)
                                      : spirv_cast_address(writer, spirv_value(writer, value), value->type, address);
    }
    Id id = spirv_value(writer, value);
    return is_truth(value->type)
               ? spirv_truth_as_integer(writer, id, ir_shaped_like(module, module->i32, value->type), -1)
               : id;
}

static Id write_comparison(SpirvWriter *writer, const IrInstruction *instruction)
{
    IrPredicate predicate = instruction->detail;
    if (predicate == IR_FCMP_FALSE || predicate == IR_FCMP_TRUE)
        return spirv_integer(writer, instruction->value.type, predicate == IR_FCMP_TRUE);
    return COMPUTE(writer, comparisons[predicate], instruction->value.type,
                   comparable(writer, instruction->operands[0]), comparable(writer, instruction->operands[1]));
}

/* Before 1.4 a choice is made lane by lane, and only among numbers and pointers. The rest is chosen by a branch. */
static Id write_select(SpirvWriter *writer, const IrInstruction *select)
{
    IrType *type = select->value.type;
    Id condition = operand(writer, select, 0), if_true = operand(writer, select, 1);
    Id if_false = operand(writer, select, 2);
    if (ir_is_aggregate(type) || spirv_handle_kind(type)) {
        Id before = writer->frame.label, taken = spirv_new_id(writer), after = spirv_new_id(writer);
        EMIT(writer, BranchConditional, condition, taken, after);
        spirv_begin_block(writer, taken);
        EMIT(writer, Branch, after);
        spirv_begin_block(writer, after);
        return COMPUTE(writer, SpvOpPhi, type, if_true, taken, if_false, before);
    }
    if (!ir_is_vector(select->operands[0]->type))
        condition = spirv_splat(writer, ir_shaped_like(writer->module, writer->module->i1, type), condition);
    return COMPUTE(writer, SpvOpSelect, type, condition, if_true, if_false);
}

static Id write_alloca(SpirvWriter *writer, const IrInstruction *alloca)
{
    const IrValue *count = alloca->operand_count ? alloca->operands[0] : NULL;
    if (count && (count->kind != IR_INTEGER || ir_unsigned_value(count) != 1))
        return spirv_refuse(writer, "an allocation whose size is known only at run time");
    Id id = spirv_local_variable(writer, alloca->value.type);
    if (ir_alignment(alloca) > ir_alignment_of(writer->module, ir_named_type(alloca)))
        DECORATE(writer, id, Alignment, (uint32_t)ir_alignment(alloca));
    return id;
}

/* Begins a load or a store, and writes the memory operands that follow its `count` others. */
static inline uint32_t *begin_access(SpirvWriter *writer, const IrInstruction *access, SpvOp opcode, size_t count)
{
    uint32_t alignment = (uint32_t)ir_alignment(access);
    uint32_t *words = spirv_begin(&writer->frame.body, opcode, count + (alignment ? 2 : 1));
    words[count] = (alignment ? SpvMemoryAccessAlignedMask : 0) |
                   (access->value.flags & IR_VOLATILE ? SpvMemoryAccessVolatileMask : 0);
    if (alignment)
        words[count + 1] = alignment;
    return words;
}

static inline Id write_load(SpirvWriter *writer, const IrInstruction *load)
{
    if (UNLIKELY(load->value.flags & IR_ATOMIC))
        return spirv_atomic_instruction(writer, load);
    Id pointer = operand(writer, load, 0), type = spirv_value_type(writer, load->value.type), id = spirv_new_id(writer);
    uint32_t *words = begin_access(writer, load, SpvOpLoad, 3);
    words[0] = type;
    words[1] = id;
    words[2] = pointer;
    return id;
}

static inline Id write_store(SpirvWriter *writer, const IrInstruction *store)
{
    if (UNLIKELY(store->value.flags & IR_ATOMIC))
        return spirv_atomic_instruction(writer, store);
    Id value = operand(writer, store, 0), pointer = operand(writer, store, 1);
    uint32_t *words = begin_access(writer, store, SpvOpStore, 2);
    words[0] = pointer;
    words[1] = value;
    return 0;
}

static Id write_address(SpirvWriter *writer, const IrInstruction *gep)
{
    if (gep->operand_count == 1)
        return operand(writer, gep, 0);
    uint32_t mark = writer->stack.count;
    push_operands(writer, gep, 0, gep->operand_count);
    SpvOp opcode = gep->value.flags & IR_INBOUNDS ? SpvOpInBoundsPtrAccessChain : SpvOpPtrAccessChain;
    return spirv_compute_pushed(writer, opcode, gep->value.type, mark);
}

/* Extracting has one value before its indices, and inserting has two, which SPIR-V takes in the other order. */
static Id write_member_access(SpirvWriter *writer, const IrInstruction *access, bool inserts)
{
    uint32_t mark = writer->stack.count;
    if (inserts)
        spirv_push(writer, operand(writer, access, 1));
    spirv_push(writer, operand(writer, access, 0));
    for (uint32_t i = inserts ? 2 : 1; i < access->operand_count; i++)
        spirv_push(writer, (uint32_t)ir_unsigned_value(access->operands[i]));
    return spirv_compute_pushed(writer, inserts ? SpvOpCompositeInsert : SpvOpCompositeExtract, access->value.type,
                                mark);
}

static Id write_lane_access(SpirvWriter *writer, const IrInstruction *access, bool inserts)
{
    const IrValue *lane = access->operands[access->operand_count - 1];
    if (lane->kind == IR_INTEGER && ir_unsigned_value(lane) < access->operands[0]->type->count)
        return write_member_access(writer, access, inserts);
    if (is_truth(lane->type))
        return spirv_refuse(writer, "a lane whose index is a bool");
    uint32_t mark = writer->stack.count;
    push_operands(writer, access, 0, access->operand_count);
    return spirv_compute_pushed(writer, inserts ? SpvOpVectorInsertDynamic : SpvOpVectorExtractDynamic,
                                access->value.type, mark);
}

static Id write_shuffle(SpirvWriter *writer, const IrInstruction *shuffle)
{
    uint32_t mark = writer->stack.count;
    push_operands(writer, shuffle, 0, 2);
    for (uint64_t i = 0; i < shuffle->value.type->count; i++) {
        const IrValue *lane = ir_element(writer->module, shuffle->operands[2], i);
        spirv_push(writer, lane->kind == IR_INTEGER ? (uint32_t)ir_unsigned_value(lane) : UINT32_MAX);
    }
    return spirv_compute_pushed(writer, SpvOpVectorShuffle, shuffle->value.type, mark);
}

static Id write_call(SpirvWriter *writer, const IrInstruction *call)
{
    IrValue *target = call->operands[0];
    const IrFunction *callee = target->kind == IR_FUNCTION ? (IrFunction *)target : ir_real_callee(target);
    if (!callee)
        return spirv_refuse(writer, target->kind == IR_INLINE_ASM ? "assembly code" : "a call through a pointer");
    if (ir_is_intrinsic(callee))
        return spirv_intrinsic(writer, call, callee);
    const IrLowering *lowering = spirv_lowering(writer, callee);
    if (lowering && lowering->kind != IR_LOWER_TO_CALL)
        return spirv_builtin(writer, call, callee);
    /* The mode belongs to the entry point, and so must speak for the products in another module's functions too. */
    writer->forbids_contraction |= !lowering && !callee->first_block;
    if (callee->global.value_type != ir_call_of(call)->function_type)
        return spirv_refuse(writer, "a call whose arguments differ in type from the function's parameters");

    SpirvSymbol *caller = &writer->symbols[writer->frame.function->global.index];
    if (!caller->calls.count || VEC_LAST(caller->calls).callee != callee)
        VEC_PUSH(writer->arena, caller->calls, (SpirvCall){callee, call->loc});
    uint32_t mark = writer->stack.count;
    spirv_push(writer, spirv_function(writer, callee));
    push_operands(writer, call, 1, ir_call_of(call)->argument_count + 1);
    return spirv_compute_pushed(writer, SpvOpFunctionCall, call->value.type, mark);
}

static void write_switch(SpirvWriter *writer, const IrInstruction *instruction)
{
    enum { MOST_CASES = 16383 };
    const IrValue *selector = instruction->operands[0];
    if (instruction->operand_count / 2 - 1 > MOST_CASES) {
        SPIRV_ERROR(writer, spirv_limit, .count = MOST_CASES, .text = "cases in a switch");
        return;
    }
    uint32_t mark = writer->stack.count;
    Id id = spirv_value(writer, selector);
    spirv_push(writer, is_truth(selector->type) ? spirv_truth_as_integer(writer, id, writer->module->i32, 1) : id);
    spirv_push(writer, operand(writer, instruction, 1));
    for (uint32_t i = 2; i < instruction->operand_count; i += 2) {
        uint64_t value = ir_unsigned_value(instruction->operands[i]);
        spirv_push(writer, (uint32_t)value);
        if (selector->type->bits > 32)
            spirv_push(writer, (uint32_t)(value >> 32));
        spirv_push(writer, operand(writer, instruction, i + 1));
    }
    spirv_emit_pushed(writer, &writer->frame.body, SpvOpSwitch, mark);
}

static void write_branch(SpirvWriter *writer, const IrInstruction *branch)
{
    if (branch->operand_count == 1 || branch->operands[1] == branch->operands[2])
        EMIT(writer, Branch, branch->operands[branch->operand_count - 1]->number);
    else
        EMIT(writer, BranchConditional, operand(writer, branch, 0), branch->operands[1]->number,
             branch->operands[2]->number);
}

static void write_return(SpirvWriter *writer, const IrInstruction *ret)
{
    if (ret->operand_count)
        EMIT(writer, ReturnValue, operand(writer, ret, 0));
    else
        spirv_begin(&writer->frame.body, SpvOpReturn, 0);
}

static Id write_other(SpirvWriter *writer, const IrInstruction *instruction)
{
    static const uint8_t binary_operations[IR_OPCODE_COUNT] = {
        [IR_ADD] = SpvOpIAdd,
        [IR_SUB] = SpvOpISub,
        [IR_MUL] = SpvOpIMul,
        [IR_UDIV] = SpvOpUDiv,
        [IR_SDIV] = SpvOpSDiv,
        [IR_UREM] = SpvOpUMod,
        [IR_SREM] = SpvOpSRem,
        [IR_SHL] = SpvOpShiftLeftLogical,
        [IR_LSHR] = SpvOpShiftRightLogical,
        [IR_ASHR] = SpvOpShiftRightArithmetic,
        [IR_AND] = SpvOpBitwiseAnd,
        [IR_OR] = SpvOpBitwiseOr,
        [IR_XOR] = SpvOpBitwiseXor,
        [IR_FADD] = SpvOpFAdd,
        [IR_FSUB] = SpvOpFSub,
        [IR_FMUL] = SpvOpFMul,
        [IR_FDIV] = SpvOpFDiv,
        [IR_FREM] = SpvOpFRem,
    };
    IrOpcode opcode = instruction->value.opcode;
    /* A driver may fuse any product with a sum unless it is told not to. Codegen has fused those that it may. */
    writer->forbids_contraction |= opcode == IR_FMUL && !(instruction->value.flags & IR_CONTRACT);
    if (binary_operations[opcode])
        return write_binary(writer, instruction, binary_operations[opcode]);
    switch (ir_opcode_class(opcode)) {
    case IR_CLASS_CAST: return spirv_cast(writer, instruction);
    case IR_CLASS_DEBUG_RECORD: return 0;
    default: return SPIRV_ERROR(writer, spirv_no_such_operation, .text = ir_opcode_spelling(opcode));
    }
}

Id spirv_operation(SpirvWriter *writer, const IrInstruction *instruction)
{
    switch (instruction->value.opcode) {
    case IR_RET: write_return(writer, instruction); return 0;
    case IR_BR: write_branch(writer, instruction); return 0;
    case IR_SWITCH: write_switch(writer, instruction); return 0;
    case IR_UNREACHABLE: spirv_begin(&writer->frame.body, SpvOpUnreachable, 0); return 0;
    case IR_ALLOCA: return write_alloca(writer, instruction);
    case IR_LOAD: return write_load(writer, instruction);
    case IR_STORE: return write_store(writer, instruction);
    case IR_GETELEMENTPTR: return write_address(writer, instruction);
    case IR_FENCE:
    case IR_CMPXCHG:
    case IR_ATOMICRMW: return spirv_atomic_instruction(writer, instruction);
    case IR_FNEG: return COMPUTE(writer, SpvOpFNegate, instruction->value.type, operand(writer, instruction, 0));
    case IR_FREEZE: return operand(writer, instruction, 0);
    case IR_ICMP:
    case IR_FCMP: return write_comparison(writer, instruction);
    case IR_PHI: return spirv_phi(writer, instruction);
    case IR_SELECT: return write_select(writer, instruction);
    case IR_CALL: return write_call(writer, instruction);
    case IR_EXTRACTELEMENT: return write_lane_access(writer, instruction, false);
    case IR_INSERTELEMENT: return write_lane_access(writer, instruction, true);
    case IR_SHUFFLEVECTOR: return write_shuffle(writer, instruction);
    case IR_EXTRACTVALUE: return write_member_access(writer, instruction, false);
    case IR_INSERTVALUE: return write_member_access(writer, instruction, true);
    default: return write_other(writer, instruction);
    }
}

static Id write_with_notes(SpirvWriter *writer, const IrInstruction *instruction)
{
    const IrNotes *notes = ir_find_notes(writer->frame.function, instruction);
    if (notes->debug_location && instruction->value.opcode != IR_PHI)
        spirv_write_line(writer, notes->debug_location);
    Id first_new = writer->next_id, id = spirv_operation(writer, instruction);
    if (id >= first_new)
        spirv_name(writer, id, notes->name);
    return id;
}

void spirv_write_instructions(SpirvWriter *writer, IrBlock *block)
{
    IR_FOR_EACH_INSTRUCTION (instruction, block) {
        writer->loc = instruction->loc;
        if (UNLIKELY(writer->trace))
            spirv_trace(writer, &instruction->value);
        instruction->value.number = UNLIKELY(instruction->value.flags & IR_HAS_NOTES)
                                        ? write_with_notes(writer, instruction)
                                        : spirv_operation(writer, instruction);
    }
}
