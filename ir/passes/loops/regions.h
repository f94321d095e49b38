/* ir/passes/loops/regions.h: what unrolling and rotating share. Both copy some blocks, here called a region. */
#ifndef CLEF_IR_PASSES_LOOPS_REGIONS_H
#define CLEF_IR_PASSES_LOOPS_REGIONS_H

#include "ir/passes/clone.h"

/* Once a region is copied, a use outside it would have two definitions. So this sends each such value through a
 * variable, which the pass ssa later turns into the right phis. `regions` names each node's region, or has NULL. This
 * calls ir_settle(), so the values have new numbers afterwards. */
void ir_close_regions(IrEditor *editor, const void *const *regions);
/* Gives the phis of `target` an entry for the copy of `from`, like the one that they have for `from` itself. */
void ir_add_copied_edge(IrCloner *cloner, IrBlock *from, IrBlock *target);

#endif
