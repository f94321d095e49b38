/* ir/value.h: what every value starts with, and the constants (LLVM, "Constants"). Start reading ir/ here.
 *
 * This folder holds the intermediate representation (IR), which is LLVM's. A module (module.h) has variables and
 * functions, a function has basic blocks, and a block is a list of instructions (instruction.h) of which only the
 * last may jump. The IR is in static single assignment (SSA) form: each value is defined once, so an instruction and
 * its result are the same object, and an operand is just a pointer to it.
 *
 *     int f(int x) { return x + 1; }        define i32 @f(i32 %x) {
 *                                             %sum = add nsw i32 %x, 1
 *                                             ret i32 %sum
 *                                           }
 *
 * Here @f, %x, %sum and 1 are all values. Codegen makes them through builder.h, verify/ checks them, passes/ and
 * link/ change them, and text/, bitcode/ and spirv/ write them out.
 *
 * A value knows its operands but not its users. Each kind of value is a struct whose first member is an IrValue, so
 * `&global->value` gives the general form and a cast gives the special one back. Constants, except data arrays, are
 * interned: equal ones are one object, and are compared by pointer. */
#ifndef CLEF_IR_VALUE_H
#define CLEF_IR_VALUE_H

#include "ir/type.h"
#include "support/real/real.h"

typedef struct IrBlock IrBlock;
typedef struct IrFunction IrFunction;

/* The predicates below, from ir_is_local() to ir_is_metadata(), rely on this order. */
typedef enum IrValueKind {
    /* Local to a function. */
    IR_INSTRUCTION, /* IrInstruction */
    IR_ARGUMENT,    /* IrArgument */
    IR_BLOCK,       /* IrBlock */
    /* Constants. */
    IR_INTEGER,       /* IrScalar */
    IR_FLOAT,         /* IrScalar */
    IR_ZERO,          /* a bare IrValue: null, zeroinitializer or none. A scalar 0 is an IR_INTEGER or an IR_FLOAT. */
    IR_UNDEF,         /* any bits, which may differ at each use */
    IR_POISON,        /* the result of an invalid operation; it spreads to what is computed from it */
    IR_AGGREGATE,     /* IrAggregate: a struct, array or vector */
    IR_DATA,          /* IrData: an array of numbers */
    IR_EXPRESSION,    /* an IrInstruction in no block, whose operands are constants */
    IR_BLOCK_ADDRESS, /* IrBlockAddress */
    /* Constants that are the address of a symbol. Each starts with an IrGlobal. */
    IR_VARIABLE, /* IrVariable */
    IR_FUNCTION, /* IrFunction */
    IR_ALIAS,    /* IrVariable, whose initialiser is what it stands for */
    IR_IFUNC,    /* IrVariable, whose initialiser is its resolver */
    /* Others. */
    IR_INLINE_ASM,      /* IrInlineAsm */
    IR_METADATA_NODE,   /* IrMetadata, as are the three below */
    IR_METADATA_STRING, /* !"text" */
    IR_METADATA_WORD,   /* a bare field of a specialised node: 12, true, DW_TAG_member, DIFlagA | DIFlagB */
    IR_METADATA_VALUE,  /* a value that is passed to an intrinsic as metadata */
} IrValueKind;

struct IrValue {
    IrType *type;
    uint8_t kind;    /* IrValueKind */
    uint8_t opcode;  /* IrOpcode, in an instruction or expression */
    uint16_t flags;  /* IrFlags, likewise */
    uint32_t number; /* belongs to whichever pass or writer is running; see ir_number_values() */
};

/* The bits of a number, lowest word first. Those above the type's width are 0. */
typedef struct IrScalar {
    IrValue value;
    uint64_t words[];
} IrScalar;

/* It has value.type->count elements. */
typedef struct IrAggregate {
    IrValue value;
    IrValue *elements[];
} IrAggregate;

/* The elements, of i8, i16, i32, i64, half, float or double, one after the other and little-endian. */
typedef struct IrData {
    IrValue value;
    uint8_t bytes[];
} IrData;

typedef struct IrBlockAddress {
    IrValue value;
    IrFunction *function;
    IrBlock *block;
} IrBlockAddress;

typedef enum IrAsmFlags {
    IR_ASM_SIDE_EFFECT = 1,
    IR_ASM_ALIGN_STACK = 2,
    IR_ASM_INTEL = 4,
    IR_ASM_UNWIND = 8
} IrAsmFlags;

/* A callee. value.flags holds IrAsmFlags. */
typedef struct IrInlineAsm {
    IrValue value;
    const Name *code, *constraints;
} IrInlineAsm;

static inline bool ir_is_local(const IrValue *value)
{
    return value->kind <= IR_BLOCK;
}

static inline bool ir_is_constant(const IrValue *value)
{
    return value->kind >= IR_INTEGER && value->kind <= IR_IFUNC;
}

static inline bool ir_is_global(const IrValue *value)
{
    return value->kind >= IR_VARIABLE && value->kind <= IR_IFUNC;
}

/* A number, zero, undef or poison: a constant that refers to no other value. */
static inline bool ir_is_leaf_constant(const IrValue *value)
{
    return value->kind >= IR_INTEGER && value->kind <= IR_POISON;
}

static inline bool ir_is_metadata(const IrValue *value)
{
    return value->kind >= IR_METADATA_NODE;
}

/* The number is cut or sign-extended to the type's width. For a vector type, this function and the next three give
 * a splat: a vector with the same number in every lane. */
IrValue *ir_integer(IrModule *module, IrType *type, int64_t number);
/* An integer, or a floating number with these bits. */
IrValue *ir_scalar(IrModule *module, IrType *type, UInt128 bits);
/* Rounded to the type: to nearest, ties to even. */
IrValue *ir_float(IrModule *module, IrType *type, double number);
IrValue *ir_float_from_real(IrModule *module, IrType *type, Real number);
/* A scalar of any width, from as many words as the type needs. */
IrValue *ir_scalar_from_words(IrModule *module, IrType *type, const uint64_t *words);
IrValue *ir_i32(IrModule *module, int32_t number);
IrValue *ir_bool(IrModule *module, bool truth);

/* 0, 0.0, null or zeroinitializer, as the type requires. */
IrValue *ir_zero(IrModule *module, IrType *type);
IrValue *ir_undef(IrModule *module, IrType *type);
IrValue *ir_poison(IrModule *module, IrType *type);
/* A struct, array or vector of type->count constants. If all are zero, so is the result. */
IrValue *ir_aggregate(IrModule *module, IrType *type, IrValue *const *elements);
/* The same, of the unnamed struct type that the elements make. */
IrValue *ir_struct(IrModule *module, IrValue *const *fields, size_t count, bool is_packed);
IrValue *ir_constant_splat(IrModule *module, IrType *vector_type, IrValue *element);
/* Whether ir_data() takes arrays of this. */
bool ir_is_data_element(const IrType *element);
/* A compact array, from the bytes of all its elements. One of i8 is written as a string. */
IrValue *ir_data(IrModule *module, IrType *array_type, const void *bytes);
/* The block need not have been started yet. */
IrValue *ir_block_address(IrModule *module, IrFunction *function, IrBlock *block);
/* `type` is a pointer to the function type of the call. */
IrValue *ir_inline_asm(IrModule *module, IrType *type, const Name *code, const Name *constraints, unsigned flags);

/* The low 64 bits of an IR_INTEGER or IR_FLOAT. */
static inline uint64_t ir_unsigned_value(const IrValue *scalar)
{
    return ((const IrScalar *)scalar)->words[0];
}

static inline int64_t ir_signed_value(const IrValue *integer)
{
    unsigned unused = 64 - MIN(integer->type->bits, 64);
    return (int64_t)(ir_unsigned_value(integer) << unused) >> unused;
}

/* The low 128 bits. */
UInt128 ir_scalar_bits(const IrValue *scalar);
Real ir_float_as_real(const IrValue *floating);
/* Rounded, if the type is wider than double. */
double ir_float_value(const IrValue *floating);
RealFormat ir_real_format(const IrType *scalar);
/* Between the bits of a float and those of the same double, keeping a NaN's payload: text has floats in that form. */
uint64_t ir_widen_float_bits(uint32_t bits);
uint32_t ir_narrow_double_bits(uint64_t bits);
/* The bits of an element of an IR_DATA. */
uint64_t ir_data_element(const IrValue *data, uint64_t index);
/* Whether a constant is all zero bits. */
bool ir_is_zero(const IrValue *value);
/* A member of a constant struct, array or vector, however it is held. NULL if it is an expression. */
IrValue *ir_element(IrModule *module, const IrValue *constant, uint64_t index);

#endif
