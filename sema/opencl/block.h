/* sema/opencl/block.h: block literals (OpenCL C, "Blocks"). */
#ifndef CLEF_SEMA_OPENCL_BLOCK_H
#define CLEF_SEMA_OPENCL_BLOCK_H

#include "sema/sema.h"
#include "sema/syntax.h"

/* After the `^` stands nothing, `parameters`, or a `signature`, which is a type name. What is absent is NULL. */
void sema_begin_block(Sema *sema, Loc loc, Declarator *signature, const Parameters *parameters);
Expr *sema_end_block(Sema *sema, Loc close);
/* What stands, in the block being read, for something that was declared outside it. */
Symbol *sema_capture(Sema *sema, Loc loc, Symbol *symbol);

#endif
