/* sema/cxx/initialize.c: the first value of an object: by default, by a constructor, or from a list (C++17 [dcl.init],
 * [dcl.init.list]). A value of the object's own class is never copied: it is built in the object. */
#include "sema/cxx/internal.h"

Initialization cxx_initialization(Sema *sema, InitializationStyle style, Expr *only)
{
    return (Initialization){style, only->range.first, cxx_list(sema, only, NULL), only->range.last};
}

bool cxx_require_object_type(Sema *sema, Loc loc, const Type *type)
{
    const Region *class = class_of(type_without_arrays(type));
    if (type_is_error(type))
        return false;
    if (!type_is_complete(type)) {
        SEMA_REPORT(sema, loc, incomplete_value, .type = type);
        return false;
    }
    if (!class || !class->pure_function)
        return true;
    const Symbol *pure = &class->pure_function->symbol;
    SEMA_REPORT(sema, loc, abstract_object, .type = region_type(class), .name = pure->name);
    SEMA_REPORT(sema, pure->loc, declared_here, .name = pure->name);
    return false;
}

/* The value in the temporary that a copy constructor's argument is bound to, if that has the class itself. */
static Expr *elided_copy(const Expr *address, const Type *type)
{
    address = expr_as_written(address);
    if (address->kind != EXPR_ADDRESS || !address->is_implicit || address->operand->kind != EXPR_TEMPORARY)
        return NULL;
    return address->operand->type->plain == type->plain ? address->operand->binding.value : NULL;
}

/* NULL for a default constructor that does nothing. */
static Expr *call_constructor(Sema *sema, Loc loc, const Type *type, Symbol *found, ExprList arguments, unsigned how)
{
    Entity *constructor = function_of(found);
    const Region *class = constructor->owner;
    bool is_base = how & CONSTRUCT_BASE;
    Expr *place = cxx_new_bound(sema, loc, cxx_pointer(sema, type->unqualified));
    ExprList passed = cxx_list(sema, place, NULL);
    if ((!is_base && !cxx_require_object_type(sema, loc, type)) ||
        !cxx_may_call(sema, loc, found, class, is_base ? NULL : class) ||
        !cxx_pass_arguments(sema, constructor->declared, constructor->defaults, arguments, &passed))
        return expr_error(sema, loc);

    Expr *elided = cxx_is_copy(constructor) && !is_base ? elided_copy(passed.items[1], type) : NULL;
    if (elided)
        return elided;
    if (constructor->is_trivial)
        return passed.count == 1
                   ? NULL
                   : expr_conversion(sema, CONVERT_LOAD, type->unqualified, cxx_object_at(sema, passed.items[1]));
    Expr *callee = cxx_function_address(sema, loc, is_base ? constructor : cxx_complete_variant(sema, constructor));
    return cxx_in_place(sema, place, cxx_plain_call(sema, loc, callee, passed));
}

Expr *cxx_call_constructor(Sema *sema, Loc loc, const Type *type, Symbol *found, ExprList arguments, unsigned how)
{
    Expr *value = call_constructor(sema, loc, type, found, arguments, how);
    if (arguments.count || function_of(found)->is_user_provided)
        return value;
    Expr *zero = expr_zero(sema, loc, type->unqualified); /* T() clears what T's own constructor would not */
    if (!value || value->kind != EXPR_IN_PLACE)
        return value ? value : zero;
    Expr *place = value->binding.name;
    return cxx_in_place(
        sema, place, cxx_then(sema, cxx_initialize_at(sema, cxx_object_at(sema, place), zero), value->binding.action));
}

/* NULL after a message. */
static Symbol *choose_constructor(Sema *sema, Loc loc, const Type *type, ExprList arguments, unsigned how)
{
    if (!type_is_complete(type)) {
        SEMA_REPORT(sema, loc, incomplete_value, .type = type);
        return NULL;
    }
    Overloading overloading = {.sema = sema, .loc = loc, .arguments = arguments};
    overloading_add_constructors(&overloading, class_of(type), ALLOW_IMPLICIT,
                                 how & (CONSTRUCT_DIRECT | CONSTRUCT_LIST));
    const Viable *best = overloading_best(&overloading);
    overloading_transcribe(&overloading, best);
    if (!best) {
        overloading_report(&overloading);
        return NULL;
    }
    const Entity *constructor = function_of(best->found);
    if (constructor->is_explicit && !(how & CONSTRUCT_DIRECT))
        SEMA_REPORT(sema, loc, explicit_constructor, .type = type->unqualified);
    for (uint32_t i = 0; (how & CONSTRUCT_LIST) && i < MIN(arguments.count, constructor->declared->parameter_count);
         i++)
        cxx_check_narrowing(sema, arguments.items[i], without_reference(constructor->declared->parameters[i]));
    return best->found;
}

Expr *cxx_construct(Sema *sema, Loc loc, const Type *type, ExprList arguments, unsigned how)
{
    VEC_FOR_EACH (argument, arguments)
        if (expr_is_error(*argument))
            return *argument;
    Expr *only = arguments.count == 1 ? arguments.items[0] : NULL;
    if (only && !only->is_lvalue && only->type->plain == type->plain && !(how & CONSTRUCT_BASE))
        return only;
    Symbol *found = choose_constructor(sema, loc, type, arguments, how);
    return found ? cxx_call_constructor(sema, loc, type, found, arguments, how) : expr_error(sema, loc);
}

Expr *cxx_initialize_element(Sema *sema, Expr *first, Expr *element, Expr *value)
{
    Loc loc = element->loc;
    Expr *action = cxx_initialize_at(sema, cxx_object_at(sema, element), value);
    if (!cxx_unwinds(sema))
        return action;
    Expr *made = sema_binary(sema, loc, OP_SUBTRACT, element, first);
    return cxx_guarded(sema, action, cxx_destroy_elements(sema, loc, first, made));
}

Expr *cxx_fill(Sema *sema, Expr *first, Expr *count, Expr *value)
{
    if (!value)
        return NULL;
    Expr *element = cxx_new_bound(sema, value->loc, first->type);
    return cxx_for_each(sema, element, first, count, OP_ADD, cxx_initialize_element(sema, first, element, value));
}

static Expr *array_of_values(Sema *sema, Loc loc, const Type *array, Expr *value)
{
    if (!value || expr_is_error(value))
        return value;
    if (value->kind == EXPR_ZERO || expr_is_number(value))
        return expr_zero(sema, loc, array->unqualified);
    Expr *place = cxx_new_bound(sema, loc, cxx_pointer(sema, array->unqualified));
    Expr *first = sema_value(sema, cxx_object_at(sema, place));
    return cxx_in_place(sema, place, cxx_fill(sema, first, cxx_size(sema, loc, array->length), value));
}

static Expr *refuse_without_value(Sema *sema, Loc loc, const Type *type)
{
    return SEMA_ERROR(sema, loc, needs_first_value, .type = type);
}

Expr *cxx_value_initialize(Sema *sema, Loc loc, const Type *type, unsigned how)
{
    if (type->kind == TYPE_ARRAY)
        return array_of_values(sema, loc, type, cxx_value_initialize(sema, loc, type->base, how));
    if (type->kind == TYPE_REFERENCE)
        return refuse_without_value(sema, loc, type);
    if (class_of(type))
        return cxx_construct(sema, loc, type, (ExprList){0}, how);
    if (type_is_error(type))
        return expr_error(sema, loc);
    Expr *zero = expr_zero(sema, loc, type->unqualified);
    return type_is_integer(type) ? expr_conversion(sema, CONVERT_NOTHING, zero->type, zero) : zero; /* not a literal */
}

/* Whether default initialisation leaves no part of an object without a value ([dcl.init]p7). */
static bool needs_no_value(const Type *type)
{
    const Region *class = class_of(type_without_arrays(type));
    if (!class)
        return false;
    FOR_EACH_OVERLOAD (found, class->constructors)
        if (function_of(found)->is_user_provided && !cxx_is_copy(function_of(found)))
            return true;
    VEC_FOR_EACH (field, class->fields)
        if (!(*field)->has_initializer && !(*field)->is_mutable && !needs_no_value((*field)->symbol.type))
            return type->kind == TYPE_UNION;
    return !class->base || needs_no_value(region_type(class->base));
}

static Expr *default_initialize(Sema *sema, Loc loc, const Type *type, unsigned how)
{
    if (type->kind == TYPE_REFERENCE || ((type->qualifiers & QUALIFIER_CONST) && !needs_no_value(type)))
        return refuse_without_value(sema, loc, type);
    if (type->kind == TYPE_ARRAY)
        return array_of_values(sema, loc, type, default_initialize(sema, loc, type->base, how));
    if (!class_of(type))
        return NULL;
    Symbol *found = choose_constructor(sema, loc, type, (ExprList){0}, how);
    return found ? call_constructor(sema, loc, type, found, (ExprList){0}, how) : expr_error(sema, loc);
}

static bool holds_all_of(const Type *to, const Expr *value)
{
    const Type *from = value->type;
    const Member *field = expr_bit_field(value);
    uint64_t bits = from->kind == TYPE_BOOL ? 1 : field ? field->bit_width : from->size * 8;
    uint64_t room = to->kind == TYPE_BOOL ? 1 : to->size * 8;
    if (enumeration_of(from) && !enumeration_of(from)->fixed && enumeration_of(from)->promoted->is_signed)
        return to->size >= from->size;
    return from->is_signed == to->is_signed ? room >= bits : to->is_signed && room > bits;
}

/* [dcl.init.list]p7 */
static bool narrows(Sema *sema, Expr *value, const Type *to)
{
    const Type *from = value->type;
    if (type_is_real(from))
        return !type_is_real(to) || (kind_outranks(from->kind, to->kind) && value->kind != EXPR_REAL);
    if (value->kind != EXPR_INTEGER)
        return type_is_real(to) || !holds_all_of(to, value);
    const Expr *converted = number_convert(sema, to, value);
    return !converted || (type_is_real(to) ? !number_fits_real(value, to) : converted->integer != value->integer);
}

void cxx_check_narrowing(Sema *sema, Expr *expr, const Type *type)
{
    if (!type_is_number(expr->type) || !type_is_number(type) || expr->type->plain == type->plain ||
        enumeration_of(type) || is_scoped_enumeration(expr->type))
        return;
    if (narrows(sema, sema_fold_reads(sema, sema_value(sema, expr)), type->unqualified))
        SEMA_REPORT(sema, expr->range.first, narrowing, .type = expr->type->unqualified,
                    .other_type = type->unqualified, .range = expr->range);
}

static Expr *scalar_from_list(Sema *sema, const Type *type, Expr *item, unsigned how)
{
    const Region *enumeration = enumeration_of(type);
    if (enumeration && enumeration->fixed && (how & CONSTRUCT_DIRECT) && item->type->plain != type->plain)
        return sema_convert_value(sema, scalar_from_list(sema, enumeration->fixed, item, how), type);
    cxx_check_narrowing(sema, item, type);
    return cxx_convert_allowing(sema, FOR_INITIALIZER, item, type,
                                how & CONSTRUCT_DIRECT ? ALLOW_EXPLICIT : ALLOW_IMPLICIT);
}

Expr *cxx_list_initialize(Sema *sema, const Type *type, Expr *braces, unsigned how)
{
    ExprList items = ((const Braces *)braces)->items;
    Loc loc = braces->loc;
    const Region *class = class_of(type);
    bool is_copy = items.count == 1 && class_distance(class_of(items.items[0]->type), class) >= 0;
    if (cxx_is_aggregate(type) && !is_copy)
        return cxx_initialize_aggregate(sema, type, braces);
    VEC_FOR_EACH (designator, ((const Braces *)braces)->designators)
        if (*designator)
            return SEMA_ERROR(sema, loc, designator_of_other_kind, .type = type, .text = "members");
    if (class)
        return cxx_construct(sema, loc, type, items, how | CONSTRUCT_LIST);
    if (items.count > 1)
        return SEMA_ERROR(sema, items.items[1]->range.first, too_many_values, .type = type->unqualified);
    return items.count ? scalar_from_list(sema, type, items.items[0], how) : cxx_value_initialize(sema, loc, type, how);
}

static Expr *array_value(Sema *sema, const Type *type, Expr *expr)
{
    if (cxx_is_string_for(type, expr))
        return cxx_initialize_aggregate(
            sema, type, cxx_close_braces(sema, cxx_add_to_braces(sema, NULL, NULL, expr), expr->loc, expr->loc));
    return expr_is_error(expr) ? expr : SEMA_ERROR(sema, expr->range.first, array_needs_braces, .range = expr->range);
}

Expr *cxx_initial_value(Sema *sema, const Type *type, Initialization initialization, unsigned how)
{
    Loc loc = initialization.loc;
    ExprList arguments = initialization.arguments;
    if (type_is_error(type))
        return expr_error(sema, loc);
    bool is_direct = initialization.style != STYLE_EQUAL;
    how |= is_direct ? CONSTRUCT_DIRECT : 0;
    if (initialization.style == STYLE_NONE)
        return default_initialize(sema, loc, type, how);
    if (arguments.count == 0)
        return cxx_value_initialize(sema, loc, type, how);
    Expr *first = arguments.items[0];
    if (initialization.style == STYLE_PARENTHESES && class_of(type))
        return cxx_construct(sema, loc, type, arguments, how);
    if (arguments.count > 1)
        return SEMA_ERROR(sema, arguments.items[1]->range.first, too_many_values, .type = type->unqualified);
    if (first->kind == EXPR_BRACES && type->kind != TYPE_REFERENCE)
        return cxx_list_initialize(sema, type, first, how);
    if (type->kind == TYPE_ARRAY)
        return array_value(sema, type, first);
    return cxx_convert_allowing(sema, FOR_INITIALIZER, first, type, is_direct ? ALLOW_EXPLICIT : ALLOW_IMPLICIT);
}
