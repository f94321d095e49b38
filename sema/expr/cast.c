/* sema/expr/cast.c: casts and compound literals (C17 6.5.4, 6.5.2.5; OpenCL C, "Explicit Casts"). */
#include "sema/constant/fold.h"
#include "sema/decl/declaration.h"
#include "sema/decl/length.h"
#include "sema/pedantic.h"

/* A compound literal, such as (int[]){1, 2}, is a variable without a name. It is static outside a function and
 * automatic inside one (C17 6.5.2.5p5). */
static Expr *literal_of(Sema *sema, Loc loc, const Type *type, Expr *value)
{
    bool is_static = !sema->body;
    Symbol *object = symbol_new(sema, is_static ? sema->permanent : &sema->tree, SYMBOL_VARIABLE, NULL, loc, type);
    object->duration = is_static ? DURATION_STATIC : DURATION_AUTOMATIC;
    object->is_defined = object->is_implicit = true;
    object->initializer = is_static ? sema_require_constant(sema, value) : value;
    Expr *literal = EXPR_NEW(sema, EXPR_LITERAL, loc, type, symbol);
    literal->symbol = object;
    literal->is_lvalue = true;
    expr_adopt(sema, literal, value);
    return literal;
}

Expr *sema_compound_literal(Sema *sema, Loc loc, const Type *type, uint32_t align, Initializer *initializer)
{
    sema_require_c99(sema, loc, "a compound literal");
    if (type_has_variable_size(type) || (!type_is_complete(type) && type->kind != TYPE_ARRAY))
        return SEMA_ERROR(sema, loc, bad_literal_type, .type = type);
    if (sema->body && !space_is_private(type->space))
        return SEMA_ERROR(sema, loc, literal_in_space, .text = space_name(type->space));
    if (!sema->body && sema_is_opencl(sema) && type->space == SPACE_NONE)
        type = type_qualified(&sema->types, type, 0, sema_has_global_variables(sema) ? SPACE_GLOBAL : SPACE_CONSTANT);
    Expr *value = sema_initial_value(sema, &type, (InitializerItem){.braced = initializer}, !sema->body);
    if (expr_is_error(value))
        return value;
    Expr *literal = literal_of(sema, loc, type, value);
    if (align && align < type->align)
        SEMA_REPORT(sema, loc, alignment_too_small, .type = type, .count = type->align);
    else if (align)
        sema_give_attributes(sema, literal->symbol, &(Attributes){.align = align});
    if (!type->is_variably_modified)
        return literal;
    return sema_dereference(sema, loc, sema_after_lengths(sema, type, sema_address(sema, loc, literal)));
}

Expr *sema_union_value(Sema *sema, const Type *type, const Member *member, Expr *value)
{
    Expr *list = EXPR_NEW(sema, EXPR_INITIALIZER, value->loc, type->unqualified, initializer);
    list->initializer.items = ARENA_NEW(&sema->tree, InitialValue);
    list->initializer.items[0] = (InitialValue){member->index, sema_convert_value(sema, value, member->type)};
    list->initializer.count = list->initializer.capacity = 1;
    expr_adopt(sema, list, value);
    return sema_value(sema, literal_of(sema, value->loc, type->unqualified, list));
}

/* OpenCL C casts a scalar to a vector, but no vector to another type: convert_int4() and as_int4() say whether the
 * values or the bits are meant. GNU C casts between vectors and integers of one size, and keeps the bits. */
static bool vector_cast_is_allowed(const Sema *sema, const Type *to, const Type *from)
{
    if (to->kind == TYPE_VECTOR && !to->is_gnu_vector && type_is_number(from))
        return true;
    if (sema_is_opencl(sema) && !to->is_gnu_vector && !from->is_gnu_vector)
        return false;
    return to->size == from->size && (to->kind == TYPE_VECTOR || type_is_integer(to)) &&
           (from->kind == TYPE_VECTOR || type_is_integer(from));
}

static bool cast_is_allowed(const Sema *sema, const Type *to, const Expr *value)
{
    const Type *from = value->type;
    if (to->plain == from->plain)
        return !type_is_opaque(to);
    if (to->tag && !to->tag->is_complete)
        return false;
    if (to->kind == TYPE_VECTOR || from->kind == TYPE_VECTOR)
        return vector_cast_is_allowed(sema, to, from);
    if (to->kind == TYPE_POINTER)
        return type_is_integer(from) || from->kind == TYPE_POINTER || from->kind == TYPE_BLOCK;
    if (type_is_arithmetic(to))
        return type_is_arithmetic(from) || (from->kind == TYPE_POINTER && type_is_integer(to));
    return to->kind == TYPE_EVENT && type_is_integer(from) && expr_is_null_pointer(value);
}

static Expr *refuse_cast(Sema *sema, Loc loc, const Type *to, Expr *value)
{
    const Type *from = value->type;
    if (to->kind == TYPE_UNION) /* GNU C casts a member's type to the union */
        VEC_FOR_EACH (member, to->tag->members)
            if (member->name && types_are_compatible(member->type->plain, from->plain)) {
                SEMA_REPORT(sema, loc, cast_to_union);
                return sema_union_value(sema, to, member, value);
            }
    if (to->kind == TYPE_VECTOR && from->kind == TYPE_VECTOR && sema_is_opencl(sema))
        return SEMA_ERROR(sema, loc, cast_between_vectors, .type = from, .other_type = to,
                          .text = basic_type_name(to->base->kind, true), .count = to->width, .range = value->range);
    return SEMA_ERROR(sema, loc, cannot_cast, .type = from, .other_type = to, .range = value->range);
}

/* A cast may go into or out of the generic space, but not between two that do not overlap, such as local and global. */
static bool changes_space(const Type *to, const Expr *value)
{
    const Type *from = value->type;
    return to->kind == TYPE_POINTER && from->kind == TYPE_POINTER && !expr_is_null_pointer(value) &&
           !space_contains(to->base->space, from->base->space) && !space_contains(from->base->space, to->base->space);
}

/* Marks the conversion as one that was written. If none was needed, as in (int)i, one that does nothing is added, so
 * that warnings can still see the cast. */
static Expr *mark_as_cast(Sema *sema, Loc loc, const Type *type, Expr *converted, Expr *value)
{
    if (converted == value)
        converted = expr_conversion(sema, CONVERT_NOTHING, type, value);
    Expr *conversion = converted->kind == EXPR_CONVERT ? converted : expr_folded_from(converted);
    if (conversion && conversion->kind == EXPR_CONVERT) {
        conversion->is_implicit = false;
        expr_adopt(sema, conversion, value);
    }
    converted->loc = loc;
    converted->range = (Range){loc, value->range.last};
    return converted;
}

Expr *sema_cast(Sema *sema, Loc loc, const Type *type, Expr *operand)
{
    type = type->unqualified;
    Expr *value = type->kind == TYPE_VOID ? sema_discard(sema, operand) : sema_value(sema, operand);
    if (expr_is_error(value) || type_is_error(type) || !sema_require_enabled_type(sema, loc, type))
        return expr_error(sema, loc);
    if (type->kind == TYPE_VOID)
        return mark_as_cast(sema, loc, type, expr_conversion(sema, CONVERT_TO_VOID, type, value), value);
    if (!cast_is_allowed(sema, type, value))
        return refuse_cast(sema, loc, type, value);
    if (changes_space(type, value))
        return SEMA_ERROR(sema, loc, cast_changes_space, .type = value->type, .other_type = type,
                          .range = value->range);
    if (UNLIKELY(type_is_record(type)))
        REPORT_IN_C(sema, loc, not_in_standard_c, .text = "a cast to a struct or union");
    Expr *cast = mark_as_cast(sema, loc, type, sema_convert_value(sema, value, type), value);
    return sema->pending_lengths.count ? sema_after_lengths(sema, type, cast) : cast;
}
