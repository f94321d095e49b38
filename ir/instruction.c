/* ir/instruction.c: makes and moves instructions, and works out the types that indices select
 * (LLVM, "Instruction Reference"). */
#include "ir/instruction.h"

#include "ir/module.h"
#include "support/config/limits.h"

static const struct {
    char spelling[15];
    uint8_t class;
} opcodes[] = {
#define OPCODE(spelling, id, class) {#spelling, IR_CLASS_##class},
#include "ir/opcodes.def"
};

const char *ir_opcode_spelling(IrOpcode opcode)
{
    return opcodes[opcode].spelling;
}

IrOpcodeClass ir_opcode_class(IrOpcode opcode)
{
    return opcodes[opcode].class;
}

IrInstruction *ir_instruction_new(IrModule *module, IrOpcode opcode, unsigned flags, IrType *type, size_t operand_count)
{
    if (UNLIKELY(operand_count > IR_MOST_OPERANDS))
        REPORT(&module->context->diagnostics, NO_LOC, ir_too_many_operands, .count = IR_MOST_OPERANDS);
    IrInstruction *instruction = arena_zeroed(module->arena, ir_instruction_size(opcode, flags, operand_count));
    instruction->value = (IrValue){type, IR_INSTRUCTION, opcode, (uint16_t)flags, 0};
    instruction->operand_count = operand_count;
    return instruction;
}

IrInstruction *ir_instruction_copy(IrModule *module, const IrInstruction *instruction)
{
    size_t size = ir_instruction_size(instruction->value.opcode, instruction->value.flags, instruction->operand_count);
    IrInstruction *copy = arena_copy(module->arena, instruction, size);
    copy->value.flags &= ~IR_HAS_NOTES;
    copy->next = NULL;
    return copy;
}

void ir_insert_after(IrBlock *block, IrInstruction *previous, IrInstruction *instruction)
{
    IrInstruction **link = previous ? &previous->next : &block->first;
    instruction->next = *link;
    *link = instruction;
    if (previous == block->last)
        block->last = instruction;
}

/* NULL if `index` selects nothing in `type`. */
static IrType *step_into(const IrType *type, const IrValue *index)
{
    if (type->kind != IR_TYPE_STRUCT)
        return type->kind == IR_TYPE_ARRAY || ir_is_vector(type) ? type->element : NULL;
    if (index->kind == IR_AGGREGATE && ir_is_vector(index->type))
        index = ((const IrAggregate *)index)->elements[0];
    if (index->kind != IR_ZERO && (index->kind != IR_INTEGER || index->type->bits != 32))
        return NULL;
    uint64_t field = index->kind == IR_ZERO ? 0 : ir_unsigned_value(index);
    return field < type->count ? type->members[field] : NULL;
}

IrType *ir_gep_type(IrModule *module, IrType *source, const IrValue *pointer, IrValue *const *indices, size_t count)
{
    const IrType *base = ir_scalar_type(pointer->type);
    /* If the pointer or any index is a vector, the result is a vector of addresses. */
    const IrType *shape = pointer->type;
    IrType *selected = source;
    for (size_t i = 0; selected && i < count; i++) {
        IrType *type = indices[i]->type;
        if (UNLIKELY(!ir_is_integer(type))) {
            if (!ir_is_integer(ir_scalar_type(type)) || (ir_is_vector(shape) && shape->count != type->count))
                return NULL;
            shape = type;
        }
        /* The first index steps over whole objects, so it does not change the type. */
        if (i > 0)
            selected = step_into(selected, indices[i]);
    }
    if (!selected || !ir_is_pointer(base))
        return NULL;
    return ir_shaped_like(module, ir_pointer_type(module, base->element ? selected : NULL, base->address_space), shape);
}

IrType *ir_indexed_type(IrType *aggregate, IrValue *const *indices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!ir_is_aggregate(aggregate) || indices[i]->kind != IR_INTEGER ||
            ir_unsigned_value(indices[i]) >= aggregate->count)
            return NULL;
        aggregate = ir_member_type(aggregate, ir_unsigned_value(indices[i]));
    }
    return aggregate;
}

IrType *ir_type_of_call(IrModule *module, IrType *result, IrValue *const *arguments, size_t count)
{
    ArenaMark mark = arena_mark(&module->scratch);
    IrType **parameters = arena_alloc(&module->scratch, count * sizeof *parameters);
    for (size_t i = 0; i < count; i++)
        parameters[i] = arguments[i]->type;
    IrType *type = ir_function_type(module, result, parameters, count, false);
    arena_rewind(&module->scratch, mark);
    return type;
}

static IrValue *under_cast(const IrValue *value)
{
    bool is_cast = ir_match(value, IR_BITCAST) || ir_match(value, IR_ADDRSPACECAST);
    return is_cast ? ((const IrInstruction *)value)->operands[0] : NULL;
}

static IrValue *under_cast_or_alias(const IrValue *value)
{
    return value->kind == IR_ALIAS ? ((const IrVariable *)value)->initializer : under_cast(value);
}

/* Casts in unreachable code, and faulty aliases, can form a cycle. */
static IrValue *follow(IrValue *value, IrValue *(*step)(const IrValue *))
{
    for (int steps = 0; steps < LIMIT_NESTING && step(value); steps++)
        value = step(value);
    return value;
}

IrValue *ir_strip_casts(IrValue *value)
{
    return follow(value, under_cast);
}

IrValue *ir_strip_casts_and_aliases(IrValue *value)
{
    return follow(value, under_cast_or_alias);
}

IrFunction *ir_real_callee(IrValue *callee)
{
    IrValue *target = ir_strip_casts_and_aliases(callee);
    return target->kind == IR_FUNCTION ? (IrFunction *)target : NULL;
}
