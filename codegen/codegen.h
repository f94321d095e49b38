/* codegen/codegen.h: lowers the typed tree to IR, one function at a time, as sema finishes each.
 *
 *     Sema *sema = sema_new(context, NULL);
 *     Codegen *gen = codegen_attach(sema, path);
 *     ... parse, ending with sema_finish() ...
 *     IrModule *module = codegen_module(gen);
 */
#ifndef CLEF_CODEGEN_CODEGEN_H
#define CLEF_CODEGEN_CODEGEN_H

#include "ir/module.h"
#include "sema/sema.h"

typedef struct Codegen Codegen;

/* Makes a code generator, and sets it as sema's listener. `source_name` names the module. */
Codegen *codegen_attach(Sema *sema, const char *source_name);
/* From now on, the notes of each instruction have as their origin the Expr, Stmt or Symbol that it was made for. */
void codegen_record_origins(Codegen *gen);
/* The finished and verified module, or NULL if there has been an error. */
IrModule *codegen_module(const Codegen *gen);
/* The global that a function or a static variable has become; NULL if it has been left out. */
IrGlobal *codegen_global_of(const Symbol *symbol);

#endif
