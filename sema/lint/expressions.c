/* sema/lint/expressions.c: operations whose result is undefined, or is not what was written. */
#include "sema/lint/checks.h"

static const char *number_text(Sema *sema, const Expr *number)
{
    if (number->kind == EXPR_REAL)
        return arena_format(&sema->scratch, "%s", real_write(number->real, number->type->size < 8 ? 8 : 15).text);
    return number->integer < 0 ? arena_format(&sema->scratch, "%lld", (long long)number->integer)
                               : arena_format(&sema->scratch, "%llu", (unsigned long long)number->integer);
}

/* Whether converting the constant to `to` deserves no warning. One that only reads differently in the narrower type,
 * such as 0xff or ~1 for a char, is taken for a pattern of bits that was meant. */
static bool keeps_value(const Expr *constant, const Type *to)
{
    if (constant->kind == EXPR_REAL)
        return type_is_real(to) ? real_is_infinite(constant->real) ||
                                      !real_is_infinite(real_round(real_format_of(to), constant->real))
                                : real_is_whole(constant->real) && real_exponent(constant->real) < (int)to->size * 8;
    if (type_is_real(to) || to->size >= constant->type->size)
        return true;
    Int128 limit = (Int128)1 << (to->size * 8);
    Int128 bits = constant->integer -
                  (constant->type->is_signed || constant->type->size > 8 ? 0 : (Int128)1 << (constant->type->size * 8));
    return (constant->integer >= -limit && constant->integer < limit) || (bits >= -limit && bits < 0);
}

static bool is_rounded(const Expr *constant, const Type *real)
{
    enum { EXACT_IN_HALF = 2048 };
    return (constant->integer < -EXACT_IN_HALF || constant->integer > EXACT_IN_HALF) &&
           !number_fits_real(constant, real);
}

void lint_conversion(Sema *sema, const Expr *conversion)
{
    const Expr *operand = conversion->operand;
    const Type *to = conversion->type;
    if (conversion->conversion == CONVERT_NUMBER && conversion->is_implicit && expr_is_number(operand) &&
        !keeps_value(operand, to)) {
        diag_report(
            sema->diagnostics, operand->range.first,
            &(DiagArguments){.id = operand->kind == EXPR_REAL ? DIAG_real_changes_value : DIAG_constant_changes_value,
                             .type = to,
                             .text = number_text(sema, operand),
                             .other_text = number_text(sema, number_convert(sema, to, operand)),
                             .range = operand->range});
    } else if (conversion->conversion == CONVERT_NUMBER && conversion->is_implicit && operand->kind == EXPR_INTEGER &&
               type_is_real(to) && is_rounded(operand, to)) {
        SEMA_REPORT(sema, operand->loc, constant_is_rounded, .type = to, .text = number_text(sema, operand),
                    .other_text =
                        arena_format(&sema->scratch, "%s",
                                     real_write(number_convert(sema, to, operand)->real, REAL_MOST_DIGITS).text),
                    .range = operand->range);
    } else if (conversion->conversion == CONVERT_FROM_POINTER && !conversion->is_implicit &&
               to->size < operand->type->size) {
        SEMA_REPORT(sema, conversion->loc, pointer_is_cut, .type = operand->type, .other_type = to,
                    .range = operand->range);
    }
}

void lint_arithmetic(Sema *sema, const Expr *expr, Operator op, const Expr *right)
{
    bool is_update = expr->kind == EXPR_UPDATE;
    const Type *element = type_element(expr->type);
    if (is_update && expr->is_implicit && type_is_real(element) && sema_is_opencl(sema))
        SEMA_REPORT(sema, expr->loc, steps_real, .type = expr->type, .range = expr->range);
    if (right->kind != EXPR_INTEGER || !type_is_integer(element))
        return;
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && right->integer == 0)
        SEMA_REPORT(sema, expr->loc, division_by_zero, .range = right->range);
    else if (operator_is_shift(op) && !sema_is_opencl(sema) && (UInt128)right->integer >= MAX(element->size, 4) * 8)
        SEMA_REPORT(sema, expr->loc, shift_out_of_range, .type = expr->type,
                    .text = number_text(sema, operand_as_written(right)), .range = right->range);
    else if (!is_update && arithmetic_overflows(expr))
        SEMA_REPORT(sema, expr->loc, constant_overflows, .type = expr->type, .range = expr->range);
}

/* A rough guess, which spares comparisons such as `(i & 7) < u` the warning about signed and unsigned operands. */
static bool may_be_negative(const Expr *expr, unsigned depth)
{
    enum { DEEPEST = 8 };
    expr = operand_as_written(expr);
    if (!expr->type->is_signed || expr->kind == EXPR_COMPARE || expr->kind == EXPR_LOGICAL ||
        (expr->kind == EXPR_UNARY && expr->op == OP_NOT))
        return false;
    if (expr->kind == EXPR_INTEGER)
        return expr->integer < 0;
    if (expr->kind == EXPR_CONDITIONAL && depth < DEEPEST)
        return may_be_negative(expr->choice.if_true, depth + 1) || may_be_negative(expr->choice.if_false, depth + 1);
    if (expr->kind != EXPR_ARITHMETIC || expr->op == OP_SUBTRACT || depth == DEEPEST)
        return true;
    bool left = may_be_negative(expr->left, depth + 1), right = may_be_negative(expr->right, depth + 1);
    return expr->op == OP_BIT_AND ? left && right : expr->op == OP_SHIFT_RIGHT ? left : left || right;
}

void lint_comparison(Sema *sema, const Expr *comparison)
{
    const Expr *left = operand_as_written(comparison->left), *right = operand_as_written(comparison->right);
    const Type *type = comparison->left->type;
    if (type_is_integer(type) && !type->is_signed && diag_is_enabled(sema->diagnostics, DIAG_compares_signs) &&
        (may_be_negative(left, 0) || may_be_negative(right, 0)))
        SEMA_REPORT(sema, comparison->loc, compares_signs, .type = left->type, .other_type = right->type,
                    .range = left->range, .other_range = right->range);
    if ((left->kind == EXPR_STRING && right->kind != EXPR_INTEGER) ||
        (right->kind == EXPR_STRING && left->kind != EXPR_INTEGER))
        SEMA_REPORT(sema, comparison->loc, compares_string, .range = comparison->range);
}

/* An array of length 0 or 1 that ends a struct is the old way to write a flexible one. */
static bool is_open_ended(const Expr *array)
{
    return array->kind == EXPR_MEMBER && array->type->length <= 1 &&
           (array->member.object->type->kind == TYPE_UNION ||
            array->member.field == &VEC_LAST(array->member.object->type->tag->members));
}

void lint_subscript(Sema *sema, const Expr *element, bool is_address_taken)
{
    if (element->kind == EXPR_LANE && sema_is_opencl(sema) && !element->left->type->is_gnu_vector)
        SEMA_REPORT(sema, element->loc, vector_subscript, .range = element->range);
    if (element->right->kind != EXPR_INTEGER)
        return;
    const Expr *array = expr_as_written(element->left);
    const Type *type = array->type;
    if (element->kind == EXPR_INDEX &&
        (type->kind != TYPE_ARRAY || type->array_kind != ARRAY_FIXED || is_open_ended(array)))
        return;
    Int128 length = element->kind == EXPR_LANE ? type->width : (Int128)type->length, index = element->right->integer;
    if (index < 0 || index >= length + is_address_taken)
        SEMA_REPORT(sema, element->right->range.first, index_out_of_bounds, .type = type->unqualified,
                    .count = (int64_t)index, .range = element->right->range);
}
