/* ir/passes/simplify/simplify.h: rules that turn one instruction into something simpler. Start at simplify.c.
 *
 * A rule looks at the instruction that the walk is at, and at those that made its operands. It gives NULL if it does
 * not apply, the instruction itself if it has changed that in place, or else the value that takes its place. No rule
 * leaves more work than it found, even if the instructions that it looked through are still needed elsewhere. */
#ifndef CLEF_IR_PASSES_SIMPLIFY_SIMPLIFY_H
#define CLEF_IR_PASSES_SIMPLIFY_SIMPLIFY_H

#include "ir/passes/edit.h"

typedef struct IrSimplifier {
    IrEditor *editor;
    uint64_t step_count;
} IrSimplifier;

/* False if the instruction is gone. What a rule has built is what the walk comes to next. */
bool ir_simplify(IrSimplifier *simplifier, IrInstruction *instruction);

enum { IR_MOST_FOLDED_OPERANDS = 6 };

/* What the instruction would give with these constants as its operands; NULL if that is not known. */
IrValue *ir_fold_instruction(IrEditor *editor, const IrInstruction *instruction, IrValue *const *operands);
/* What a load gives at an offset from a pointer into a constant variable; otherwise NULL. */
IrValue *ir_fold_load(IrModule *module, IrValue *pointer, uint64_t offset, IrType *type);
IrValue *ir_fold_address(IrModule *module, const IrInstruction *address, IrValue *const *operands);
/* Whether a constant address is short enough to go inside another. Each use spells all of it out. */
bool ir_can_nest(const IrValue *constant);
IrValue *ir_fold_builtin(IrEditor *editor, const IrInstruction *call, IrValue *const *arguments);

/* The rules. */
IrValue *ir_simplify_integer(IrEditor *editor, IrInstruction *instruction);
IrValue *ir_simplify_floating(IrEditor *editor, IrInstruction *instruction);
IrValue *ir_simplify_multiply_add(IrEditor *editor, IrInstruction *call);
IrValue *ir_simplify_comparison(IrEditor *editor, IrInstruction *comparison);
IrValue *ir_simplify_select(IrEditor *editor, IrInstruction *select);
IrValue *ir_simplify_phi(IrEditor *editor, IrInstruction *phi);
IrValue *ir_simplify_branch(IrEditor *editor, IrInstruction *branch);
IrValue *ir_simplify_cast(IrEditor *editor, IrInstruction *cast);
IrValue *ir_simplify_address(IrEditor *editor, IrInstruction *address);
IrValue *ir_simplify_extracted_lane(IrEditor *editor, IrInstruction *extraction);
IrValue *ir_simplify_built_vector(IrEditor *editor, IrInstruction *instruction);
IrValue *ir_simplify_extracted_member(IrInstruction *extraction);

/* What they share. */

static inline bool ir_is_commutative(IrOpcode opcode)
{
    return opcode == IR_ADD || opcode == IR_MUL || opcode == IR_AND || opcode == IR_OR || opcode == IR_XOR ||
           opcode == IR_FADD || opcode == IR_FMUL;
}

/* Like ir_match(), but never a constant expression. */
static inline IrInstruction *ir_made_by(const IrValue *value, IrOpcode opcode)
{
    return value->kind == IR_INSTRUCTION && value->opcode == opcode ? (IrInstruction *)value : NULL;
}

/* A zext or a sext; otherwise NULL. */
static inline IrInstruction *ir_extension(const IrValue *value)
{
    return ir_made_by(value, value->opcode == IR_SEXT ? IR_SEXT : IR_ZEXT);
}

IrValue *ir_vector_splat_of(IrModule *module, const IrValue *constant);

/* A number itself, or the one that is in all the lanes of a constant vector; otherwise NULL. */
static inline IrValue *ir_splat_of(IrModule *module, IrValue *value)
{
    if (value->kind == IR_INTEGER || value->kind == IR_FLOAT)
        return value;
    return ir_is_constant(value) && ir_is_vector(value->type) ? ir_vector_splat_of(module, value) : NULL;
}

static inline uint32_t ir_lane_bits(const IrValue *value)
{
    return ir_scalar_type(value->type)->bits;
}

/* For at most 64 bits. */
static inline uint64_t ir_all_ones(uint32_t bits)
{
    return UINT64_MAX >> (64 - bits);
}

/* Turns an instruction with two operands into another. */
static inline IrValue *ir_rewrite(IrInstruction *instruction, IrOpcode opcode, unsigned flags, IrValue *left,
                                  IrValue *right)
{
    instruction->value.opcode = opcode;
    instruction->value.flags = (instruction->value.flags & IR_HAS_NOTES) | (flags & ~IR_HAS_NOTES);
    instruction->operands[0] = left;
    instruction->operands[1] = right;
    return &instruction->value;
}

/* The bits that can be 1 in some lane of an integer of at most 64 bits. */
uint64_t ir_possible_ones(IrModule *module, IrValue *value);
/* If the value is `xor x, -1`, this gives x; otherwise NULL. */
IrValue *ir_negated(IrModule *module, const IrValue *value);
IrValue *ir_build_not(IrEditor *editor, IrValue *value);
/* The predicate that holds whenever this one does not, and the one that holds with the operands exchanged. */
IrPredicate ir_opposite_predicate(IrPredicate predicate);
IrPredicate ir_mirrored_predicate(IrPredicate predicate);
/* The value of a narrower type that `extension`, a zext, sext or fpext, would turn into this one; otherwise NULL. */
IrValue *ir_before_extension(IrModule *module, IrValue *value, IrOpcode extension, IrType *narrow);

#endif
