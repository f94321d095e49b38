/* sema/expr/convert.h: the implicit conversions (C17 6.3, 6.5.16.1; OpenCL C, "Conversions and Type Casting").
 * An lvalue names an object, as `x` does in `x = 1`. A value is what an operator computes with, as `x` is in `x + 1`.
 * The conversions here take either, and give a value. */
#ifndef CLEF_SEMA_EXPR_CONVERT_H
#define CLEF_SEMA_EXPR_CONVERT_H

#include "sema/node.h"

/* Loads an lvalue, and turns an array or a function into a pointer (C17 6.3.2.1). */
Expr *sema_value(Sema *sema, Expr *expr);
/* A pointer to the array's first element, even if the array is `register`. */
Expr *sema_decay(Sema *sema, Expr *array);
/* Whether it is an array declared `register`, or a row of one. C forbids taking its address (C17 6.7.1p6). */
bool sema_is_in_register_array(const Sema *sema, const Expr *object);
/* The integer promotions (C17 6.3.1.1p2). */
Expr *sema_promote(Sema *sema, Expr *expr);
/* The default argument promotions (C17 6.5.2.2p6); a float stays one if there is no double. */
Expr *sema_promote_argument(Sema *sema, Expr *expr);
/* To bool. Whatever is branched on comes through here. */
Expr *sema_condition(Sema *sema, Expr *expr);
/* For an expression whose value is dropped: an lvalue is read only if it is volatile. */
Expr *sema_discard(Sema *sema, Expr *expr);
/* To `type`, unchecked: the caller knows that a cast could do it. */
Expr *sema_convert(Sema *sema, Expr *expr, const Type *type);

/* sema_convert_value() is sema_convert() for what is a value already. If the types differ, it calls this. */
Expr *sema_convert_to_other(Sema *sema, Expr *value, const Type *type);
static inline Expr *sema_convert_value(Sema *sema, Expr *value, const Type *type)
{
    return value->type->plain == type->plain ? value : sema_convert_to_other(sema, value, type);
}

/* The type of an object's address: in OpenCL C, one that names no space is private. */
const Type *sema_pointer_to_object(Sema *sema, const Type *object);
/* Says that an EXPR_OVERLOADS can only be called. */
COLD Expr *sema_refuse_overloads(Sema *sema, const Expr *overloads);
/* The bit-field whose value this is, or NULL. */
const Member *expr_bit_field(const Expr *expr);
const Type *sema_promoted_type(const Sema *sema, const Expr *expr);
/* The common type of two promoted arithmetic types (C17 6.3.1.8). */
const Type *sema_common_type(Sema *sema, const Type *a, const Type *b);
bool expr_is_null_pointer(const Expr *value);

/* How well a value fits a type. Whatever is neither ASSIGN_OK nor refused is allowed with a warning, as in Clang. */
typedef enum Assignability {
    ASSIGN_OK,
    ASSIGN_DROPS_QUALIFIERS,
    ASSIGN_POINTEE_SIGN_DIFFERS,
    ASSIGN_POINTEE_DIFFERS,
    ASSIGN_INTEGER_TO_POINTER,
    ASSIGN_POINTER_TO_INTEGER,
    ASSIGN_SPACE_DIFFERS,
    ASSIGN_INCOMPATIBLE,
} Assignability;

static inline bool assignment_is_refused(Assignability fit)
{
    return fit == ASSIGN_SPACE_DIFFERS || fit == ASSIGN_INCOMPATIBLE;
}

typedef enum Purpose { FOR_ASSIGNMENT, FOR_INITIALIZER, FOR_ARGUMENT, FOR_RETURN } Purpose;

/* `value` has been through sema_value(). This reports nothing, so overloads can be tried with it. */
Assignability sema_assignability(Sema *sema, const Type *type, const Expr *value);
COLD void sema_report_misfit(Sema *sema, Assignability misfit, Purpose purpose, const Expr *value, const Type *type);
/* To `type`, by the rules of assignment, with their messages. */
Expr *sema_convert_for(Sema *sema, Purpose purpose, Expr *expr, const Type *type);

/* The value of an integer constant expression. If it is none, says that `what` must be one, and gives false. */
bool sema_integer_constant(Sema *sema, Expr *expr, const char *what, Int128 *value);

#endif
