/* ir/spirv/grammar.c: constant tables made from instructions.def and from Khronos's headers. */
#include "ir/spirv/grammar.h"

#include "ir/spirv/instructions.index.h"
#include "ir/spirv/khronos.index.h"
#include "support/hash.h"

#define ANSWER(key, answer)                                                                                            \
    case key: return (answer);

/* khronos.def has three kinds of rows, and each table below takes one. */
#define ENUMERANT(...)
#define BUILT_IN(...)
#define OPENCL_STD(...)

static int find_row(const WordIndex *index, const char *name)
{
    size_t length = strlen(name);
    return word_index_find(index, name, length, hash_text(name, length));
}

const SpirvCapabilityRow *spirv_capability(SpirvCapability capability)
{
    static const SpirvCapabilityRow rows[] = {
#define CAPABILITY(name, minor_version, extension) {#name, extension, SpvCapability##name, minor_version},
#include "ir/spirv/instructions.def"
    };
    return &rows[capability];
}

enum {
#define INSTRUCTION(name, ...) ROW_##name,
#include "ir/spirv/instructions.def"
};

static const SpirvInstruction core[] = {
#define INSTRUCTION(name, yield, operands, needs) {#name, operands, SpvOp##name, YIELDS_##yield, SPIRV_##needs},
#include "ir/spirv/instructions.def"
};

const SpirvInstruction *spirv_instruction(SpvOp opcode)
{
    switch (opcode) {
#define INSTRUCTION(name, ...) ANSWER(SpvOp##name, &core[ROW_##name])
#include "ir/spirv/instructions.def"
    default: return NULL;
    }
}

const SpirvInstruction *spirv_instruction_named(const char *name)
{
    int row = find_row(&INSTRUCTION_index, name);
    return row == NO_ROW ? NULL : &core[row];
}

static const SpirvInstruction opencl_std[] = {
#undef OPENCL_STD
#define OPENCL_STD(name, number, operands) {#name, operands, number, YIELDS_VALUE, SPIRV_Kernel},
#include "ir/spirv/khronos.def"
#undef OPENCL_STD
#define OPENCL_STD(...)
};

const SpirvInstruction *spirv_opencl_std(uint32_t number)
{
    for (size_t i = 0; i < COUNT_OF(opencl_std); i++)
        if (opencl_std[i].number == number)
            return &opencl_std[i];
    return NULL;
}

const SpirvInstruction *spirv_opencl_std_named(const char *name)
{
    int row = find_row(&OPENCL_STD_index, name);
    return row == NO_ROW ? NULL : &opencl_std[row];
}

SpvBuiltIn spirv_built_in_named(const char *name)
{
    static const uint16_t numbers[] = {
#undef BUILT_IN
#define BUILT_IN(name, number) number,
#include "ir/spirv/khronos.def"
#undef BUILT_IN
#define BUILT_IN(...)
    };
    int row = find_row(&BUILT_IN_index, name);
    return row == NO_ROW ? SpvBuiltInMax : (SpvBuiltIn)numbers[row];
}

const char *spirv_enumerant_name(SpirvOperand kind, uint32_t number)
{
    switch (number << 8 | kind) {
#undef ENUMERANT
#define ENUMERANT(name, kind, number) ANSWER((number) << 8 | OPERAND_##kind, #name)
#include "ir/spirv/khronos.def"
#define CAPABILITY(name, ...) ENUMERANT(name, Capability, SpvCapability##name)
#include "ir/spirv/instructions.def"
    default: return NULL;
    }
}
