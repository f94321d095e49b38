/* sema/opencl/vector.c: vector literals, and the conversions that vectors take part in (OpenCL C, "Vector Literals",
 * "Usual Arithmetic Conversions" and "Reinterpreting Data as Another Type"). */
#include "sema/constant/fold.h"
#include "sema/expr/expression.h"
#include "sema/opencl/restrictions.h"

static Expr *literal_part(Sema *sema, Expr *part, const Type *element)
{
    if (part->type->kind != TYPE_VECTOR)
        return sema_convert_for(sema, FOR_INITIALIZER, part, element);
    if (part->type->base != element)
        return SEMA_ERROR(sema, part->loc, part_has_other_element, .type = part->type->unqualified,
                          .other_type = element, .range = part->range);
    return sema_value(sema, part);
}

Expr *sema_vector_of_parts(Sema *sema, Loc loc, const Type *type, ExprList parts)
{
    Expr *vector = expr_vector(sema, loc, type->unqualified, parts);
    uint32_t lane_count = 0;
    VEC_FOR_EACH (part, parts) {
        *part = literal_part(sema, *part, type->base);
        if (expr_is_error(*part))
            return *part;
        lane_count += (*part)->type->width;
        expr_adopt(sema, vector, *part);
    }
    if (lane_count != type->width)
        return SEMA_ERROR(sema, loc, wrong_lane_count, .type = type->unqualified, .count = lane_count,
                          .other_count = type->width);
    return fold_lanes(sema, vector);
}

/* (float4)(a, b.xy, c) lists scalars and shorter vectors, whose lanes must add up to four. With one part, (float4)(a)
 * is a cast, which copies a scalar into every lane. */
Expr *sema_vector_literal(Sema *sema, Loc loc, const Type *type, ExprList parts, Loc close)
{
    if (UNLIKELY(!space_is_private(type->space)) && parts.count > 1 && sema->body)
        return SEMA_ERROR(sema, loc, literal_in_space, .text = space_name(type->space));
    Expr *vector =
        parts.count == 1 ? sema_cast(sema, loc, type, parts.items[0]) : sema_vector_of_parts(sema, loc, type, parts);
    vector->range = (Range){loc, close};
    return vector;
}

/* A scalar beside a vector is converted to the element type, never the other way round. So OpenCL C refuses one of a
 * higher rank: a float4 times 2 is allowed, but a float4 times the double 2.0 is not. */
static bool outranks(const Type *scalar, const Type *element)
{
    if (type_is_real(scalar) || type_is_real(element))
        return kind_outranks(scalar->kind, element->kind);
    int difference = integer_rank(scalar) - integer_rank(element);
    return difference > 0 || (difference == 0 && !scalar->is_signed && element->is_signed);
}

/* GNU C asks instead that nothing be lost, and looks at a constant's value. */
static bool gnu_scalar_fits(Sema *sema, const Expr *scalar, const Type *element)
{
    if (type_is_real(scalar->type) && !type_is_real(element))
        return false;
    if (!expr_is_number(scalar))
        return scalar->type->size <= element->size;
    if (!type_is_real(element))
        return wrap_integer(element, scalar->integer) == scalar->integer || scalar->type->size <= element->size ||
               wrap_integer(type_integer_of_size(&sema->types, element->size, !element->is_signed), scalar->integer) ==
                   scalar->integer;
    return (scalar->kind == EXPR_REAL && real_is_nan(scalar->real)) || number_fits_real(scalar, element);
}

/* Before 1.2 there is no double until its pragma, so `1.0` goes with floats. */
static bool is_constant_without_double(const Sema *sema, const Expr *scalar)
{
    return scalar->kind == EXPR_REAL && !opencl_lifts(sema, FEATURE_cl_khr_fp64) && sema->language->opencl < CL_1_2;
}

/* Converts the scalar to the vector's element type, and copies it into every lane. False after a message. */
static bool widen_scalar(Sema *sema, Loc loc, Expr **scalar, const Expr *vector)
{
    const Type *type = vector->type, *from = (*scalar)->type;
    bool is_too_large =
        type->is_gnu_vector
            ? !gnu_scalar_fits(sema, *scalar, type->base)
            : outranks(from, type->base) && (sema_is_opencl(sema) || (type_is_real(from) && !type_is_real(type->base)));
    if (is_too_large && type->base->kind == TYPE_FLOAT && is_constant_without_double(sema, *scalar))
        is_too_large = false;
    if (is_too_large && (*scalar)->kind == EXPR_REAL && !(*scalar)->folded_from && type->base->kind == TYPE_FLOAT) {
        SEMA_REPORT(sema, (*scalar)->loc, constant_outranks_element, .type = type, .range = vector->range);
        return false;
    }
    if (is_too_large) {
        SEMA_REPORT(sema, loc, scalar_outranks_element, .type = from, .other_type = type,
                    .text = basic_type_name(type->base->kind, sema_is_opencl(sema)), .range = (*scalar)->range,
                    .other_range = vector->range);
        return false;
    }
    *scalar = expr_conversion(sema, CONVERT_SPLAT, type, sema_convert_value(sema, *scalar, type->base));
    return true;
}

bool sema_unify_vectors(Sema *sema, Loc loc, Expr **left, Expr **right)
{
    const Type *a = (*left)->type, *b = (*right)->type;
    if (a->plain == b->plain)
        return true;
    if (type_is_number(a))
        return widen_scalar(sema, loc, left, *right);
    if (type_is_number(b))
        return widen_scalar(sema, loc, right, *left);
    if (a->kind == b->kind && sema_assignability(sema, a, *right) == ASSIGN_OK) {
        *right = sema_convert_value(sema, *right, a);
        return true;
    }
    SEMA_REPORT(sema, loc, vector_operands_differ, .type = a, .other_type = b, .range = (*left)->range,
                .other_range = (*right)->range);
    return false;
}

const Type *sema_mask_type(Sema *sema, const Type *vector)
{
    return type_with_element(&sema->types, vector, type_integer_of_size(&sema->types, vector->base->size, true));
}

static Expr *written_conversion(Sema *sema, Loc loc, Conversion conversion, const Type *type, Expr *operand)
{
    Expr *expr = expr_unary(sema, EXPR_CONVERT, loc, type->unqualified, operand);
    expr->conversion = conversion;
    return fold_conversion(sema, expr);
}

Expr *sema_reinterpret(Sema *sema, Loc loc, Expr *operand, const Type *type)
{
    operand = sema_value(sema, operand);
    const Type *from = operand->type;
    if (type_is_error(from) || type_is_error(type))
        return expr_error(sema, loc);
    if (from->size != type->size || type->size == 0 || type_is_aggregate(from) || type_is_aggregate(type) ||
        from->kind == TYPE_COMPLEX || type->kind == TYPE_COMPLEX)
        return SEMA_ERROR(sema, loc, cannot_reinterpret, .type = from, .other_type = type, .count = (int64_t)from->size,
                          .other_count = (int64_t)type->size, .range = operand->range);
    return written_conversion(sema, loc, CONVERT_REINTERPRET, type, operand);
}

Expr *sema_convert_vector(Sema *sema, Loc loc, Expr *operand, const Type *type)
{
    operand = sema_value(sema, operand);
    if (expr_is_error(operand) || type_is_error(type))
        return expr_error(sema, loc);
    if (operand->type->kind != TYPE_VECTOR || type->kind != TYPE_VECTOR || operand->type->width != type->width)
        return SEMA_ERROR(sema, loc, bad_convertvector, .type = operand->type, .other_type = type);
    return written_conversion(sema, loc, CONVERT_NUMBER, type, operand);
}
