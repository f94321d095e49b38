/* ir/passes/analysis/calls.h: the call graph. */
#ifndef CLEF_IR_PASSES_ANALYSIS_CALLS_H
#define CLEF_IR_PASSES_ANALYSIS_CALLS_H

#include "ir/passes/edit.h"

/* Forgets all IrFunctionFacts, and finds those about calls again. It also sets `order` and `copy_budget`. */
void ir_survey_calls(IrOptimizer *optimizer);

#endif
