/* ir/builder.c: appends instructions to a function, or folds them (LLVM, "Instruction Reference"). */
#include "ir/builder.h"

#include "ir/verify/verify.h"

/* A long run of operations on an address, as in a + 1 + 1 + ..., must not become one deep expression. */
enum { DEEPEST_EXPRESSION = 8 };

IrBuilder ir_begin_function(IrModule *module, IrFunction *function)
{
    IrBuilder builder = {.module = module, .function = function, .loc = function->global.loc};
    builder.keeps_names = module->context->options.code.keep_value_names;
    ir_make_arguments(module, function);
    ir_start_block(&builder, ir_block(&builder, "entry"));
    return builder;
}

bool ir_finish_function(IrBuilder *builder)
{
    return ir_verify_function(builder->module, builder->function);
}

IrValue *ir_named(IrBuilder *builder, IrValue *value, const char *name)
{
    if (LIKELY(!builder->keeps_names) || !name || !*name)
        return value;
    if (value->kind == IR_ARGUMENT)
        ((IrArgument *)value)->name = ir_name(builder->module, name);
    else if (value->kind == IR_INSTRUCTION && ir_has_result((IrInstruction *)value))
        ir_notes(builder->module, builder->function, (IrInstruction *)value)->name = ir_name(builder->module, name);
    return value;
}

void ir_annotate(IrBuilder *builder, IrValue *instruction, const char *kind, IrValue *node)
{
    if (!instruction || instruction->kind != IR_INSTRUCTION)
        return;
    IrNotes *notes = ir_notes(builder->module, builder->function, (IrInstruction *)instruction);
    ir_attach(builder->module, &notes->attachments, kind, node);
}

IrBlock *ir_block(IrBuilder *builder, const char *name)
{
    return ir_block_new(builder->module, builder->keeps_names && name ? ir_name(builder->module, name) : NULL);
}

void ir_note_origin(IrBuilder *builder, const IrValue *value)
{
    Arena *arena = builder->module->arena;
    if (UNLIKELY(builder->origin))
        *map_slot(arena, &builder->function->notes, map_key(value)) =
            arena_copy(arena, &(IrNotes){.origin = builder->origin}, sizeof(IrNotes));
}

const void *ir_origin_of(const IrFunction *function, const IrValue *value)
{
    const IrNotes *notes = value->kind == IR_INSTRUCTION ? ir_find_notes(function, (const IrInstruction *)value)
                                                         : map_get(&function->notes, map_key(value));
    return notes ? notes->origin : NULL;
}

void ir_start_block(IrBuilder *builder, IrBlock *block)
{
    ir_br(builder, block);
    ir_append_block(builder->function, block);
    ir_note_origin(builder, &block->value);
    builder->block = block;
}

IrBlock *ir_current_block(IrBuilder *builder)
{
    if (UNLIKELY(!builder->block))
        ir_start_block(builder, ir_block(builder, "unreachable"));
    return builder->block;
}

IrBlock *ir_suspend_block(IrBuilder *builder)
{
    IrBlock *block = ir_current_block(builder);
    builder->block = NULL;
    return block;
}

void ir_resume_block(IrBuilder *builder, IrBlock *block)
{
    builder->block = block;
}

static COLD void take_notes(IrBuilder *builder, IrInstruction *instruction)
{
    IrNotes *notes = ir_notes(builder->module, builder->function, instruction);
    notes->debug_location = builder->debug_location;
    notes->origin = builder->origin;
}

static inline ALWAYS_INLINE IrValue *append(IrBuilder *builder, IrInstruction *instruction)
{
    IrBlock *block = ir_current_block(builder);
    *(block->last ? &block->last->next : &block->first) = instruction;
    block->last = instruction;
    instruction->loc = builder->loc;
    if (UNLIKELY(builder->debug_location || builder->origin))
        take_notes(builder, instruction);
    if (ir_is_terminator(instruction))
        builder->block = NULL;
    return &instruction->value;
}

IrValue *ir_emit(IrBuilder *builder, IrInstruction *instruction)
{
    return append(builder, instruction);
}

/* Emits an instruction with these operands; the caller fills in what follows them. */
#define EMIT(builder, opcode, flags, type, ...)                                                                        \
    emit(builder, opcode, flags, type, (IrValue *[]){__VA_ARGS__},                                                     \
         sizeof((IrValue *[]){__VA_ARGS__}) / sizeof(IrValue *))

static inline IrInstruction *emit(IrBuilder *builder, IrOpcode opcode, unsigned flags, IrType *type,
                                  IrValue *const *operands, size_t count)
{
    IrInstruction *instruction = arena_alloc(builder->module->arena, ir_instruction_size(opcode, flags, count));
    *instruction = (IrInstruction){.value = {type, IR_INSTRUCTION, opcode, (uint16_t)flags, 0}, .operand_count = count};
    for (size_t i = 0; i < count; i++)
        instruction->operands[i] = operands[i];
    append(builder, instruction);
    return instruction;
}

/* Emits an instruction whose operands the caller fills in. */
static IrInstruction *emit_blank(IrBuilder *builder, IrOpcode opcode, unsigned flags, IrType *type, size_t count)
{
    return (IrInstruction *)ir_emit(builder, ir_instruction_new(builder->module, opcode, flags, type, count));
}

static IrValue *aligned(IrInstruction *instruction, uint64_t alignment)
{
    ir_set_alignment(instruction, alignment);
    return &instruction->value;
}

/* Codegen asked for something that has no result type, which is a bug in the compiler. The error is fatal. */
static void refuse(IrBuilder *builder, const char *use, const IrValue *value)
{
    REPORT(&builder->module->context->diagnostics, builder->loc, ir_refused, .name = builder->function->global.name,
           .text = use, .other_text = ir_type_text(builder->module, value->type, IR_TYPED_POINTERS).bytes);
}

static IrType *pointee_of(IrBuilder *builder, const IrValue *pointer)
{
    if (UNLIKELY(!ir_is_pointer(pointer->type) || !pointer->type->element))
        refuse(builder, "go through", pointer);
    return pointer->type->element;
}

static unsigned float_flags_for(const IrBuilder *builder, IrType *type)
{
    return builder->float_flags && ir_is_floating(ir_scalar_type(type)) ? builder->float_flags : 0;
}

/* To fold an operation is to compute it now, in place of emitting it. That needs a constant, and one that is not
 * already a deep expression. */
static bool is_foldable(const IrValue *value)
{
    for (int depth = 0; value->kind == IR_EXPRESSION && depth < DEEPEST_EXPRESSION; depth++)
        value = ((const IrInstruction *)value)->operands[0];
    return ir_is_constant(value) && value->kind != IR_EXPRESSION;
}

/* An operation on a symbol's address folds only to a constant expression, since the linker picks the address. Such
 * an expression is kept if it is itself an address; otherwise an instruction is easier on back ends and drivers. */
static bool is_worth_keeping(const IrValue *folded)
{
    return folded && (folded->kind != IR_EXPRESSION || ir_is_pointer(folded->type));
}

void ir_ret(IrBuilder *builder, IrValue *value)
{
    emit(builder, IR_RET, 0, builder->module->void_type, &value, value != NULL);
}

IrValue *ir_br(IrBuilder *builder, IrBlock *target)
{
    return builder->block ? &EMIT(builder, IR_BR, 0, builder->module->void_type, &target->value)->value : NULL;
}

IrValue *ir_cond_br(IrBuilder *builder, IrValue *condition, IrBlock *if_true, IrBlock *if_false)
{
    if (UNLIKELY(condition->type != builder->module->i1))
        refuse(builder, "branch on", condition);
    return &EMIT(builder, IR_BR, 0, builder->module->void_type, condition, &if_true->value, &if_false->value)->value;
}

void ir_switch(IrBuilder *builder, IrValue *value, IrBlock *otherwise, const IrCase *cases, size_t count)
{
    IrValue **operands = emit_blank(builder, IR_SWITCH, 0, builder->module->void_type, 2 + 2 * count)->operands;
    *operands++ = value;
    *operands++ = &otherwise->value;
    for (size_t i = 0; i < count; i++) {
        *operands++ = cases[i].constant;
        *operands++ = &cases[i].target->value;
    }
}

void ir_indirect_br(IrBuilder *builder, IrValue *address, IrBlock *const *targets, size_t count)
{
    IrValue **operands = emit_blank(builder, IR_INDIRECTBR, 0, builder->module->void_type, 1 + count)->operands;
    *operands++ = address;
    for (size_t i = 0; i < count; i++)
        *operands++ = &targets[i]->value;
}

void ir_unreachable(IrBuilder *builder)
{
    if (builder->block)
        emit_blank(builder, IR_UNREACHABLE, 0, builder->module->void_type, 0);
}

/* A slot in the entry block is allocated once for each call, even if its variable is declared in a loop. It is also
 * where an optimiser looks for variables that can become SSA values. */
IrValue *ir_alloca(IrBuilder *builder, IrType *type, uint64_t alignment)
{
    IrModule *module = builder->module;
    IrInstruction *slot = ir_instruction_new(module, IR_ALLOCA, 0, ir_pointer_type(module, type, 0), 0);
    slot->loc = builder->loc;
    if (UNLIKELY(builder->origin))
        ir_notes(module, builder->function, slot)->origin = builder->origin;
    ir_set_named_type(slot, type);
    ir_insert_after(builder->function->first_block, builder->last_alloca, slot);
    builder->last_alloca = slot;
    return aligned(slot, alignment);
}

IrValue *ir_dynamic_alloca(IrBuilder *builder, IrType *type, IrValue *count, uint64_t alignment)
{
    IrInstruction *slot = EMIT(builder, IR_ALLOCA, 0, ir_pointer_type(builder->module, type, 0), count);
    ir_set_named_type(slot, type);
    return aligned(slot, alignment);
}

IrValue *ir_load(IrBuilder *builder, IrValue *pointer, uint64_t alignment, unsigned flags)
{
    return aligned(EMIT(builder, IR_LOAD, flags, pointee_of(builder, pointer), pointer), alignment);
}

IrValue *ir_store(IrBuilder *builder, IrValue *value, IrValue *pointer, uint64_t alignment, unsigned flags)
{
    return aligned(EMIT(builder, IR_STORE, flags, builder->module->void_type, value, pointer), alignment);
}

IrValue *ir_gep(IrBuilder *builder, unsigned flags, IrValue *pointer, IrValue *const *indices, size_t count)
{
    IrType *source = pointee_of(builder, pointer);
    IrType *type = ir_gep_type(builder->module, source, pointer, indices, count);
    if (UNLIKELY(!type))
        refuse(builder, "use these indices on", pointer);
    bool is_constant = is_foldable(pointer);
    for (size_t i = 0; is_constant && i < count; i++)
        is_constant = indices[i]->kind == IR_INTEGER;
    if (is_constant)
        return ir_fold_gep(builder->module, flags, pointer, indices, count);

    IrInstruction *gep = emit_blank(builder, IR_GETELEMENTPTR, flags, type, 1 + count);
    gep->operands[0] = pointer;
    for (size_t i = 0; i < count; i++)
        gep->operands[1 + i] = indices[i];
    ir_set_named_type(gep, source);
    return &gep->value;
}

IrValue *ir_field_address(IrBuilder *builder, IrValue *pointer, unsigned index)
{
    IrValue *indices[] = {ir_i32(builder->module, 0), ir_i32(builder->module, (int32_t)index)};
    return ir_gep(builder, IR_INBOUNDS, pointer, indices, COUNT_OF(indices));
}

static IrValue *as_bytes(IrBuilder *builder, IrValue *pointer)
{
    IrModule *module = builder->module;
    return ir_pointer_cast(builder, pointer, ir_pointer_type(module, module->i8, pointer->type->address_space));
}

/* memcpy and memset: `source` is a pointer or a byte. */
static void fill_memory(IrBuilder *builder, const char *name, IrValue *to, IrValue *source, IrValue *size,
                        const uint64_t alignments[2], unsigned flags)
{
    IrModule *module = builder->module;
    IrValue *arguments[] = {to, source, size, ir_bool(module, flags & IR_VOLATILE)};
    IrType *parameters[] = {to->type, source->type, size->type, module->i1};
    IrType *type = ir_function_type(module, module->void_type, parameters, COUNT_OF(parameters), false);
    IrFunction *intrinsic = ir_is_pointer(source->type)
                                ? ir_intrinsic(module, name, type, parameters, 3)
                                : ir_intrinsic(module, name, type, (IrType *[]){to->type, size->type}, 2);
    IrAttributes *attributes = ir_attributes_new(module, 2);
    for (size_t i = 0; i < 2; i++)
        if (alignments[i])
            attributes->parameters[i] = IR_WITH(module, NULL, ALIGN, .number = alignments[i]);
    ir_call(builder, &intrinsic->global.value, IR_CONVENTION_C, attributes, arguments, COUNT_OF(arguments));
}

void ir_memcpy(IrBuilder *builder, IrValue *to, uint64_t to_alignment, IrValue *from, uint64_t from_alignment,
               IrValue *size, unsigned flags)
{
    to = as_bytes(builder, to);
    from = as_bytes(builder, from);
    fill_memory(builder, "llvm.memcpy", to, from, size, (uint64_t[]){to_alignment, from_alignment}, flags);
}

void ir_memset(IrBuilder *builder, IrValue *to, uint64_t alignment, IrValue *byte, IrValue *size, unsigned flags)
{
    fill_memory(builder, "llvm.memset", as_bytes(builder, to), byte, size, (uint64_t[]){alignment, 0}, flags);
}

static IrValue *ordered(IrValue *access, IrAtomic atomic)
{
    *ir_atomic_of((IrInstruction *)access) = atomic;
    return access;
}

IrValue *ir_atomic_load(IrBuilder *builder, IrValue *pointer, uint64_t alignment, unsigned flags, IrAtomic atomic)
{
    return ordered(ir_load(builder, pointer, alignment, flags | IR_ATOMIC), atomic);
}

void ir_atomic_store(IrBuilder *builder, IrValue *value, IrValue *pointer, uint64_t alignment, unsigned flags,
                     IrAtomic atomic)
{
    ordered(ir_store(builder, value, pointer, alignment, flags | IR_ATOMIC), atomic);
}

IrValue *ir_atomic_rmw(IrBuilder *builder, IrValue *pointer, IrValue *value, uint64_t alignment, unsigned flags,
                       IrAtomic atomic)
{
    IrInstruction *update = EMIT(builder, IR_ATOMICRMW, flags | IR_ATOMIC, value->type, pointer, value);
    return ordered(aligned(update, alignment), atomic);
}

IrValue *ir_cmpxchg(IrBuilder *builder, IrValue *pointer, IrValue *expected, IrValue *desired, uint64_t alignment,
                    unsigned flags, IrAtomic atomic)
{
    IrType *type = ir_struct_type(builder->module, (IrType *[]){expected->type, builder->module->i1}, 2, false);
    IrInstruction *exchange = EMIT(builder, IR_CMPXCHG, flags | IR_ATOMIC, type, pointer, expected, desired);
    return ordered(aligned(exchange, alignment), atomic);
}

void ir_fence(IrBuilder *builder, IrAtomic atomic)
{
    ordered(&emit_blank(builder, IR_FENCE, IR_ATOMIC, builder->module->void_type, 0)->value, atomic);
}

IrValue *ir_binary(IrBuilder *builder, IrOpcode opcode, unsigned flags, IrValue *left, IrValue *right)
{
    if (ir_is_constant(left) && ir_is_constant(right)) {
        IrValue *folded = ir_fold_binary(builder->module, opcode, left, right);
        if (is_worth_keeping(folded))
            return folded;
    }
    flags |= float_flags_for(builder, left->type);
    return &EMIT(builder, opcode, flags, left->type, left, right)->value;
}

IrValue *ir_fneg(IrBuilder *builder, IrValue *value)
{
    IrValue *folded = ir_is_constant(value) ? ir_fold_fneg(builder->module, value) : NULL;
    return folded ? folded : &EMIT(builder, IR_FNEG, builder->float_flags, value->type, value)->value;
}

IrValue *ir_compare(IrBuilder *builder, IrPredicate predicate, IrValue *left, IrValue *right)
{
    IrModule *module = builder->module;
    IrValue *folded =
        ir_is_constant(left) && ir_is_constant(right) ? ir_fold_compare(module, predicate, left, right) : NULL;
    if (folded)
        return folded;
    IrInstruction *comparison =
        EMIT(builder, ir_is_integer_predicate(predicate) ? IR_ICMP : IR_FCMP, float_flags_for(builder, left->type),
             ir_shaped_like(module, module->i1, left->type), left, right);
    comparison->detail = predicate;
    return &comparison->value;
}

IrValue *ir_select(IrBuilder *builder, IrValue *condition, IrValue *if_true, IrValue *if_false)
{
    if (condition->kind == IR_INTEGER && condition->type == builder->module->i1 && if_true->type == if_false->type)
        return ir_is_zero(condition) ? if_false : if_true;
    unsigned flags = float_flags_for(builder, if_true->type);
    return &EMIT(builder, IR_SELECT, flags, if_true->type, condition, if_true, if_false)->value;
}

IrValue *ir_cast(IrBuilder *builder, IrOpcode opcode, IrValue *value, IrType *to)
{
    if (value->type == to)
        return value;
    IrValue *folded = is_foldable(value) ? ir_fold_cast(builder->module, opcode, value, to) : NULL;
    return is_worth_keeping(folded) ? folded : &EMIT(builder, opcode, 0, to, value)->value;
}

IrValue *ir_integer_cast(IrBuilder *builder, IrValue *value, IrType *to, bool is_signed)
{
    bool narrows = ir_scalar_type(to)->bits < ir_scalar_type(value->type)->bits;
    return ir_cast(builder, narrows ? IR_TRUNC : is_signed ? IR_SEXT : IR_ZEXT, value, to);
}

IrValue *ir_pointer_cast(IrBuilder *builder, IrValue *pointer, IrType *to)
{
    return ir_cast(builder, ir_pointer_cast_opcode(pointer->type, to), pointer, to);
}

IrValue *ir_phi(IrBuilder *builder, IrType *type, const IrIncoming *incoming, size_t count)
{
    IrInstruction *phi = emit_blank(builder, IR_PHI, float_flags_for(builder, type), type, 2 * count);
    for (size_t i = 0; i < count; i++) {
        phi->operands[2 * i] = incoming[i].value;
        phi->operands[2 * i + 1] = &incoming[i].predecessor->value;
    }
    return &phi->value;
}

/* A constant expression is constant as a whole, but its members cannot be picked out. */
static bool has_constant_members(const IrValue *value)
{
    return ir_is_constant(value) && value->kind != IR_EXPRESSION;
}

static bool is_constant_lane(const IrValue *vector, const IrValue *index)
{
    return has_constant_members(vector) && index->kind == IR_INTEGER && ir_unsigned_value(index) < vector->type->count;
}

static IrType *lane_type(IrBuilder *builder, const IrValue *vector)
{
    if (UNLIKELY(!ir_is_vector(vector->type)))
        refuse(builder, "take lanes of", vector);
    return vector->type->element;
}

IrValue *ir_extract_element(IrBuilder *builder, IrValue *vector, IrValue *index)
{
    IrType *type = lane_type(builder, vector);
    if (is_constant_lane(vector, index))
        return ir_element(builder->module, vector, ir_unsigned_value(index));
    return &EMIT(builder, IR_EXTRACTELEMENT, 0, type, vector, index)->value;
}

IrValue *ir_insert_element(IrBuilder *builder, IrValue *vector, IrValue *element, IrValue *index)
{
    if (lane_type(builder, vector) == element->type && is_constant_lane(vector, index) && has_constant_members(element))
        return ir_fold_insert(builder->module, vector, element, ir_unsigned_value(index));
    return &EMIT(builder, IR_INSERTELEMENT, 0, vector->type, vector, element, index)->value;
}

static IrValue *shuffle_mask(IrModule *module, const int *lanes, size_t count)
{
    ArenaMark mark = arena_mark(&module->scratch);
    IrValue **elements = arena_alloc(&module->scratch, count * sizeof *elements);
    for (size_t i = 0; i < count; i++)
        elements[i] = lanes[i] < 0 ? ir_undef(module, module->i32) : ir_i32(module, lanes[i]);
    IrValue *mask = ir_aggregate(module, ir_vector_type(module, module->i32, count), elements);
    arena_rewind(&module->scratch, mark);
    return mask;
}

static IrValue *shuffle_by(IrBuilder *builder, IrValue *first, IrValue *second, IrValue *mask)
{
    IrModule *module = builder->module;
    IrType *type = ir_vector_type(module, lane_type(builder, first), mask->type->count);
    second = second ? second : ir_poison(module, first->type);
    IrValue *folded =
        ir_is_constant(first) && ir_is_constant(second) ? ir_fold_shuffle(module, first, second, mask) : NULL;
    return folded ? folded : &EMIT(builder, IR_SHUFFLEVECTOR, 0, type, first, second, mask)->value;
}

IrValue *ir_shuffle(IrBuilder *builder, IrValue *first, IrValue *second, const int *lanes, size_t count)
{
    return shuffle_by(builder, first, second, shuffle_mask(builder->module, lanes, count));
}

/* There is no instruction for this. The scalar goes into lane 0, and a shuffle whose mask is all zeros copies that
 * lane to the others. */
IrValue *ir_splat(IrBuilder *builder, IrValue *scalar, size_t count)
{
    IrModule *module = builder->module;
    IrType *type = ir_vector_type(module, scalar->type, count);
    if (has_constant_members(scalar))
        return ir_constant_splat(module, type, scalar);
    IrValue *first_lane = ir_insert_element(builder, ir_poison(module, type), scalar, ir_i32(module, 0));
    return shuffle_by(builder, first_lane, NULL, ir_zero(module, ir_vector_type(module, module->i32, count)));
}

IrValue *ir_extract_value(IrBuilder *builder, IrValue *aggregate, unsigned index)
{
    IrValue *position = ir_i32(builder->module, (int32_t)index);
    IrType *type = ir_indexed_type(aggregate->type, &position, 1);
    if (UNLIKELY(!type))
        refuse(builder, "take this member of", aggregate);
    if (has_constant_members(aggregate))
        return ir_element(builder->module, aggregate, index);
    return &EMIT(builder, IR_EXTRACTVALUE, 0, type, aggregate, position)->value;
}

IrValue *ir_insert_value(IrBuilder *builder, IrValue *aggregate, IrValue *member, unsigned index)
{
    IrValue *position = ir_i32(builder->module, (int32_t)index);
    return &EMIT(builder, IR_INSERTVALUE, 0, aggregate->type, aggregate, member, position)->value;
}

/* The caller fills in the `target_count` operands after the arguments. */
static inline IrInstruction *emit_any_call(IrBuilder *builder, IrOpcode opcode, IrValue *callee, IrCall details,
                                           IrValue *const *arguments, size_t target_count)
{
    IrType *type = details.function_type = pointee_of(builder, callee);
    if (UNLIKELY(type->kind != IR_TYPE_FUNCTION))
        refuse(builder, "call", callee);
    unsigned flags = opcode == IR_CALL ? float_flags_for(builder, type->element) : 0;
    IrInstruction *call = emit_blank(builder, opcode, flags, type->element, 1 + details.argument_count + target_count);
    call->operands[0] = callee;
    for (size_t i = 0; i < details.argument_count; i++)
        call->operands[1 + i] = arguments[i];
    *ir_call_of(call) = details;
    return call;
}

IrValue *ir_call(IrBuilder *builder, IrValue *callee, IrConvention convention, const IrAttributes *attributes,
                 IrValue *const *arguments, size_t count)
{
    IrCall details = {.attributes = attributes, .argument_count = (uint32_t)count, .convention = convention};
    return &emit_any_call(builder, IR_CALL, callee, details, arguments, 0)->value;
}

IrValue *ir_invoke(IrBuilder *builder, IrValue *callee, IrConvention convention, const IrAttributes *attributes,
                   IrValue *const *arguments, size_t count, IrBlock *pad)
{
    IrCall details = {.attributes = attributes, .argument_count = (uint32_t)count, .convention = convention};
    IrInstruction *call = emit_any_call(builder, IR_INVOKE, callee, details, arguments, 2);
    IrBlock *next = ir_block(builder, "returned");
    call->operands[1 + count] = &next->value;
    call->operands[2 + count] = &pad->value;
    ir_start_block(builder, next);
    return &call->value;
}

IrValue *ir_landing_pad(IrBuilder *builder, IrType *type)
{
    return &emit_blank(builder, IR_LANDINGPAD, IR_CLEANUP, type, 0)->value;
}

void ir_resume(IrBuilder *builder, IrValue *exception)
{
    EMIT(builder, IR_RESUME, 0, builder->module->void_type, exception);
}

IrValue *ir_call_overloaded(IrBuilder *builder, const char *name, IrType *const *overloads, size_t overload_count,
                            IrType *result, IrValue *const *arguments, size_t count)
{
    IrModule *module = builder->module;
    IrType *type = ir_type_of_call(module, result, arguments, count);
    IrFunction *intrinsic = ir_intrinsic(module, name, type, overloads, overload_count);
    return ir_call(builder, &intrinsic->global.value, IR_CONVENTION_C, NULL, arguments, count);
}

IrValue *ir_call_intrinsic(IrBuilder *builder, const char *name, IrType *overload, IrType *result,
                           IrValue *const *arguments, size_t count)
{
    return ir_call_overloaded(builder, name, &overload, overload != NULL, result, arguments, count);
}

IrValue *ir_va_arg(IrBuilder *builder, IrValue *list, IrType *type)
{
    return &EMIT(builder, IR_VA_ARG, 0, type, list)->value;
}
