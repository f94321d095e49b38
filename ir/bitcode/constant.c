/* ir/bitcode/constant.c: the module's constants (LLVM Bitcode File Format, "CONSTANTS_BLOCK Contents"). */
#include "ir/bitcode/writer.h"

typedef enum ConstantRecord {
    CONSTANT_SET_TYPE = 1,
    CONSTANT_ZERO = 2,
    CONSTANT_UNDEF = 3,
    CONSTANT_INTEGER = 4,
    CONSTANT_WIDE_INTEGER = 5,
    CONSTANT_FLOAT = 6,
    CONSTANT_AGGREGATE = 7,
    CONSTANT_STRING = 8,
    CONSTANT_BINARY = 10,
    CONSTANT_CAST = 11,
    CONSTANT_GEP = 12,
    CONSTANT_SELECT = 13,
    CONSTANT_COMPARISON = 17,
    CONSTANT_INBOUNDS_GEP = 20,
    CONSTANT_BLOCK_ADDRESS = 21,
    CONSTANT_DATA = 22,
    CONSTANT_POISON = 26,
    CONSTANT_INLINE_ASM = 30,
    CONSTANT_FLAGGED_GEP = 32, /* from LLVM 19 on */
} ConstantRecord;

/* An operation on reals has the number of the signed one on integers. */
unsigned bitcode_operation(IrOpcode opcode)
{
    static const uint8_t numbers[IR_OPCODE_COUNT] = {
        [IR_ADD] = 0,           [IR_FADD] = 0,   [IR_SUB] = 1,      [IR_FSUB] = 1,      [IR_MUL] = 2,
        [IR_FMUL] = 2,          [IR_UDIV] = 3,   [IR_SDIV] = 4,     [IR_FDIV] = 4,      [IR_UREM] = 5,
        [IR_SREM] = 6,          [IR_FREM] = 6,   [IR_SHL] = 7,      [IR_LSHR] = 8,      [IR_ASHR] = 9,
        [IR_AND] = 10,          [IR_OR] = 11,    [IR_XOR] = 12,     [IR_TRUNC] = 0,     [IR_ZEXT] = 1,
        [IR_SEXT] = 2,          [IR_FPTOUI] = 3, [IR_FPTOSI] = 4,   [IR_UITOFP] = 5,    [IR_SITOFP] = 6,
        [IR_FPTRUNC] = 7,       [IR_FPEXT] = 8,  [IR_PTRTOINT] = 9, [IR_INTTOPTR] = 10, [IR_BITCAST] = 11,
        [IR_ADDRSPACECAST] = 12};
    return numbers[opcode];
}

unsigned bitcode_flags(const IrValue *operation)
{
    unsigned flags = operation->flags;
    if (operation->opcode == IR_GETELEMENTPTR)
        return (flags & IR_INBOUNDS ? 1 : 0) | (flags & IR_NUSW ? 2 : 0) | (flags & IR_NUW ? 4 : 0);
    unsigned fast_math = (flags & IR_FAST & ~IR_REASSOC) | (flags & IR_REASSOC ? 1 << 7 : 0);
    return fast_math | (flags & (IR_NUW | IR_EXACT) ? 1 : 0) | (flags & IR_NSW ? 2 : 0);
}

static void write_integer(BitcodeWriter *writer, const IrValue *integer)
{
    if (integer->type->bits <= 64) {
        RECORD(&writer->stream, CONSTANT_INTEGER, stream_signed(ir_signed_value(integer)));
        return;
    }
    for (uint64_t i = 0; i < div_round_up(integer->type->bits, 64); i++)
        bitcode_push(writer, stream_signed((int64_t)((const IrScalar *)integer)->words[i]));
    bitcode_finish(writer, CONSTANT_WIDE_INTEGER);
}

static void write_float(BitcodeWriter *writer, const IrValue *real)
{
    UInt128 bits = ir_scalar_bits(real);
    if (real->type->kind == IR_TYPE_X86_FP80)
        RECORD(&writer->stream, CONSTANT_FLOAT, (uint64_t)(bits >> 16), (uint16_t)bits);
    else if (real->type->kind == IR_TYPE_FP128)
        RECORD(&writer->stream, CONSTANT_FLOAT, (uint64_t)bits, (uint64_t)(bits >> 64));
    else
        RECORD(&writer->stream, CONSTANT_FLOAT, (uint64_t)bits);
}

static void write_members(BitcodeWriter *writer, const IrValue *whole)
{
    uint64_t count = whole->type->count;
    if (!count) {
        bitcode_finish(writer, CONSTANT_ZERO);
    } else if (whole->kind == IR_AGGREGATE) {
        for (uint64_t i = 0; i < count; i++)
            bitcode_push(writer, ((const IrAggregate *)whole)->elements[i]->number);
        bitcode_finish(writer, CONSTANT_AGGREGATE);
    } else if (whole->type->element->bits == 8) {
        stream_text(&writer->stream, CONSTANT_STRING, ((const IrData *)whole)->bytes, count);
    } else {
        for (uint64_t i = 0; i < count; i++)
            bitcode_push(writer, ir_data_element(whole, i));
        bitcode_finish(writer, CONSTANT_DATA);
    }
}

static void write_gep(BitcodeWriter *writer, const IrInstruction *gep)
{
    unsigned flags = bitcode_flags(&gep->value);
    bitcode_push(writer, bitcode_type(writer, ir_named_type(gep)));
    if (flags > 1)
        bitcode_push(writer, flags);
    for (uint32_t i = 0; i < gep->operand_count; i++) {
        bitcode_push(writer, bitcode_type(writer, gep->operands[i]->type));
        bitcode_push(writer, gep->operands[i]->number);
    }
    bitcode_finish(writer, flags > 1 ? CONSTANT_FLAGGED_GEP : flags ? CONSTANT_INBOUNDS_GEP : CONSTANT_GEP);
}

static void write_expression(BitcodeWriter *writer, const IrInstruction *expression)
{
    Bitstream *stream = &writer->stream;
    IrOpcode opcode = expression->value.opcode;
    IrOpcodeClass class = ir_opcode_class(opcode);
    IrValue *const *operands = expression->operands;
    uint32_t first_type = bitcode_type(writer, operands[0]->type);
    if (opcode == IR_GETELEMENTPTR)
        write_gep(writer, expression);
    else if (class == IR_CLASS_CAST)
        RECORD(stream, CONSTANT_CAST, bitcode_operation(opcode), first_type, operands[0]->number);
    else if (class == IR_CLASS_INTEGER_BINARY || class == IR_CLASS_FLOAT_BINARY)
        RECORD(stream, CONSTANT_BINARY, bitcode_operation(opcode), operands[0]->number, operands[1]->number,
               bitcode_flags(&expression->value));
    else if (opcode == IR_ICMP || opcode == IR_FCMP)
        RECORD(stream, CONSTANT_COMPARISON, first_type, operands[0]->number, operands[1]->number, expression->detail);
    else if (opcode == IR_SELECT)
        RECORD(stream, CONSTANT_SELECT, operands[0]->number, operands[1]->number, operands[2]->number);
    else
        bitcode_refuse(writer, "the constant expression", ir_opcode_spelling(opcode));
}

static void push_counted_text(BitcodeWriter *writer, const Name *text)
{
    bitcode_push(writer, text->length);
    bitcode_push_text(writer, text);
}

static void write_inline_asm(BitcodeWriter *writer, const IrInlineAsm *assembly)
{
    bitcode_push(writer, bitcode_type(writer, map_get(&writer->assembly_types, map_key(assembly))));
    bitcode_push(writer, assembly->value.flags);
    push_counted_text(writer, assembly->code);
    push_counted_text(writer, assembly->constraints);
    bitcode_finish(writer, CONSTANT_INLINE_ASM);
}

static void write_constant(BitcodeWriter *writer, const IrValue *constant)
{
    const IrBlockAddress *address = (const IrBlockAddress *)constant;
    switch (constant->kind) {
    case IR_INTEGER: write_integer(writer, constant); break;
    case IR_FLOAT: write_float(writer, constant); break;
    case IR_ZERO: bitcode_finish(writer, CONSTANT_ZERO); break;
    case IR_UNDEF: bitcode_finish(writer, CONSTANT_UNDEF); break;
    case IR_POISON: bitcode_finish(writer, CONSTANT_POISON); break;
    case IR_EXPRESSION: write_expression(writer, (const IrInstruction *)constant); break;
    case IR_INLINE_ASM: write_inline_asm(writer, (const IrInlineAsm *)constant); break;
    case IR_BLOCK_ADDRESS:
        RECORD(&writer->stream, CONSTANT_BLOCK_ADDRESS, bitcode_type(writer, address->function->global.value.type),
               address->function->global.value.number, address->block->value.number);
        break;
    default: write_members(writer, constant);
    }
}

void bitcode_write_constants(BitcodeWriter *writer)
{
    size_t block = stream_enter_block(&writer->stream, BLOCK_CONSTANTS);
    stream_allow_text(&writer->stream);
    const IrType *type = NULL;
    for (uint32_t i = writer->module->globals.count; i < writer->constants.count; i++) {
        const IrValue *constant = writer->constants.items[i];
        if (constant->type != type)
            RECORD(&writer->stream, CONSTANT_SET_TYPE, bitcode_type(writer, constant->type));
        type = constant->type;
        write_constant(writer, constant);
    }
    stream_leave_block(&writer->stream, block);
}
