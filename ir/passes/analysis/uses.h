/* ir/passes/analysis/uses.h: who uses each value of a function, as it was when the pass asked. */
#ifndef CLEF_IR_PASSES_ANALYSIS_USES_H
#define CLEF_IR_PASSES_ANALYSIS_USES_H

#include "ir/passes/edit.h"

/* By number. What is new counts as having many uses. */
uint32_t *ir_count_uses(IrEditor *editor);

typedef struct IrUse {
    IrInstruction *user;
    uint32_t operand;
    uint32_t block; /* the number of the user's */
} IrUse;

/* The uses of the value with the number n are items[starts[n]] up to items[starts[n + 1]]. */
typedef struct IrUses {
    uint32_t *starts;
    IrUse *items;
} IrUses;

IrUses ir_list_uses(IrEditor *editor);

#define IR_FOR_EACH_USE(use, uses, value)                                                                              \
    for (const IrUse *use = (uses).items + (uses).starts[(value)->number];                                             \
         use < (uses).items + (uses).starts[(value)->number + 1]; use++)

#endif
