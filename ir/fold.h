/* ir/fold.h: operations on constants (LLVM, "Constant Expressions").
 * Each gives a plain constant if it can, or else an expression that every LLVM from 14 to 22 reads, or else NULL: the
 * operation then needs an instruction. What is undefined, such as a division by zero, is not folded. */
#ifndef CLEF_IR_FOLD_H
#define CLEF_IR_FOLD_H

#include "ir/instruction.h"

/* Never NULL for trunc, ptrtoint, inttoptr, bitcast and addrspacecast. */
IrValue *ir_fold_cast(IrModule *module, IrOpcode opcode, IrValue *constant, IrType *to);
/* A bitcast or an addrspacecast, as needed. */
IrValue *ir_fold_pointer_cast(IrModule *module, IrValue *constant, IrType *to);
/* Never NULL for add and sub. */
IrValue *ir_fold_binary(IrModule *module, IrOpcode opcode, IrValue *left, IrValue *right);
IrValue *ir_fold_compare(IrModule *module, IrPredicate predicate, IrValue *left, IrValue *right);
IrValue *ir_fold_fneg(IrModule *module, IrValue *constant);
/* A vector or an aggregate with one member replaced. */
IrValue *ir_fold_insert(IrModule *module, IrValue *constant, IrValue *member, uint64_t index);
IrValue *ir_fold_shuffle(IrModule *module, IrValue *first, IrValue *second, IrValue *mask);
/* Through a typed pointer. `flags` is IR_INBOUNDS or 0. Never NULL. */
IrValue *ir_fold_gep(IrModule *module, unsigned flags, IrValue *pointer, IrValue *const *indices, size_t count);

/* The same through any pointer, given the type that it steps over. */
IrValue *ir_fold_gep_over(IrModule *module, unsigned flags, IrType *source, IrValue *pointer, IrValue *const *indices,
                          size_t count);

/* The interned expression that is like `shape`, with no folding. Its `next` and `loc` must be 0. */
IrValue *ir_expression(IrModule *module, const IrInstruction *shape);

#endif
