/* ir/passes/loops/hoist.h: the question that hoist.c and rotate.c both ask. */
#ifndef CLEF_IR_PASSES_LOOPS_HOIST_H
#define CLEF_IR_PASSES_LOOPS_HOIST_H

#include "ir/passes/loops/counting.h"

typedef struct IrHoister {
    IrEditor *editor;
    IrLoops loops;
    IrAliases aliases;
    const IrLoop *loop;
    IrLoopSummary summary;
} IrHoister;

typedef enum IrMobility {
    IR_STAYS,
    IR_MOVES_IF_SURE, /* it could fail, so it may move only if the loop is sure to run it */
    IR_MOVES,
} IrMobility;

/* Whether an instruction of the hoister's loop gives the same in every turn, and could run before the first. */
IrMobility ir_mobility(const IrHoister *hoister, const IrInstruction *instruction);

#endif
