/* ir/spirv/constant.c: declares constants (SPIR-V, "Constant-Creation Instructions").
 * A constant's `number` is its place in writer->constants, if the entry there points back at it; otherwise the number
 * is left over from some other pass. So finding a constant's id takes no hashing, and nothing has to be cleared. */
#include "ir/spirv/writer.h"

static SpirvConstant *find_constant(const SpirvWriter *writer, const IrValue *constant)
{
    uint32_t place = constant->number;
    bool is_known = place < writer->constants.count && writer->constants.items[place].value == constant;
    return is_known ? &writer->constants.items[place] : NULL;
}

static Id declare_pushed(SpirvWriter *writer, SpvOp opcode, uint32_t mark)
{
    Id id = writer->stack.items[mark + 1] = spirv_new_id(writer);
    spirv_emit_pushed(writer, &writer->sections[SECTION_DECLARATIONS], opcode, mark);
    return id;
}

/* Pushes the type, and a place for the id. */
static uint32_t begin_constant(SpirvWriter *writer, IrType *type)
{
    uint32_t mark = writer->stack.count;
    spirv_push(writer, spirv_value_type(writer, type));
    spirv_push(writer, 0);
    return mark;
}

static Id declare_scalar(SpirvWriter *writer, const IrValue *scalar)
{
    Id type = spirv_value_type(writer, scalar->type), id = spirv_new_id(writer);
    uint64_t bits = ir_unsigned_value(scalar);
    if (scalar->type->bits > 32)
        EMIT_IN(writer, DECLARATIONS, Constant, type, id, (uint32_t)bits, (uint32_t)(bits >> 32));
    else if (scalar->type->bits > 1)
        EMIT_IN(writer, DECLARATIONS, Constant, type, id, (uint32_t)bits);
    else if (bits)
        EMIT_IN(writer, DECLARATIONS, ConstantTrue, type, id);
    else
        EMIT_IN(writer, DECLARATIONS, ConstantFalse, type, id);
    return id;
}

static Id declare_null(SpirvWriter *writer, IrType *type)
{
    SpvOp handle = spirv_handle_kind(type);
    if (handle == SpvOpTypeImage || handle == SpvOpTypeSampler || handle == SpvOpTypePipe)
        return spirv_refuse(writer, "a null image, sampler or pipe");
    return declare_pushed(writer, SpvOpConstantNull, begin_constant(writer, type));
}

/* A variable is no constant to SPIR-V, but an operation on it is. */
static Id address_as_constant(SpirvWriter *writer, const IrValue *variable)
{
    return COMPUTE(writer, SpvOpInBoundsPtrAccessChain, variable->type, spirv_constant(writer, variable),
                   spirv_word(writer, 0));
}

static Id declare_composite(SpirvWriter *writer, const IrValue *composite, bool *is_specialized)
{
    enum { MOST_MEMBERS = SPIRV_MOST_WORDS - 3 };
    if (composite->type->count > MOST_MEMBERS)
        return SPIRV_ERROR(writer, spirv_limit, .count = MOST_MEMBERS, .text = "elements in an array's initialiser");
    uint32_t mark = begin_constant(writer, composite->type);
    for (uint64_t i = 0; i < composite->type->count; i++) {
        const IrValue *member = ir_element(writer->module, composite, i);
        bool is_address = ir_is_global(member);
        spirv_push(writer, is_address ? address_as_constant(writer, member) : spirv_constant(writer, member));
        *is_specialized |= is_address || find_constant(writer, member)->is_specialized;
    }
    return declare_pushed(writer, *is_specialized ? SpvOpSpecConstantComposite : SpvOpConstantComposite, mark);
}

static Id declare_constant(SpirvWriter *writer, const IrValue *constant, bool *is_specialized)
{
    switch (constant->kind) {
    case IR_INTEGER:
    case IR_FLOAT: return declare_scalar(writer, constant);
    case IR_ZERO: return declare_null(writer, constant->type);
    case IR_UNDEF:
    case IR_POISON: return declare_pushed(writer, SpvOpUndef, begin_constant(writer, constant->type));
    case IR_AGGREGATE:
    case IR_DATA: return declare_composite(writer, constant, is_specialized);
    case IR_EXPRESSION: *is_specialized = true; return spirv_operation(writer, (const IrInstruction *)constant);
    case IR_VARIABLE: return spirv_variable(writer, (const IrVariable *)constant);
    case IR_FUNCTION: return spirv_refuse(writer, "a pointer to a function");
    case IR_BLOCK_ADDRESS: return spirv_refuse(writer, "the address of a label");
    default: return spirv_refuse(writer, "an alias");
    }
}

/* NOINLINE keeps the frames small, since this recurses through nested constants. */
static NOINLINE Id new_constant(SpirvWriter *writer, const IrValue *constant)
{
    bool was_in_constant = writer->is_in_constant, is_specialized = false;
    writer->is_in_constant = true;
    Id id = declare_constant(writer, constant, &is_specialized);
    writer->is_in_constant = was_in_constant;
    ((IrValue *)constant)->number = writer->constants.count;
    VEC_PUSH(writer->arena, writer->constants, (SpirvConstant){constant, id, is_specialized});
    return id;
}

Id spirv_constant(SpirvWriter *writer, const IrValue *constant)
{
    const SpirvConstant *known = find_constant(writer, constant);
    return known ? known->id : new_constant(writer, constant);
}

/* In a function, a constant expression becomes instructions, since not every driver follows an OpSpecConstantOp to
 * printf's format. */
Id spirv_new_operand(SpirvWriter *writer, const IrValue *constant)
{
    if (constant->kind == IR_EXPRESSION && !writer->is_in_constant)
        return spirv_operation(writer, (const IrInstruction *)constant);
    return spirv_constant(writer, constant);
}

Id spirv_integer(SpirvWriter *writer, IrType *type, int64_t number)
{
    return spirv_constant(writer, ir_integer(writer->module, type, number));
}

Id spirv_word(SpirvWriter *writer, uint32_t number)
{
    return spirv_integer(writer, writer->module->i32, number);
}

Id spirv_zero(SpirvWriter *writer, IrType *type)
{
    return spirv_constant(writer, ir_zero(writer->module, type));
}
