/* ir/passes/halves.h: prepares arithmetic on `half` for a CPU that has none. */
#ifndef CLEF_IR_PASSES_HALVES_H
#define CLEF_IR_PASSES_HALVES_H

#include "ir/module.h"

/* Afterwards a half is only stored, moved and, if the CPU `has_conversions`, converted to and from a float. */
void ir_widen_halves(IrModule *module, bool has_conversions);

#endif
