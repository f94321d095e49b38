/* ir/passes/analysis/alias.h: whether two accesses may touch the same bytes. Two addresses that may do so are said to
 * alias. The answer "no" must be certain; "may" is always safe. */
#ifndef CLEF_IR_PASSES_ANALYSIS_ALIAS_H
#define CLEF_IR_PASSES_ANALYSIS_ALIAS_H

#include "ir/passes/analysis/effects.h"

enum { IR_MOST_TERMS = 3 };
#define IR_UNKNOWN_SIZE UINT64_MAX

/* The bytes from base + offset + the sum of index * scale over the terms. &p[i].y has the base p and one term. */
typedef struct IrLocation {
    const IrValue *base;
    uint64_t offset, size;
    struct {
        const IrValue *index;
        uint64_t scale;
    } terms[IR_MOST_TERMS];
    uint8_t term_count;
    bool is_exact;     /* the terms say all; otherwise it is only known to be somewhere in the base's object */
    bool is_traceable; /* `base` is where the chain of offsets and casts begins */
    unsigned address_space;
} IrLocation;

typedef struct IrAliases {
    IrEditor *editor;
    /* By number: the allocas whose address is stored, passed on or compared. No other code can reach the rest. */
    bool *escapes;
} IrAliases;

typedef enum IrOverlap { IR_APART, IR_MAY_OVERLAP, IR_SAME_BYTES } IrOverlap;

IrAliases ir_aliases(IrEditor *editor);
IrLocation ir_location(IrModule *module, IrValue *pointer, uint64_t size);
/* Of a load or a store. */
IrLocation ir_accessed_location(IrModule *module, const IrInstruction *access);
/* Of a plain store, memcpy, memmove or memset. */
IrLocation ir_written_location(IrModule *module, const IrInstruction *write);
IrOverlap ir_overlap(const IrAliases *aliases, const IrLocation *a, const IrLocation *b);
/* Whether all of `inner` is known to lie in `outer`. It then starts `inner->offset - outer->offset` bytes in. */
bool ir_covers(const IrLocation *outer, const IrLocation *inner);
/* `effect` is IR_READS or IR_WRITES. */
bool ir_may_access(const IrAliases *aliases, const IrInstruction *instruction, IrEffect effect,
                   const IrLocation *location);
/* Whether `write` may change what `read` gives, which is a load or a call that only reads. */
bool ir_may_change(const IrAliases *aliases, const IrInstruction *write, const IrInstruction *read);

/* Whether nothing can write there: OpenCL's constant memory, and constant variables. */
bool ir_is_constant_memory(const IrAliases *aliases, const IrLocation *location);
/* Whether it lies in a variable of this function whose address does not escape. */
bool ir_is_unshared(const IrAliases *aliases, const IrLocation *location);
/* Whether it lies within a variable, with this alignment, so that a load from it cannot fail. */
bool ir_is_always_readable(IrModule *module, const IrLocation *location, uint64_t alignment);

/* A getelementptr, or a cast from one pointer to another: its result points into the same object as its first operand.
 */
static inline bool ir_derives_pointer(const IrValue *value)
{
    IrOpcode opcode = value->kind == IR_INSTRUCTION || value->kind == IR_EXPRESSION ? value->opcode : IR_RET;
    return (opcode == IR_GETELEMENTPTR || opcode == IR_BITCAST || opcode == IR_ADDRSPACECAST) &&
           ir_is_pointer(value->type) && ir_is_pointer(((const IrInstruction *)value)->operands[0]->type);
}

/* Adds what such an instruction moves its pointer by. False if that is no constant. */
bool ir_add_constant_offset(IrModule *module, const IrInstruction *derivation, uint64_t *offset);

#endif
