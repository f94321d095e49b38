/* ir/builder.h: makes the instructions of one function, with typed pointers.
 * An operation on constants gives a constant where ir/fold.h can, and a cast to the same type gives its operand. The
 * builder works out result types; whether the operands fit is the verifier's question.
 * After a terminator no block is open. Code that is emitted then, such as statements after a `return`, goes into a new
 * block that nothing jumps to. */
#ifndef CLEF_IR_BUILDER_H
#define CLEF_IR_BUILDER_H

#include "ir/fold.h"
#include "ir/module.h"

/* Several can be at work at once, each on its own function. */
typedef struct IrBuilder {
    IrModule *module;
    IrFunction *function;
    IrBlock *block;             /* the open block, or NULL */
    IrInstruction *last_alloca; /* in the entry block */
    /* The caller sets these, and each new instruction takes them. */
    Loc loc;
    IrValue *debug_location; /* NULL without -g */
    const void *origin;      /* NULL, or what the caller wants to find again in the notes */
    unsigned float_flags;    /* IR_FAST, IR_CONTRACT, ...: for the operations that can have them */
    bool keeps_names;        /* starts as -fno-discard-value-names says */
} IrBuilder;

/* Gives a declaration its arguments and an open entry block. */
IrBuilder ir_begin_function(IrModule *module, IrFunction *function);
/* Runs the verifier. False if it reported a fault. */
bool ir_finish_function(IrBuilder *builder);

static inline IrValue *ir_argument(const IrBuilder *builder, size_t index)
{
    return &builder->function->arguments[index].value;
}

/* Names an instruction or an argument if names are kept, and returns it. Anything else is left alone. */
IrValue *ir_named(IrBuilder *builder, IrValue *value, const char *name);
/* Puts !kind on an instruction; a constant is left alone. */
void ir_annotate(IrBuilder *builder, IrValue *instruction, const char *kind, IrValue *node);

/* Blocks. One can be jumped to as soon as it is made, and takes its place in the function when it is started. One that
 * is never jumped to need not be started. */
IrBlock *ir_block(IrBuilder *builder, const char *name);
/* Appends the block and opens it. If another is still open, that one falls through to it. */
void ir_start_block(IrBuilder *builder, IrBlock *block);
/* Leaves the open block without a terminator, and returns it, so that ir_resume_block() can add to it later. */
IrBlock *ir_suspend_block(IrBuilder *builder);
void ir_resume_block(IrBuilder *builder, IrBlock *block);
/* The open block, made if there is none: the predecessor that a phi will name. */
IrBlock *ir_current_block(IrBuilder *builder);
/* Adds an instruction from ir_instruction_new(), for whatever has no function below. */
IrValue *ir_emit(IrBuilder *builder, IrInstruction *instruction);

typedef struct IrCase {
    IrValue *constant;
    IrBlock *target;
} IrCase;

/* Terminators. `value` is NULL for `ret void`. */
void ir_ret(IrBuilder *builder, IrValue *value);
/* Does nothing, and gives NULL, if no block is open. */
IrValue *ir_br(IrBuilder *builder, IrBlock *target);
/* A condition that is not an i1 is refused with a fatal error. A constant one still gives both edges. */
IrValue *ir_cond_br(IrBuilder *builder, IrValue *condition, IrBlock *if_true, IrBlock *if_false);
void ir_switch(IrBuilder *builder, IrValue *value, IrBlock *otherwise, const IrCase *cases, size_t count);
void ir_indirect_br(IrBuilder *builder, IrValue *address, IrBlock *const *targets, size_t count);
/* Does nothing if no block is open. */
void ir_unreachable(IrBuilder *builder);

/* Memory. Alignments are in bytes; `flags` is IR_VOLATILE or 0. */
IrValue *ir_alloca(IrBuilder *builder, IrType *type, uint64_t alignment); /* goes to the start of the entry block */
IrValue *ir_dynamic_alloca(IrBuilder *builder, IrType *type, IrValue *count, uint64_t alignment); /* stays here */
IrValue *ir_load(IrBuilder *builder, IrValue *pointer, uint64_t alignment, unsigned flags);
IrValue *ir_store(IrBuilder *builder, IrValue *value, IrValue *pointer, uint64_t alignment, unsigned flags);
/* getelementptr computes an address and reads no memory. The first index steps over whole objects, and each later
 * one selects a part, so &p[i].field has the indices i and the field's number. `flags` is IR_INBOUNDS, which
 * promises that the address stays in its object, or 0. */
IrValue *ir_gep(IrBuilder *builder, unsigned flags, IrValue *pointer, IrValue *const *indices, size_t count);
/* getelementptr inbounds pointer, i32 0, i32 index */
IrValue *ir_field_address(IrBuilder *builder, IrValue *pointer, unsigned index);
/* The pointers may have any type and address space. `byte` is an i8, and `size` an i32 or i64. */
void ir_memcpy(IrBuilder *builder, IrValue *to, uint64_t to_alignment, IrValue *from, uint64_t from_alignment,
               IrValue *size, unsigned flags);
void ir_memset(IrBuilder *builder, IrValue *to, uint64_t alignment, IrValue *byte, IrValue *size, unsigned flags);

/* Atomics. cmpxchg also takes IR_WEAK, and gives { old value, i1 success }. */
IrValue *ir_atomic_load(IrBuilder *builder, IrValue *pointer, uint64_t alignment, unsigned flags, IrAtomic atomic);
void ir_atomic_store(IrBuilder *builder, IrValue *value, IrValue *pointer, uint64_t alignment, unsigned flags,
                     IrAtomic atomic);
IrValue *ir_atomic_rmw(IrBuilder *builder, IrValue *pointer, IrValue *value, uint64_t alignment, unsigned flags,
                       IrAtomic atomic);
IrValue *ir_cmpxchg(IrBuilder *builder, IrValue *pointer, IrValue *expected, IrValue *desired, uint64_t alignment,
                    unsigned flags, IrAtomic atomic);
void ir_fence(IrBuilder *builder, IrAtomic atomic);

/* Arithmetic, on scalars and vectors. `flags` is 0 or a promise to the optimiser: IR_NSW (no signed wrap), IR_NUW (no
 * unsigned wrap) or IR_EXACT (no remainder). */
IrValue *ir_binary(IrBuilder *builder, IrOpcode opcode, unsigned flags, IrValue *left, IrValue *right);
IrValue *ir_fneg(IrBuilder *builder, IrValue *value);
/* icmp or fcmp, as the predicate says. */
IrValue *ir_compare(IrBuilder *builder, IrPredicate predicate, IrValue *left, IrValue *right);
IrValue *ir_select(IrBuilder *builder, IrValue *condition, IrValue *if_true, IrValue *if_false);

IrValue *ir_cast(IrBuilder *builder, IrOpcode opcode, IrValue *value, IrType *to);
/* trunc, sext or zext, as needed. */
IrValue *ir_integer_cast(IrBuilder *builder, IrValue *value, IrType *to, bool is_signed);
/* bitcast or addrspacecast, as needed. */
IrValue *ir_pointer_cast(IrBuilder *builder, IrValue *pointer, IrType *to);

typedef struct IrIncoming {
    IrValue *value;
    IrBlock *predecessor;
} IrIncoming;

/* The result is the value that is paired with the block from which control came. */
IrValue *ir_phi(IrBuilder *builder, IrType *type, const IrIncoming *incoming, size_t count);

/* Vectors and aggregates. */
IrValue *ir_extract_element(IrBuilder *builder, IrValue *vector, IrValue *index);
IrValue *ir_insert_element(IrBuilder *builder, IrValue *vector, IrValue *element, IrValue *index);
/* A lane of -1 is undefined. `second` may be NULL. */
IrValue *ir_shuffle(IrBuilder *builder, IrValue *first, IrValue *second, const int *lanes, size_t count);
IrValue *ir_splat(IrBuilder *builder, IrValue *scalar, size_t count);
IrValue *ir_extract_value(IrBuilder *builder, IrValue *aggregate, unsigned index);
IrValue *ir_insert_value(IrBuilder *builder, IrValue *aggregate, IrValue *member, unsigned index);

/* Calls. `callee` is any pointer to a function, or inline assembly. A call of a void function gives a void value. */
IrValue *ir_call(IrBuilder *builder, IrValue *callee, IrConvention convention, const IrAttributes *attributes,
                 IrValue *const *arguments, size_t count);
/* The same, but if the stack is unwound through it, control goes to `pad`. A new block is open afterwards. */
IrValue *ir_invoke(IrBuilder *builder, IrValue *callee, IrConvention convention, const IrAttributes *attributes,
                   IrValue *const *arguments, size_t count, IrBlock *pad);
/* What such a block starts with, if it only cleans up; and the terminator that lets the unwinding go on. */
IrValue *ir_landing_pad(IrBuilder *builder, IrType *type);
void ir_resume(IrBuilder *builder, IrValue *exception);
/* Declares the intrinsic with the arguments' types as its parameters, and calls it. `overloads` go into its name. */
IrValue *ir_call_overloaded(IrBuilder *builder, const char *name, IrType *const *overloads, size_t overload_count,
                            IrType *result, IrValue *const *arguments, size_t count);
/* The same with one such type, or with none if `overload` is NULL. */
IrValue *ir_call_intrinsic(IrBuilder *builder, const char *name, IrType *overload, IrType *result,
                           IrValue *const *arguments, size_t count);
IrValue *ir_va_arg(IrBuilder *builder, IrValue *list, IrType *type);

/* Gives a block or the function the builder's origin, if it has one. Instructions, and blocks that are started, get it
 * without this call. */
void ir_note_origin(IrBuilder *builder, const IrValue *value);
/* Of the function, or of one of its blocks or instructions; NULL if it has none. */
const void *ir_origin_of(const IrFunction *function, const IrValue *value);

#endif
