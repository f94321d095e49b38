/* ir/text/read.h: reads LLVM's text, with typed pointers (`i32*`) or opaque ones (`ptr`). Start at grammar.y;
 * write.h says what else this folder holds. */
#ifndef CLEF_IR_TEXT_READ_H
#define CLEF_IR_TEXT_READ_H

#include "ir/module.h"

/* NULL after an error. The module has not been verified. If the text has `ptr` in it, all its pointers are opaque. */
IrModule *ir_read(Context *context, const SourceFile *source);

#endif
