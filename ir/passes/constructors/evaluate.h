/* ir/passes/constructors/evaluate.h: runs static constructors at compile time (LLVM, "The 'llvm.global_ctors' Global
 * Variable").
 * A constructor is a function that runs before main, to give variables their first values. This folder is the
 * evaluator, a small machine apart from ir/interpreter/ that runs them early. Start at evaluate.c, then machine.h. */
#ifndef CLEF_IR_PASSES_CONSTRUCTORS_EVALUATE_H
#define CLEF_IR_PASSES_CONSTRUCTORS_EVALUATE_H

#include "ir/module.h"

/* Runs the constructors of a verified module in their order. The stores of each become initial values, and it is taken
 * off the list. The first that cannot be run stays as it is, and so do all after it. A line for each constructor goes
 * to `log`, which may be NULL. */
void ir_evaluate_constructors(IrModule *module, Buffer *log);
/* The same, with another budget of steps for each constructor. */
void ir_evaluate_constructors_within(IrModule *module, uint32_t most_steps, Buffer *log);

#endif
