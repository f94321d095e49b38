/* ir/passes/pipeline.h: the optimiser's steps, for a larger job that makes functions of its own and needs them clean.
 */
#ifndef CLEF_IR_PASSES_PIPELINE_H
#define CLEF_IR_PASSES_PIPELINE_H

#include "ir/passes/edit.h"

IrOptimizer ir_begin_optimizing(IrModule *module, const IrPassOptions *options);
/* Says whether the pass changed anything. */
bool ir_run_pass(IrEditor *editor, IrPass pass);
/* All the passes of the options' level. */
void ir_optimize_function(IrEditor *editor);

#endif
