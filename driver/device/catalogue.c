/* driver/device/catalogue.c: a module from a source says which overload each symbol is. Other IR has only the symbol:
 * then the builtin's name is read from it, and the overloads of that name are mangled, to see which one it is. */
#include "driver/device/catalogue.h"

#include <stdlib.h>

#include "sema/builtin/additions.h"
#include "support/text.h"

Catalogue catalogue_new(Context *context)
{
    return (Catalogue){.sema = sema_new(context, NULL), .symbol.heap = &context->heap};
}

/* The catalogue's own type for a value of gentype or othertype. NULL if its language has no such overloads. */
static const Type *adopt_type(Sema *sema, const Type *type)
{
    if (type->kind == TYPE_IMAGE)
        return type_image(&sema->types, type->shape, type->access);
    const Type *element = type_element(type);
    if (!type_is_basic(element) || element->kind == TYPE_HANDLE)
        return NULL;
    element = sema_type(sema, element->kind);
    return type->kind == TYPE_VECTOR ? type_vector(&sema->types, element, type->width) : element;
}

bool catalogue_has_row_of(Catalogue *catalogue, const BuiltinCall *call)
{
    Sema *sema = catalogue->sema;
    const BuiltinTable *table = &sema_builtins(sema)->table;
    if (call->row->added)
        return call->row->added->body;
    int row = builtin_first_row(sema, name_of(&sema->context->names, call->name->text));
    while (row != NO_ROW && &table->rows[row] != call->row)
        row = table->next_row[row];
    return row != NO_ROW && call->row->llvm == TO_MANGLED_NAME;
}

const BuiltinCall *catalogue_adopt(Catalogue *catalogue, const BuiltinCall *call, const Language *language)
{
    Sema *sema = catalogue->sema;
    sema->context->options.language.has_feature[FEATURE_generic_address_space] =
        language->has_feature[FEATURE_generic_address_space];
    const BuiltinRow *row = call->row->added ? &sema_builtins(sema)->table.rows[call->row->added->index] : call->row;
    Binding binding = {.row = row, .name = name_of(&sema->context->names, call->name->text)};
    if (!row_serves(sema, binding.row, binding.name, &binding.suffixes) ||
        (call->gentype && !(binding.gentype = adopt_type(sema, call->gentype))) ||
        (call->othertype && !(binding.othertype = adopt_type(sema, call->othertype))))
        return NULL;
    for (uint32_t i = 0; i < call->signature->parameter_count; i++)
        if (call->signature->parameters[i]->kind == TYPE_POINTER)
            binding.spaces[i] = call->signature->parameters[i]->base->space;
    const BuiltinCall *adopted = binding_instantiate(sema, &binding) ? binding_intern(sema, &binding) : NULL;
    return adopted && !type_is_error(adopted->signature->base) ? adopted : NULL;
}

const Name *catalogue_symbol_of(Catalogue *catalogue, const BuiltinCall *call)
{
    Context *context = catalogue->sema->context;
    buffer_clear(&catalogue->symbol);
    builtin_write_symbol(&catalogue->symbol, context, call);
    return name_of(&context->names, buffer_text(&catalogue->symbol));
}

static bool enter_overload(void *context, const Binding *binding)
{
    Catalogue *catalogue = context;
    Sema *sema = catalogue->sema;
    const BuiltinCall *call = binding_intern(sema, binding);
    const Name *symbol = catalogue_symbol_of(catalogue, call);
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
