/* sema/mangle.h: the linker's names for overloaded functions (Itanium C++ ABI, "External Names"), as Clang 14 spells
 * them. A caller that needs a name twice keeps it: with its symbol, or with its BuiltinCall. */
#ifndef CLEF_SEMA_MANGLE_H
#define CLEF_SEMA_MANGLE_H

#include "sema/type.h"

/* Appends, for `fmax` and a function type that takes two float4s, "_Z4fmaxDv4_fS_". */
void mangle_function(Buffer *out, const Target *target, const Name *name, const Type *function);

#endif
