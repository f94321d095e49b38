/* sema/expr/unary.c: the operators & * + - ~ ! (C17 6.5.3.2, 6.5.3.3), and GNU C's __real__ and __imag__. */
#include "sema/constant/fold.h"
#include "sema/expr/expression.h"
#include "sema/opencl/restrictions.h"

static Expr *refuse_operand(Sema *sema, Loc loc, const char *op, const Expr *operand)
{
    if (expr_is_error(operand))
        return expr_error(sema, loc);
    return SEMA_ERROR(sema, loc, bad_operand, .text = op,
                      .type = is_opencl_atomic(sema, operand->type) ? operand->type : operand->type->unqualified,
                      .range = operand->range);
}

static Expr *operation(Sema *sema, Loc loc, Operator op, const Type *type, Expr *operand)
{
    Expr *expr = expr_unary(sema, EXPR_UNARY, loc, type, operand);
    expr->op = op;
    return fold_unary(sema, expr);
}

static Expr *logical_not(Sema *sema, Loc loc, Expr *value)
{
    if (value->type->kind == TYPE_VECTOR)
        return operation(sema, loc, OP_NOT, sema_mask_type(sema, value->type), value);
    if (!type_is_scalar(value->type))
        return refuse_operand(sema, loc, "!", value);
    return operation(sema, loc, OP_NOT, sema_type(sema, TYPE_INT), sema_condition(sema, value));
}

/* GNU C takes a real number for a complex one whose imaginary part is zero. */
static Expr *complex_part(Sema *sema, Loc loc, Operator op, Expr *operand)
{
    const Type *type = operand->type;
    if (type_is_number(type))
        return op == OP_REAL ? operand : sema_comma(sema, loc, operand, expr_zero(sema, loc, type->unqualified));
    if (type->kind != TYPE_COMPLEX)
        return refuse_operand(sema, loc, operator_text(op), operand);
    unsigned qualifiers = type->qualifiers & ~QUALIFIER_ATOMIC;
    Expr *part =
        expr_unary(sema, EXPR_PART, loc, type_qualified(&sema->types, type->base, qualifiers, type->space), operand);
    part->op = op;
    part->is_lvalue = operand->is_lvalue;
    return fold_lanes(sema, part);
}

Expr *sema_unary(Sema *sema, Loc loc, Operator op, Expr *operand)
{
    if (UNLIKELY(is_opencl_atomic(sema, operand->type)))
        return refuse_operand(sema, loc, operator_text(op), operand);
    if (op == OP_REAL || op == OP_IMAGINARY)
        return complex_part(sema, loc, op, operand);
    if (op == OP_NOT)
        return logical_not(sema, loc, sema_value(sema, operand));
    Expr *value = sema_promote(sema, operand);
    const Type *element = type_element(value->type);
    if (!type_is_arithmetic(element) || (op == OP_COMPLEMENT && type_is_real(element)))
        return refuse_operand(sema, loc, operator_text(op), value);
    if (UNLIKELY(element->kind == TYPE_COMPLEX) && op == OP_COMPLEMENT)
        SEMA_REPORT(sema, loc, not_in_standard_c, .text = "'~' on a complex number");
    return operation(sema, loc, op, value->type, value);
}

/* OpenCL C has no pointers to functions ("Restrictions"), so there a function's name can only be called. */
Expr *sema_function_pointer(Sema *sema, Loc loc, Expr *function)
{
    if (!opencl_lifts(sema, FEATURE___cl_clang_function_pointers))
        return SEMA_ERROR(sema, loc, function_pointer, .range = function->range);
    return expr_conversion(sema, CONVERT_DECAY, type_pointer(&sema->types, function->type), function);
}

/* What the object is, if it is of a kind that has no address. */
static const char *lacks_address(const Sema *sema, const Expr *object)
{
    if (object->kind == EXPR_SWIZZLE || (object->kind == EXPR_LANE && !object->left->type->is_gnu_vector))
        return "a vector's component";
    if (expr_is_bit_field(object))
        return "a bit-field";
    if (!object->is_lvalue)
        return "a value that is not an object";
    while (object->kind == EXPR_MEMBER || object->kind == EXPR_LANE)
        object = object->kind == EXPR_LANE ? object->left : object->member.object;
    bool is_register =
        object->kind == EXPR_SYMBOL ? object->symbol->is_register : sema_is_in_register_array(sema, object);
    return is_register ? "a register variable" : NULL;
}

/* The operand of & stays an lvalue: it is not loaded, and an array does not decay, so &a points to the whole array (C17
 * 6.3.2.1p2, p3). For a function, &f is the same as f. */
Expr *sema_address(Sema *sema, Loc loc, Expr *operand)
{
    const Type *type = operand->type;
    if (operand->kind == EXPR_OVERLOADS || type->kind == TYPE_FUNCTION)
        return sema_value(sema, operand);
    if (type_is_error(type) || type->kind == TYPE_SAMPLER || type_is_memory_object(type) || type->kind == TYPE_BLOCK)
        return refuse_operand(sema, loc, "&", operand);
    const char *what = lacks_address(sema, operand);
    if (what)
        return SEMA_ERROR(sema, loc, has_no_address, .text = what, .range = operand->range);
    if (UNLIKELY(type->kind == TYPE_VOID) && !type->qualifiers &&
        (operand->kind == EXPR_SYMBOL || sema->language->c == C_89))
        SEMA_REPORT(sema, loc, not_in_standard_c, .text = "the address of a 'void' expression");
    if (operand->kind == EXPR_SYMBOL && operand->symbol->duration == DURATION_AUTOMATIC)
        operand->symbol->is_address_taken = true;
    return expr_unary(sema, EXPR_ADDRESS, loc, sema_pointer_to_object(sema, type), operand);
}

/* *p reads nothing yet. It is an lvalue, and whoever uses it decides whether to load, to store or to take its
 * address. */
Expr *sema_dereference(Sema *sema, Loc loc, Expr *operand)
{
    Expr *pointer = sema_value(sema, operand);
    if (expr_is_error(pointer))
        return pointer;
    if (pointer->type->kind != TYPE_POINTER)
        return SEMA_ERROR(sema, loc, not_a_pointer, .type = pointer->type, .range = pointer->range);
    Expr *object = expr_unary(sema, EXPR_DEREFERENCE, loc, pointer->type->base, pointer);
    object->is_lvalue = object->type->kind != TYPE_FUNCTION;
    return object;
}
