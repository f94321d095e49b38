/* ir/passes/prune.h: removes symbols that nothing uses. */
#ifndef CLEF_IR_PASSES_PRUNE_H
#define CLEF_IR_PASSES_PRUNE_H

#include "ir/module.h"

/* `may_go` has an item for each global. Those that it marks are removed, unless the others, or named metadata, reach
 * them. */
void ir_prune(IrModule *module, const bool *may_go);

#endif
