/* ir/spirv/grammar.h: the names, numbers and operands of SPIR-V's instructions (SPIR-V, "Binary Form"; OpenCL.std). */
#ifndef CLEF_IR_SPIRV_GRAMMAR_H
#define CLEF_IR_SPIRV_GRAMMAR_H

#include "ir/spirv/khronos.h"
#include "support/compiler.h"

typedef enum SpirvCapability {
#define CAPABILITY(name, minor_version, extension) SPIRV_##name,
#include "ir/spirv/instructions.def"
    SPIRV_CAPABILITY_COUNT
} SpirvCapability;

typedef struct SpirvCapabilityRow {
    char name[32], extension[36];
    uint16_t number, minor_version;
} SpirvCapabilityRow;

/* An instruction's operands are a string of these letters. If there are more operands than letters, the string's last
 * letter stands for all the rest. */
typedef enum SpirvOperand {
    OPERAND_ID = 'i',
    OPERAND_TRUTH = 'b',           /* the id of a bool */
    OPERAND_EXECUTION_SCOPE = 'x', /* an id, as are the next two */
    OPERAND_MEMORY_SCOPE = 'm',
    OPERAND_MEMORY_SEMANTICS = 'o',
    OPERAND_BLOCK = 'k', /* the ids of a block's kernel, literal, size and alignment, and of any local sizes */
    OPERAND_NUMBER = 'n',
    OPERAND_STRING = 's',
    OPERAND_CONSTANT = 'c', /* a number of the result's type */
    OPERAND_CASE = 'w',     /* a number of the first operand's type, and a label */
    OPERAND_OPCODE = 'p',
    OPERAND_OPENCL_STD = 'e', /* an instruction of that set, and its operands */
    /* Enumerations, under Khronos's names. */
    OPERAND_AccessQualifier = 'Q',
    OPERAND_AddressingModel = 'A',
    OPERAND_BuiltIn = 'B',
    OPERAND_Capability = 'C',
    OPERAND_Decoration = 'D',
    OPERAND_Dim = 'W',
    OPERAND_ExecutionMode = 'X',
    OPERAND_ExecutionModel = 'E',
    OPERAND_FPRoundingMode = 'R',
    OPERAND_FunctionParameterAttribute = 'P',
    OPERAND_GroupOperation = 'G',
    OPERAND_ImageFormat = 'T',
    OPERAND_LinkageType = 'L',
    OPERAND_MemoryModel = 'Y',
    OPERAND_PackedVectorFormat = 'V',
    OPERAND_SamplerAddressingMode = 'H',
    OPERAND_SamplerFilterMode = 'J',
    OPERAND_SourceLanguage = 'U',
    OPERAND_StorageClass = 'S',
    /* Sets of bits. */
    OPERAND_FPFastMathMode = 'F',
    OPERAND_FunctionControl = 'K',
    OPERAND_ImageOperands = 'I',
    OPERAND_MemoryAccess = 'M',
} SpirvOperand;

typedef enum SpirvYield {
    YIELDS_NOTHING,
    YIELDS_ID,    /* with no type */
    YIELDS_VALUE, /* a type and an id */
    YIELDS_TRUTH, /* a value that is a bool, or a vector of them */
} SpirvYield;

/* A core instruction, or one of OpenCL.std. */
typedef struct SpirvInstruction {
    char name[42], operands[10];
    uint16_t number;
    uint8_t yield;      /* SpirvYield */
    uint8_t capability; /* SpirvCapability */
} SpirvInstruction;

const SpirvCapabilityRow *spirv_capability(SpirvCapability capability);

/* Each is NULL if there is none. */
const SpirvInstruction *spirv_instruction(SpvOp opcode);
const SpirvInstruction *spirv_instruction_named(const char *name);
const SpirvInstruction *spirv_opencl_std(uint32_t number);
const SpirvInstruction *spirv_opencl_std_named(const char *name);
const char *spirv_enumerant_name(SpirvOperand kind, uint32_t number);

/* SpvBuiltInMax if there is none. */
SpvBuiltIn spirv_built_in_named(const char *name);

#endif
