/* ir/spirv/assembly.c: prints a finished module in the syntax that spirv-as reads. It works from the words, so the two
 * forms cannot differ. */
#include "ir/spirv/writer.h"

enum { HEADER_WORDS = 5, OPCODE_COLUMN = 12 };

/* The type of an id, or the id itself, if that is a scalar type: a literal is spelled as its type requires. */
typedef struct Scalar {
    uint8_t bits;
    bool is_real;
} Scalar;

typedef struct Disassembler {
    SpirvWriter *writer;
    Buffer *out;
    Scalar *scalars; /* by id */
    const uint32_t *cursor, *end;
    Scalar result, first_operand;
} Disassembler;

static uint32_t take_word(Disassembler *in)
{
    return *in->cursor++;
}

static void print_id(Buffer *out, Id id)
{
    buffer_char(out, '%');
    buffer_unsigned(out, id);
}

static void print_string(Disassembler *in)
{
    const char *text = (const char *)in->cursor;
    in->cursor += strlen(text) / sizeof(uint32_t) + 1;
    buffer_char(in->out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_char(in->out, '\\');
        buffer_char(in->out, *text);
    }
    buffer_char(in->out, '"');
}

/* In hexadecimal, which is exact. Infinities and NaNs have the exponent after the largest, as spirv-as expects. */
static void print_real(Buffer *out, uint64_t bits, unsigned width)
{
    unsigned fraction_bits = width == 16 ? 10 : width == 32 ? 23 : 52, exponent_bits = width - 1 - fraction_bits;
    uint64_t fraction = bits << (64 - fraction_bits);
    int biased = (int)(bits >> fraction_bits & ((1U << exponent_bits) - 1));
    int exponent = biased - ((1 << (exponent_bits - 1)) - 1);
    buffer_string(out, bits >> (width - 1) ? "-0x" : "0x");
    if (!biased && !fraction) {
        buffer_string(out, "0p+0");
        return;
    }
    if (!biased) {
        int zeros = __builtin_clzll(fraction);
        fraction = fraction << zeros << 1;
        exponent -= zeros;
    }
    buffer_string(out, fraction ? "1." : "1");
    for (; fraction; fraction <<= 4)
        buffer_char(out, "0123456789abcdef"[fraction >> 60]);
    buffer_string(out, exponent < 0 ? "p" : "p+");
    buffer_signed(out, exponent);
}

static void print_literal(Disassembler *in, Scalar type)
{
    uint64_t bits = take_word(in);
    if (type.bits > 32)
        bits |= (uint64_t)take_word(in) << 32;
    if (type.is_real)
        print_real(in->out, bits, type.bits);
    else
        buffer_unsigned(in->out, bits);
}

static void print_bits(Buffer *out, SpirvOperand kind, uint32_t bits)
{
    if (!bits)
        buffer_string(out, "None");
    for (; bits; bits &= bits - 1) {
        buffer_string(out, spirv_enumerant_name(kind, bits & -bits));
        if (bits & (bits - 1))
            buffer_char(out, '|');
    }
}

static const char *operands_of_decoration(SpvDecoration decoration)
{
    switch (decoration) {
    case SpvDecorationBuiltIn: return "B";
    case SpvDecorationFuncParamAttr: return "P";
    case SpvDecorationFPRoundingMode: return "R";
    case SpvDecorationFPFastMathMode: return "F";
    case SpvDecorationLinkageAttributes: return "sL";
    default: return "n";
    }
}

static const char *print_nested(Disassembler *in, const SpirvInstruction *instruction)
{
    buffer_string(in->out, instruction->name);
    return instruction->operands;
}

static const char *capability_name(const Disassembler *in, uint32_t number)
{
    VEC_FOR_EACH (declared, in->writer->declared)
        if ((*declared)->capability_number == number)
            return (*declared)->capability;
    return spirv_enumerant_name(OPERAND_Capability, number);
}

/* Returns the letters of the operands that follow. */
static const char *print_operand(Disassembler *in, const char *letters)
{
    Buffer *out = in->out;
    SpirvOperand kind = (SpirvOperand)*letters;
    switch (kind) {
    case OPERAND_ID:
    case OPERAND_TRUTH:
    case OPERAND_EXECUTION_SCOPE:
    case OPERAND_MEMORY_SCOPE:
    case OPERAND_MEMORY_SEMANTICS:
    case OPERAND_BLOCK: print_id(out, take_word(in)); break;
    case OPERAND_NUMBER: buffer_unsigned(out, take_word(in)); break;
    case OPERAND_STRING: print_string(in); break;
    case OPERAND_CONSTANT: print_literal(in, in->result); break;
    case OPERAND_CASE:
        print_literal(in, in->first_operand);
        buffer_char(out, ' ');
        print_id(out, take_word(in));
        break;
    case OPERAND_OPCODE: return print_nested(in, spirv_instruction(take_word(in)));
    case OPERAND_OPENCL_STD: return print_nested(in, spirv_opencl_std(take_word(in)));
    case OPERAND_FPFastMathMode:
    case OPERAND_FunctionControl:
    case OPERAND_ImageOperands:
    case OPERAND_MemoryAccess: print_bits(out, kind, take_word(in)); break;
    case OPERAND_Capability: buffer_string(out, capability_name(in, take_word(in))); break;
    case OPERAND_Decoration:
        buffer_string(out, spirv_enumerant_name(kind, *in->cursor));
        return operands_of_decoration(take_word(in));
    default: buffer_string(out, spirv_enumerant_name(kind, take_word(in)));
    }
    return letters[1] ? letters + 1 : letters;
}

/* "%result = ", so that the opcodes are in one column. */
static void print_result(Buffer *out, Id result)
{
    size_t width = result ? strlen("% = ") : 0;
    for (Id rest = result; rest; rest /= 10)
        width++;
    for (; width < OPCODE_COLUMN; width++)
        buffer_char(out, ' ');
    if (result) {
        print_id(out, result);
        buffer_string(out, " = ");
    }
}

typedef struct Form {
    const char *name, *operands;
    SpirvYield yield;
} Form;

static Form form_of(const Disassembler *in, SpvOp opcode)
{
    VEC_FOR_EACH (declared, in->writer->declared)
        if ((*declared)->number == opcode)
            return (Form){(*declared)->name, (*declared)->printed_operands, (*declared)->yield};
    const SpirvInstruction *instruction = spirv_instruction(opcode);
    return (Form){instruction->name, instruction->operands, instruction->yield};
}

static void print_instruction(Disassembler *in, const uint32_t *module_end)
{
    size_t bytes_left = (size_t)(module_end - in->cursor) * sizeof(uint32_t);
    in->end = in->cursor + (*in->cursor >> SpvWordCountShift);
    SpvOp opcode = take_word(in) & SpvOpCodeMask;
    Form form = form_of(in, opcode);
    Id type = form.yield == YIELDS_VALUE || form.yield == YIELDS_TRUTH ? take_word(in) : 0;
    Id result = form.yield != YIELDS_NOTHING ? take_word(in) : 0;
    bool is_scalar_type = opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat;
    in->result = in->scalars[result] =
        is_scalar_type ? (Scalar){(uint8_t)*in->cursor, opcode == SpvOpTypeFloat} : in->scalars[type];
    if (opcode == SpvOpSwitch)
        in->first_operand = in->scalars[*in->cursor];

    if (opcode == SpvOpFunction)
        buffer_char(in->out, '\n');
    if (in->writer->trace)
        spirv_tell_observer(in->writer, bytes_left, result);
    print_result(in->out, result);
    buffer_string(in->out, "Op");
    buffer_string(in->out, form.name);
    if (type) {
        buffer_char(in->out, ' ');
        print_id(in->out, type);
    }
    for (const char *letters = form.operands; in->cursor < in->end;) {
        buffer_char(in->out, ' ');
        letters = print_operand(in, letters);
    }
    buffer_char(in->out, '\n');
}

void spirv_write_assembly(SpirvWriter *writer, const uint32_t *words, size_t count, Buffer *out)
{
    uint32_t version = words[1], bound = words[3];
    buffer_format(out, "; SPIR-V\n; Version: 1.%u\n; Bound: %u\n", version >> 8 & 0xFF, bound);
    Disassembler in = {.writer = writer,
                       .out = out,
                       .scalars = ARENA_ARRAY(writer->arena, Scalar, bound),
                       .cursor = words + HEADER_WORDS};
    while (in.cursor < words + count)
        print_instruction(&in, words + count);
}
