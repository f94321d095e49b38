/* sema/expr/measure.c: sizeof, _Alignof (C17 6.5.3.4), vec_step and offsetof. */
#include "sema/constant/fold.h"
#include "sema/decl/length.h"
#include "sema/expr/expression.h"
#include "sema/pedantic.h"
#include "sema/walk.h"

/* The operand of sizeof is built like any expression, so its names have already been counted as uses. */
static bool take_back_use(Walk *walk, const Expr *expr)
{
    (void)walk;
    if (expr->kind == EXPR_SYMBOL)
        expr->symbol->evaluated_uses--;
    return true;
}

void sema_leave_unevaluated(Sema *sema, const Expr *operand)
{
    walk_expr(&(Walk){.arena = &sema->scratch, .visit_expr = take_back_use}, operand);
}

/* The size of `int a[n]` is no constant, but the expression n * sizeof(int), with the n that was saved when the array
 * was declared. */
static Expr *size_of(Sema *sema, Loc loc, const Type *type)
{
    if (!type_has_variable_size(type))
        return expr_integer(sema, loc, sema->types.size_type, type->size);
    Expr *length = type->array_kind == ARRAY_VARIABLE ? expr_symbol(sema, loc, type->length_variable)
                                                      : expr_integer(sema, loc, sema->types.size_type, type->length);
    return sema_binary(sema, loc, OP_MULTIPLY, length, size_of(sema, loc, type->base));
}

/* OpenCL C's vec_step counts the lanes that a type takes in memory. */
static Expr *vec_step(Sema *sema, Loc loc, const Type *type)
{
    if (!type_is_arithmetic(type) && type->kind != TYPE_VECTOR && type->kind != TYPE_VOID)
        return SEMA_ERROR(sema, loc, bad_vec_step, .type = type);
    return expr_integer(sema, loc, sema_type(sema, TYPE_INT), type->width == 3 ? 4 : type->width);
}

static Expr *measured(Sema *sema, Loc loc, Measure measure, const Type *type)
{
    const char *keyword = measure == MEASURE_SIZE ? "sizeof" : "_Alignof";
    if (type_is_error(type))
        return expr_error(sema, loc);
    if (measure == MEASURE_VEC_STEP)
        return vec_step(sema, loc, type);
    if ((type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION) && !sema_is_opencl(sema)) {
        SEMA_REPORT(sema, loc, measures_void, .text = keyword, .type = type);
        return expr_integer(sema, loc, sema->types.size_type, 1);
    }
    if (!type_is_complete(measure == MEASURE_SIZE ? type : type_without_arrays(type)))
        return SEMA_ERROR(sema, loc, measures_incomplete, .text = keyword, .type = type);
    if (measure == MEASURE_TYPE_ALIGN && type_is_unsized_array(type))
        REPORT_IN_C(sema, loc, not_in_standard_c, .text = "_Alignof of an array without a length");
    if (measure != MEASURE_SIZE)
        return expr_integer(sema, loc, sema->types.size_type, type->align);
    return size_of(sema, loc, type);
}

Expr *sema_measure_type(Sema *sema, Loc loc, Measure measure, const Type *type)
{
    Expr *result = measured(sema, loc, measure, type);
    if (result->kind != EXPR_INTEGER)
        return sema_after_lengths(sema, type, result);
    sema_take_lengths(sema, type, NULL);
    return result;
}

/* GNU C's __alignof__ of an object is that of the object, not of its type. */
static uint32_t object_align(const Expr *object)
{
    if (object->kind == EXPR_SYMBOL)
        return symbol_align(object->symbol);
    if (object->kind != EXPR_MEMBER)
        return object->type->align;
    const Member *member = object->member.field;
    uint32_t align = MAX(member->is_packed ? 1 : object->type->align, member->requested_align);
    return MIN(align, object->member.object->type->align);
}

Expr *sema_measure(Sema *sema, Loc loc, Measure measure, Expr *operand)
{
    if (operand->kind == EXPR_OVERLOADS)
        return sema_refuse_overloads(sema, operand);
    if (expr_is_bit_field(operand))
        return SEMA_ERROR(sema, loc, measures_bit_field, .range = operand->range);
    if (measure == MEASURE_TYPE_ALIGN) {
        SEMA_REPORT(sema, loc, aligns_expression);
        measure = MEASURE_ALIGN;
    }
    Expr *result = measured(sema, loc, measure, operand->type);
    if (expr_is_error(result))
        return result;
    if (measure == MEASURE_ALIGN)
        result->integer = object_align(operand);
    if (result->kind == EXPR_INTEGER)
        sema_leave_unevaluated(sema, operand);
    else /* a variable array is evaluated */
        result = sema_comma(sema, loc, operand, result);
    result->range = (Range){loc, operand->range.last};
    return result;
}

Expr *sema_object_at_zero(Sema *sema, Loc loc, const Type *type)
{
    if (type_is_error(type))
        return expr_error(sema, loc);
    return sema_dereference(sema, loc, expr_zero(sema, loc, sema_pointer_to(sema, type)));
}

static bool follows_pointer(const Expr *part)
{
    while (part->kind == EXPR_MEMBER || part->kind == EXPR_INDEX) {
        if (part->kind == EXPR_INDEX && expr_as_written(part->left)->type->kind != TYPE_ARRAY)
            return true;
        part = part->kind == EXPR_MEMBER ? part->member.object : expr_as_written(part->left);
    }
    return false;
}

Expr *sema_offset_of(Sema *sema, Loc loc, Expr *member)
{
    if (follows_pointer(member))
        return SEMA_ERROR(sema, loc, offset_through_pointer, .range = member->range);
    return sema_convert(sema, sema_address(sema, loc, member), sema->types.size_type);
}
