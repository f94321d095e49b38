/* codegen/opencl/block.h: OpenCL C's blocks, which are closures: `^{ return x; }` is code together with a copy of x,
 * its "capture". The code becomes an ordinary function, the "invoke function", and the copies go in a struct, the
 * "literal", after its size, its alignment and the invoke function's address. A block value is a generic pointer to
 * the literal, and the invoke function takes that as its first argument. */
#ifndef CLEF_CODEGEN_OPENCL_BLOCK_H
#define CLEF_CODEGEN_OPENCL_BLOCK_H

#include "codegen/abi/abi.h"

typedef struct LoweredBlock LoweredBlock;

/* %struct.__opencl_block_literal_generic addrspace(4)* */
IrType *block_value_type(Codegen *gen);
/* A constant, if it captures nothing. */
IrValue *emit_block_literal(Codegen *gen, const Function *literal);
/* The variable that holds the literal, if this function can name it; otherwise `value`, which points at it. Drivers
 * take the size of what is enqueued from the variable's type. */
IrValue *block_origin(Codegen *gen, const Function *literal, IrValue *value);
IrValue *emit_block_call(Codegen *gen, const Expr *call);
/* The kernel that a device queue runs for the literal, which expr_block_literal() finds; it is made once. */
IrFunction *block_kernel(Codegen *gen, const Function *literal);
/* Gives a body to the invoke function of one of `gen->pending_blocks`. */
void define_block(Codegen *gen, const LoweredBlock *block);

#endif
