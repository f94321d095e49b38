/* ir/write.h: writes IR as LLVM's text, which every LLVM from 14 to 22 reads. */
#ifndef CLEF_IR_WRITE_H
#define CLEF_IR_WRITE_H

#include "ir/module.h"

/* Appends to `out`, which may have a sink; the caller flushes it. */
void ir_write_module(IrModule *module, IrPointerStyle style, Buffer *out);

#endif
