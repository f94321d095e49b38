/* sema/decl/predeclared.h: what messages need to know about predeclared.def. sema/sema.h has the rest. */
#ifndef CLEF_SEMA_DECL_PREDECLARED_H
#define CLEF_SEMA_DECL_PREDECLARED_H

#include "sema/sema.h"
#include "support/suggest.h"

/* The version or feature under which OpenCL C would predeclare the name; NULL if it does already, or never. */
const char *predeclared_gate(Sema *sema, const Name *name);
void predeclared_suggest(Sema *sema, Suggestion *suggestion, bool wants_type);
/* Whether the type was written as size_t, ptrdiff_t, intptr_t or uintptr_t, or as a typedef of one. */
bool type_is_pointer_sized_name(const Type *type);
/* "OpenCL C 2.0" or the feature's macro, whichever this language lacks; NULL if it has both. */
const char *sema_missing_gate(Sema *sema, ClVersion since, Feature feature);

#endif
