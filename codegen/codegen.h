/* codegen/codegen.h: lowers the typed tree to IR, one function at a time, as sema finishes each.
 *
 *     Sema *sema = sema_new(context, NULL);
 *     Codegen *gen = codegen_attach(sema, path);
 *     ... parse, ending with sema_finish() ...
 *     IrModule *module = codegen_module(gen);
 *
 * To lower a construct is to say it in the IR's simpler terms. Sema has checked the program and made every
 * conversion a node, so this is mostly a plain walk of the tree. Each local variable gets a stack slot, and each use
 * loads or stores it; keeping variables in registers is left to an optimiser.
 *
 *     int y = x + 1;        %y = alloca i32
 *                           %0 = load i32, i32* %x
 *                           %1 = add nsw i32 %0, 1
 *                           store i32 %1, i32* %y
 *
 * Read state.h first, then function.c, stmt.c, expr/expr.c (values) and expr/place.c (lvalues). types.c and record.c
 * lower types, and global.c and constant.c static objects. abi/ decides how arguments are passed, builtin/ lowers
 * calls of builtins, opencl/ and cxx/ hold what only those languages have, and debug/ what -g adds. */
#ifndef CLEF_CODEGEN_CODEGEN_H
#define CLEF_CODEGEN_CODEGEN_H

#include "ir/module.h"
#include "sema/sema.h"

typedef struct Codegen Codegen;

/* Makes a code generator, and sets it as sema's listener. `source_name` names the module. */
Codegen *codegen_attach(Sema *sema, const char *source_name);
/* From now on, the notes of each function, block and instruction have as their origin the Expr, Stmt or Symbol that it
 * was made for. */
void codegen_record_origins(Codegen *gen);
/* The finished and verified module, or NULL if there has been an error. */
IrModule *codegen_module(const Codegen *gen);
/* From the Name of each builtin's symbol in that module to its BuiltinCall, which says the row and the overload. */
const Map *codegen_builtin_calls(const Codegen *gen);
/* The named struct that a struct or union has become; NULL if the module has no use for it. */
const IrType *codegen_struct_of(Codegen *gen, const Type *record);
/* The global that a function or a static variable has become; NULL if it has been left out. */
IrGlobal *codegen_global_of(const Symbol *symbol);

/* Whether the flags promise instructions that convert between half and float, as x86-64's F16C does. */
bool codegen_cpu_converts_halves(const Options *options);

#endif
