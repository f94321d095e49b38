/* sema/decl/parameter.c: parameter lists, with prototypes and in the old style (C17 6.7.6.3, 6.9.1). */
#include "sema/decl/declaration.h"
#include "sema/decl/length.h"
#include "sema/opencl/restrictions.h"
#include "sema/pedantic.h"

/* Parameters have a scope of their own, so that a later one can use an earlier one: f(int n, int a[n]) (C17
 * 6.2.1p4). */
void sema_open_prototype(Sema *sema)
{
    Scope *scope = sema_open_scope(sema);
    scope->is_prototype = scope->is_in_declaration = true;
}

/* Arrays and functions are passed as pointers (C17 6.7.6.3p7, p8). `lengths` gains those of variable arrays. */
static const Type *adjusted_type(Sema *sema, Declarator *declarator, ExprList *lengths)
{
    const Specifiers *specifiers = declarator->specifiers;
    sema_refuse_alignment(sema, specifiers, "a parameter");
    sema_refuse_function_words(sema, specifiers, "in a parameter");
    if (specifiers_have_storage(specifiers) && specifiers->storage != STORAGE_REGISTER)
        SEMA_REPORT(sema, specifiers->loc, misplaced_storage_class, .text = "a parameter");
    else
        opencl_allows_storage(sema, specifiers);

    declarator->is_parameter = true;
    const Type *type = sema_declared_type(sema, declarator);
    sema_take_lengths(sema, type, lengths);
    if (type->kind == TYPE_FUNCTION) {
        type = opencl_allows_use(sema, declarator->loc, type, USE_AS_POINTEE) ? type_pointer(&sema->types, type)
                                                                              : sema_error_type(sema);
    } else if (type->kind == TYPE_ARRAY) {
        const Derivation *brackets = declarator_innermost(declarator);
        type = sema_pointer_to_object(sema, type->base);
        if (brackets && brackets->qualifiers)
            type = sema_apply_qualifiers(sema, type, brackets->qualifiers);
    }
    return opencl_parameter_type(sema, declarator->loc, type);
}

static Parameters *started(Sema *sema, Parameters *parameters)
{
    return parameters ? parameters : ARENA_NEW(&sema->scratch, Parameters);
}

static Symbol *add_symbol(Sema *sema, Parameters *parameters, Loc loc, Name *name, const Type *type)
{
    Symbol *symbol = symbol_new(sema, &sema->tree, SYMBOL_VARIABLE, name, loc, type);
    symbol->is_parameter = symbol->is_defined = true;
    if (name && sema_require_new_name(sema, loc, name))
        sema_bind(sema, symbol);
    VEC_PUSH(&sema->scratch, parameters->symbols, symbol);
    return symbol;
}

Parameters *sema_add_parameter(Sema *sema, Parameters *parameters, Declarator *declarator)
{
    parameters = started(sema, parameters);
    const Type *type = adjusted_type(sema, declarator, &parameters->lengths);
    Symbol *symbol = add_symbol(sema, parameters, declarator->loc, declarator->name, type);
    symbol->is_register = declarator->specifiers->storage == STORAGE_REGISTER;
    if (declarator->attributes)
        sema_give_attributes(sema, symbol, &declarator->attributes->of_symbol);
    for (const Derivation *each = declarator->derivations; each; each = each->next)
        if (each->has_star_length && !type_is_error(type))
            parameters->star_loc = each->loc;
    parameters->has_prototype = true;
    return parameters;
}

/* In the old style, `f(a, b) char *a; { ... }`, the list has only names. Each is an int until it is declared. */
Parameters *sema_add_parameter_name(Sema *sema, Parameters *parameters, Loc loc, Name *name)
{
    parameters = started(sema, parameters);
    Symbol *symbol = add_symbol(sema, parameters, loc, name, sema_type(sema, TYPE_INT));
    symbol->is_implicit = true;
    *map_slot(&sema->scratch, &parameters->by_name, map_key(name)) = symbol;
    parameters->is_name_list = true;
    return parameters;
}

/* (void) means no parameters, and is the only place for void. */
static void drop_void(Sema *sema, Parameters *parameters)
{
    VEC_FOR_EACH (entry, parameters->symbols) {
        Symbol *symbol = *entry;
        if (symbol->type->kind != TYPE_VOID)
            continue;
        if (parameters->symbols.count == 1 && !symbol->name && !symbol->type->qualifiers && !symbol->type->space &&
            !parameters->is_variadic) {
            if (symbol->is_register)
                SEMA_REPORT(sema, symbol->loc, register_void);
            parameters->symbols.count = 0;
            return;
        }
        symbol->type = SEMA_ERROR(sema, symbol->loc, void_parameter)->type;
    }
}

/* Only the token after the declarator tells whether a body follows. So the scope closes here in any case, and its names
 * are kept for sema_begin_body() to bind again. */
Parameters *sema_close_prototype(Sema *sema, Parameters *parameters, bool is_variadic)
{
    if (!parameters) {
        parameters = ARENA_NEW(&sema->scratch, Parameters);
        parameters->has_prototype = sema_is_opencl(sema) || sema->language->is_cplusplus; /* there, () is (void) */
    }
    parameters->is_variadic = is_variadic;
    drop_void(sema, parameters);
    for (uint32_t i = sema_scope(sema)->first_binding; i < sema->bindings.count; i++)
        VEC_PUSH(&sema->scratch, parameters->bindings, sema->bindings.items[i]);
    sema_close_scope(sema);
    return parameters;
}

void sema_declare_old_parameter(Sema *sema, const Declarator *function, Declarator *declarator)
{
    Parameters *parameters = declarator_innermost(function)->parameters;
    const Type *type = adjusted_type(sema, declarator, parameters ? &parameters->lengths : NULL);
    Symbol *symbol = parameters ? map_get(&parameters->by_name, map_key(declarator->name)) : NULL;
    if (!symbol || !symbol->is_implicit) {
        SEMA_REPORT(sema, declarator->loc, not_a_parameter, .name = declarator->name);
        return;
    }
    symbol->is_implicit = false;
    symbol->type = type->kind == TYPE_VOID ? SEMA_ERROR(sema, declarator->loc, void_parameter)->type : type;
    if (sema_require_new_name(sema, declarator->loc, symbol->name))
        sema_bind(sema, symbol);
}

void sema_close_old_parameters(Sema *sema, const Declarator *function)
{
    Parameters *parameters = declarator_innermost(function)->parameters;
    for (uint32_t i = sema_scope(sema)->first_binding; parameters && i < sema->bindings.count; i++)
        if (!sema->bindings.items[i]->is_parameter) /* the list of names has bound those */
            VEC_PUSH(&sema->scratch, parameters->bindings, sema->bindings.items[i]);
    sema_close_scope(sema);
}
