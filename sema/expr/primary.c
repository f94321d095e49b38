/* sema/expr/primary.c: names, _Generic (C17 6.5.1), and the GNU forms that look like calls but take types. */
#include "sema/constant/fold.h"
#include "sema/decl/declaration.h"
#include "sema/decl/length.h"
#include "sema/opencl/block.h"
#include "support/text.h"

/* An enumerator becomes its number at once. `folded_from` remembers the name, for warnings. */
Expr *sema_enumerator_value(Sema *sema, Loc loc, Symbol *enumerator)
{
    Expr *value = expr_integer(sema, loc, enumerator->type, enumerator->initializer->integer);
    value->folded_from = expr_symbol(sema, loc, enumerator);
    return value;
}

/* C89 lets a program call a function that it has not declared. Any other undeclared name is an error. */
static Symbol *undeclared(Sema *sema, Loc loc, Name *name, bool is_called)
{
    if (is_called && !sema_is_opencl(sema) && !text_starts_with(name->text, "__builtin_"))
        return sema_declare_implicit_function(sema, loc, name);
    sema_report_undeclared(sema, loc, name, false);
    return sema_lookup(name);
}

Expr *sema_name(Sema *sema, Loc loc, Name *name, bool is_called)
{
    Symbol *symbol = sema_lookup(name);
    if (UNLIKELY(!symbol))
        symbol = undeclared(sema, loc, name, is_called);
    if (UNLIKELY(symbol_has(symbol, ATTRIBUTE_DEPRECATED)))
        SEMA_REPORT(sema, loc, deprecated, .name = name);
    if (symbol->kind == SYMBOL_ENUMERATOR)
        return sema_enumerator_value(sema, loc, symbol);
    /* Which `sin` is meant depends on the arguments, which have not been read yet. The call will choose. */
    if (symbol->kind == SYMBOL_BUILTIN || symbol->next_overload) {
        Expr *overloads = EXPR_NEW(sema, EXPR_OVERLOADS, loc, sema_type(sema, TYPE_VOID), symbol);
        overloads->symbol = symbol;
        return overloads;
    }
    /* A block literal works on copies of the local variables around it. */
    if (sema->body && symbol->block_depth < sema->body->block_depth)
        symbol = sema_capture(sema, loc, symbol);
    Expr *use = expr_symbol(sema, loc, symbol);
    if (UNLIKELY(symbol->lacks_prototype))
        use->type = type_unprototyped_function(&sema->types, symbol->type->base);
    return use;
}

Expr *sema_parenthesize(Expr *expr, Loc open, Loc close)
{
    expr->is_parenthesized = true;
    expr->range = (Range){open, close};
    return expr;
}

/* No two types in a _Generic may be compatible (C17 6.5.1.1p2). Most types are compatible only with themselves, so a
 * hash table finds a repeat. A loose type is one that can be compatible with a different type, as int[] is with int[3];
 * it must be compared with each of the others. */
static bool is_loose(const Type *type)
{
    for (; type; type = type->base)
        if (type_is_enum(type) || type_is_unsized_array(type) || type->kind == TYPE_FUNCTION)
            return true;
    return false;
}

/* Gives a compatible type that is listed already, or NULL. */
static const Type *note_listed_type(Sema *sema, Associations *list, const Type *type)
{
    if (is_loose(type)) {
        VEC_FOR_EACH (earlier, list->all)
            if (earlier->type && !type_is_error(earlier->type) && types_are_compatible(type, earlier->type))
                return earlier->type;
        VEC_PUSH(&sema->scratch, list->loose_types, type);
        return NULL;
    }
    VEC_FOR_EACH (earlier, list->loose_types)
        if (types_are_compatible(type, *earlier))
            return *earlier;
    const Type **slot = (const Type **)map_slot(&sema->scratch, &list->exact_types, map_key(type->canonical));
    const Type *same = *slot;
    *slot = type;
    return same;
}

Associations *sema_add_association(Sema *sema, Associations *list, Loc loc, const Type *type, Expr *value)
{
    if (!list)
        list = ARENA_NEW(&sema->scratch, Associations);
    if (type && !type_is_error(type) && (!type_is_complete(type) || type->is_variably_modified)) {
        SEMA_REPORT(sema, loc, bad_association, .type = type);
        type = sema_error_type(sema);
    }
    if (!type && list->has_default)
        SEMA_REPORT(sema, loc, second_default_association);
    const Type *earlier = type && !type_is_error(type) ? note_listed_type(sema, list, type) : NULL;
    if (earlier)
        SEMA_REPORT(sema, loc, repeated_association, .type = type, .other_type = earlier);
    list->has_default |= !type;
    VEC_PUSH(&sema->scratch, list->all, (Association){loc, type, value});
    return list;
}

/* The choice is made here, so _Generic leaves no node. The controlling expression gives only its type, as a value:
 * `const int` matches int, and an array matches a pointer. */
Expr *sema_generic_selection(Sema *sema, Loc loc, Expr *controlling, const Associations *list)
{
    const Type *type = sema_value(sema, controlling)->type;
    if (type_is_error(type))
        return expr_error(sema, loc);
    sema_leave_unevaluated(sema, controlling);
    Expr *fallback = NULL;
    VEC_FOR_EACH (association, list->all) {
        if (!association->type)
            fallback = association->value;
        else if (types_are_compatible(association->type, type))
            return association->value;
    }
    return fallback ? fallback : SEMA_ERROR(sema, loc, no_association, .type = type, .range = controlling->range);
}

Expr *sema_choose(Sema *sema, Expr *condition, Expr *if_true, Expr *if_false)
{
    Int128 value;
    if (!sema_integer_constant(sema, condition, "the condition of __builtin_choose_expr", &value))
        return expr_error(sema, condition->loc);
    return value ? if_true : if_false;
}

Expr *sema_types_compatible(Sema *sema, Loc loc, const Type *a, const Type *b)
{
    sema_take_lengths(sema, a, NULL);
    sema_take_lengths(sema, b, NULL);
    return expr_integer(sema, loc, sema_type(sema, TYPE_INT), types_are_compatible(a->plain, b->plain));
}

/* va_arg changes its list, so it needs the address. Where va_list is an array, as on x86-64, decay gives that;
 * elsewhere it is taken with &. */
Expr *sema_va_arg(Sema *sema, Loc loc, Expr *list, const Type *type)
{
    if (expr_is_error(list) || type_is_error(type))
        return expr_error(sema, loc);
    const Type *va_list_type = sema_va_list_type(sema);
    bool is_array = va_list_type->kind == TYPE_ARRAY;
    Expr *pointer = is_array || !list->is_lvalue ? sema_value(sema, list) : sema_address(sema, list->loc, list);
    if (pointer->type->kind != TYPE_POINTER || pointer->type->base->plain != type_without_arrays(va_list_type)->plain)
        return SEMA_ERROR(sema, list->loc, not_va_list, .type = list->type, .range = list->range);
    if (!type_is_complete(type) || type->kind == TYPE_ARRAY)
        return SEMA_ERROR(sema, loc, bad_va_arg_type, .type = type);
    if (type_ranks_below_int(type) || type->kind == TYPE_FLOAT)
        SEMA_REPORT(sema, loc, va_arg_is_promoted, .type = type);
    return sema_after_lengths(sema, type, expr_unary(sema, EXPR_VA_ARG, loc, type->unqualified, pointer));
}

const Type *sema_typeof(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_OVERLOADS)
        return sema_refuse_overloads(sema, expr)->type;
    if (expr_is_bit_field(expr) && !sema->language->is_cplusplus)
        return SEMA_ERROR(sema, expr->loc, type_of_bit_field, .text = "typeof", .range = expr->range)->type;
    if (expr->type->is_variably_modified) /* it may set the lengths that its type depends on */
        sema_defer_length(sema, expr->type,
                          expr_conversion(sema, CONVERT_TO_VOID, sema_type(sema, TYPE_VOID), sema_discard(sema, expr)));
    else
        sema_leave_unevaluated(sema, expr);
    return expr->type;
}
