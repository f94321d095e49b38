/* driver/device/catalogue.c: only a builtin's name is read from a symbol. Its overloads are mangled, to see which one
 * that is. */
#include "driver/device/catalogue.h"

#include <stdlib.h>

#include "support/text.h"

Catalogue catalogue_new(Context *context)
{
    return (Catalogue){.sema = sema_new(context, NULL), .symbol.heap = &context->heap};
}

static bool enter_overload(void *context, const Binding *binding)
{
    Catalogue *catalogue = context;
    Sema *sema = catalogue->sema;
    const BuiltinCall *call = binding_intern(sema, binding);
    buffer_clear(&catalogue->symbol);
    builtin_write_symbol(&catalogue->symbol, sema->context, call);
    const Name *symbol = name_of(&sema->context->names, buffer_text(&catalogue->symbol));
    if (!type_is_error(call->signature->base))
        *map_slot(sema->permanent, &catalogue->overloads, map_key(symbol)) = (void *)call;
    return true;
}

static void list_overloads(Catalogue *catalogue, const Name *name, bool has_generic_space)
{
    Sema *sema = catalogue->sema;
    const BuiltinTable *table = &sema_builtins(sema)->table;
    sema->context->options.language.has_feature[FEATURE_generic_address_space] = has_generic_space;
    for (int row = builtin_first_row(sema, name); row != NO_ROW; row = table->next_row[row])
        row_for_each_binding(sema, &table->rows[row], name, (ExprList){0}, DEDUCE_ONLY_OPEN, enter_overload, catalogue);
}

const Name *catalogue_name_in(Catalogue *catalogue, const Name *symbol)
{
    const char *text = symbol->text;
    if (!text_skip(&text, "_Z"))
        return NULL;
    char *spelling;
    unsigned long length = strtoul(text, &spelling, 10);
    if (length == 0 || length > strlen(spelling))
        return NULL;
    const Name *name = name_intern(&catalogue->sema->context->names, spelling, length);
    return builtin_first_row(catalogue->sema, name) == NO_ROW ? NULL : name;
}

void catalogue_add(Catalogue *catalogue, const Name *name)
{
    void **is_listed = map_slot(catalogue->sema->permanent, &catalogue->listed_names, map_key(name));
    if (*is_listed)
        return;
    *is_listed = catalogue;
    list_overloads(catalogue, name, false);
    list_overloads(catalogue, name, true);
}

const BuiltinCall *catalogue_find(Catalogue *catalogue, const Name *symbol)
{
    const Name *name = catalogue_name_in(catalogue, symbol);
    if (!name)
        return NULL;
    catalogue_add(catalogue, name);
    return map_get(&catalogue->overloads, map_key(symbol));
}
