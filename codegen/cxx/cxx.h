/* codegen/cxx/cxx.h: the little of C++ that sema cannot say in C's nodes. */
#ifndef CLEF_CODEGEN_CXX_CXX_H
#define CLEF_CODEGEN_CXX_CXX_H

#include "codegen/expr/place.h"

/* codegen/cxx/expr.c */
/* For the kinds from EXPR_BOUND on. */
IrValue *emit_cxx_value(Codegen *gen, const Expr *expr);
/* For a temporary, and for an assignment that is an lvalue. */
Place emit_cxx_place(Codegen *gen, const Expr *lvalue);
void emit_in_place(Codegen *gen, const Expr *value, Address object);
/* Does nothing at run time if a branch, such as that of ?: or &&, skipped the temporary's construction. */
void destroy_temporary(Codegen *gen, const struct Temporary *temporary);

/* codegen/cxx/start_up.c: once the module is whole. */
void finish_start_up(Codegen *gen);

#endif
