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
/* The builtin's name in a mangled symbol, such as `max` in _Z3maxii; NULL if it holds none. */
const Name *catalogue_name_in(Catalogue *catalogue, const Name *symbol);
/* Enters a builtin's overloads. Only one whose symbols hold another name needs this. */
void catalogue_add(Catalogue *catalogue, const Name *name);
/* NULL if the symbol is no builtin's mangled name. */
const BuiltinCall *catalogue_find(Catalogue *catalogue, const Name *symbol);

#endif
