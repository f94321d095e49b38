/* ir/passes/analysis/calls.h: the call graph. */
#ifndef CLEF_IR_PASSES_ANALYSIS_CALLS_H
#define CLEF_IR_PASSES_ANALYSIS_CALLS_H

#include "ir/passes/edit.h"

/* Forgets all facts, and finds the first group of each function's again, with `order` and `copy_budget`. */
void ir_survey_calls(IrOptimizer *optimizer);

#endif
