/* sema/cxx/static_object.c: static objects that need code to make or to destroy them (C++17 [basic.start.dynamic],
 * [stmt.dcl]p4; Itanium C++ ABI 3.3; C++ ABI for the Arm Architecture 3.2.3).
 * Each such global gets a start-up function of its own, so that the evaluator can take them one at a time. */
#include "sema/cxx/internal.h"

static Entity *new_helper(Sema *sema, Loc loc, const char *stem, const Type *parameter)
{
    Name *name = cxx_name_of(sema, arena_format(&sema->scratch, "%s.%u", stem, ++sema->cxx->helper_count));
    Entity *helper = cxx_new_entity(sema, SYMBOL_FUNCTION, name, loc, cxx_void(sema));
    helper->symbol.is_implicit = true;
    cxx_set_function_type(sema, helper, cxx_function_type(sema, cxx_void(sema), parameter, NULL));
    cxx_give_linkage(sema, helper, LINKAGE_INTERNAL, NULL);
    return helper;
}

static void define_helper(Sema *sema, Entity *helper, Expr *action)
{
    cxx_begin_synthesis(sema, helper);
    sema_append(sema, sema_expression_statement(sema, action));
    cxx_end_function(sema, helper->symbol.loc);
}

static Expr *call_runtime(Sema *sema, Loc loc, const char *name, const Type *result, ExprList arguments)
{
    const Type **parameters = ARENA_ARRAY(&sema->scratch, const Type *, arguments.count);
    for (uint32_t i = 0; i < arguments.count; i++)
        parameters[i] = arguments.items[i]->type;
    Entity *function =
        cxx_runtime_symbol(sema, name, type_function(&sema->types, result, parameters, arguments.count, false));
    return cxx_plain_call(sema, loc, cxx_function_address(sema, loc, function), arguments);
}

/* __cxa_atexit(destructor, &object, &__dso_handle); NULL if there is nothing to destroy. */
static Expr *destroy_at_exit(Sema *sema, Symbol *variable)
{
    Loc loc = variable->loc;
    if (!class_of(type_without_arrays(variable->type)))
        return NULL;
    Expr *object = expr_symbol(sema, loc, variable), *destruction = cxx_destroy(sema, loc, object, false);
    if (!destruction)
        return NULL;
    const Type *memory = cxx_pointer(sema, cxx_void(sema));
    Entity *destructor;
    if (variable->type->kind == TYPE_ARRAY) {
        destructor = new_helper(sema, loc, "__cxx_global_array_dtor", memory);
        define_helper(sema, destructor, destruction);
    } else {
        destructor = cxx_complete_variant(sema, class_of(variable->type)->destructor);
    }
    Symbol *handle = &cxx_runtime_symbol(sema, "__dso_handle", sema_type(sema, TYPE_CHAR))->symbol;
    sema_give_attributes(sema, handle, &(Attributes){.visibility = VISIBILITY_HIDDEN});
    Expr *function = cxx_pointer_as(sema, cxx_function_address(sema, loc, destructor),
                                    cxx_function_type(sema, cxx_void(sema), memory, NULL));
    ExprList arguments = cxx_list(sema, function, sema_convert_value(sema, cxx_address_of(sema, object), memory));
    arguments = sema_add_argument(
        sema, arguments, sema_convert_value(sema, cxx_address_of(sema, expr_symbol(sema, loc, handle)), memory));
    return call_runtime(sema, loc, "__cxa_atexit", sema_type(sema, TYPE_INT), arguments);
}

/* ARM's guard is a word whose lowest bit says "done"; elsewhere it is eight bytes, of which the first says so. */
static Symbol *new_guard(Sema *sema, const Entity *variable)
{
    const Symbol *guarded = &variable->symbol;
    const char *own_name = guarded->attributes->assembler_name;
    const char *name = own_name ? arena_format(sema->permanent, "_ZGV%s", own_name + strlen("_Z"))
                                : arena_format(sema->permanent, "_ZGV%u%s", guarded->name->length, guarded->name->text);
    Entity *guard = cxx_new_entity(sema, SYMBOL_VARIABLE, cxx_name_of(sema, name), guarded->loc,
                                   sema_type(sema, cxx_is_arm(sema) ? TYPE_INT : TYPE_LLONG));
    cxx_give_linkage(sema, guard, guarded->linkage, NULL);
    guard->symbol.is_defined = guard->symbol.is_implicit = true;
    guard->symbol.is_shared = guarded->is_shared;
    return &guard->symbol;
}

static Expr *only_once(Sema *sema, const Entity *variable, Expr *action, bool is_thread_safe)
{
    Loc loc = variable->symbol.loc;
    Expr *guard = cxx_address_of(sema, expr_symbol(sema, loc, new_guard(sema, variable)));
    const Type *byte = cxx_qualified(sema, sema_type(sema, TYPE_UCHAR), is_thread_safe ? QUALIFIER_ATOMIC : 0);
    Expr *flag = cxx_object_at(sema, cxx_pointer_as(sema, guard, byte)), *nothing = cxx_nothing(sema, loc);
    Expr *one = expr_integer(sema, loc, byte->unqualified, 1);
    Expr *is_done = cxx_is_arm(sema) ? sema_binary(sema, loc, OP_BIT_AND, flag, one) : sema_value(sema, flag);
    if (!is_thread_safe)
        return cxx_choice(sema, is_done, nothing, cxx_then(sema, action, cxx_initialize_at(sema, flag, one)));
    Expr *is_first =
        call_runtime(sema, loc, "__cxa_guard_acquire", sema_type(sema, TYPE_INT), cxx_list(sema, guard, NULL));
    Expr *release = call_runtime(sema, loc, "__cxa_guard_release", cxx_void(sema), cxx_list(sema, guard, NULL));
    if (cxx_unwinds(sema)) /* so that the next call tries again, and does not wait for ever */
        action = cxx_guarded(sema, action,
                             call_runtime(sema, loc, "__cxa_guard_abort", cxx_void(sema), cxx_list(sema, guard, NULL)));
    return cxx_choice(sema, is_done, nothing, cxx_choice(sema, is_first, cxx_then(sema, action, release), nothing));
}

static bool may_change(const Type *type)
{
    const Region *class = class_of(type_without_arrays(type));
    return class && (class->has_mutable || cxx_needs_destruction(type));
}

/* What is left to do at run time, or NULL. */
static Expr *dynamic_part(Sema *sema, Symbol *variable, Expr *value, Symbols extended)
{
    Expr *action = NULL;
    if (value && !expr_is_constant(value))
        value = sema_fold_reads(sema, value);
    if (value && !expr_is_constant(value))
        action = cxx_initialize_at(sema, expr_symbol(sema, variable->loc, variable), value);
    else
        variable->initializer = value;
    variable->is_written_at_run_time = action || may_change(variable->type);
    VEC_FOR_EACH (temporary, extended)
        action = cxx_then(sema, action, destroy_at_exit(sema, *temporary));
    action = cxx_then(sema, action, destroy_at_exit(sema, variable));
    return action ? cxx_full_expression(sema, sema_convert_value(sema, action, cxx_void(sema))) : NULL;
}

void cxx_initialize_static(Sema *sema, Entity *variable, Expr *value, Symbols extended)
{
    Symbol *symbol = &variable->symbol;
    symbol->is_shared = variable->is_inline && symbol->linkage == LINKAGE_EXTERNAL;
    Expr *action = dynamic_part(sema, symbol, value, extended);
    if (!action || expr_is_error(action))
        return;
    if (symbol->duration == DURATION_THREAD) {
        cxx_refuse(sema, symbol->loc, "thread-local objects that need code to make or destroy them");
    } else if (cxx_is_in_block(sema)) {
        bool is_thread_safe = !sema->context->options.code.no_threadsafe_statics;
        sema_append(sema, sema_expression_statement(sema, only_once(sema, variable, action, is_thread_safe)));
    } else {
        Entity *helper = new_helper(sema, symbol->loc, GLOBAL_INITIALIZER_NAME, NULL);
        sema_give_attributes(sema, &helper->symbol, &(Attributes){.flags = ATTRIBUTE_CONSTRUCTOR});
        define_helper(sema, helper, symbol->is_shared ? only_once(sema, variable, action, false) : action);
    }
}
