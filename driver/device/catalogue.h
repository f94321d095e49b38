/* driver/device/catalogue.h: finds the overload of a builtin that a symbol stands for. */
#ifndef CLEF_DRIVER_DEVICE_CATALOGUE_H
#define CLEF_DRIVER_DEVICE_CATALOGUE_H

#include "sema/builtin/signature.h"

typedef struct Catalogue {
    Sema *sema;       /* compiles nothing; its language says which overloads there are, and it owns every Name here */
    Map overloads;    /* from a symbol to its BuiltinCall */
    Map listed_names; /* the builtins whose overloads are there */
    Buffer symbol;
} Catalogue;

Catalogue catalogue_new(Context *context);

/* Whether another sema's call is of a row that the catalogue has too, and goes to that builtin's own mangled name. A
 * table that --builtins= has changed shares only the rows that have bodies. */
bool catalogue_has_row_of(Catalogue *catalogue, const BuiltinCall *call);
/* The same overload, in the catalogue's types; NULL if its language lacks it. `language` is that of the call. */
const BuiltinCall *catalogue_adopt(Catalogue *catalogue, const BuiltinCall *call, const Language *language);
/* The mangled name of one of the catalogue's own overloads. */
const Name *catalogue_symbol_of(Catalogue *catalogue, const BuiltinCall *call);

/* The rest is for a symbol that comes with no call: from a stored file, another compiler, or a program's binary. */

/* The builtin's name in a mangled symbol, such as `max` in _Z3maxii; NULL if it holds none. */
const Name *catalogue_name_in(Catalogue *catalogue, const Name *symbol);
/* Enters a builtin's overloads. Only one whose symbols hold another name needs this. */
void catalogue_add(Catalogue *catalogue, const Name *name);
/* NULL if the symbol is no builtin's mangled name. */
const BuiltinCall *catalogue_find(Catalogue *catalogue, const Name *symbol);

#endif
