/* sema/expr/expression.h: what the parser calls for each form of expression (C17 6.5). This folder has a file for each
 * family of operators. Start with convert.h, whose conversions they all use, and then read binary.c.
 * An operand arrives as it was written, so it may still be an lvalue, an array or an error; each function converts it
 * as its operator requires. `loc` is the operator's place. */
#ifndef CLEF_SEMA_EXPR_EXPRESSION_H
#define CLEF_SEMA_EXPR_EXPRESSION_H

#include "sema/expr/call.h"
#include "sema/syntax.h"

/* sema/expr/literal.c */
Expr *sema_number(Sema *sema, Spelling spelling);
Expr *sema_character(Sema *sema, Spelling spelling);
Expr *sema_truth(Sema *sema, Loc loc, bool value);
Spellings *sema_add_spelling(Sema *sema, Spellings *pieces, Spelling piece);
Expr *sema_string(Sema *sema, const Spellings *pieces);
/* __builtin_FILE() and its kin. C++ lacks them, since in a default argument they would have to tell of the caller. */
typedef enum SourcePlace { PLACE_FILE, PLACE_LINE, PLACE_FUNCTION } SourcePlace;
Expr *sema_source_place(Sema *sema, Loc loc, SourcePlace part);
/* __func__, and GNU C's other names for it. */
Expr *sema_function_name(Sema *sema, Loc loc);
/* The text of a plain string literal. If it is none, says that `what` must be one, and gives "". */
const char *sema_string_text(Sema *sema, const Expr *string, const char *what);

/* sema/expr/primary.c */
Expr *sema_name(Sema *sema, Loc loc, Name *name, bool is_called);
Expr *sema_enumerator_value(Sema *sema, Loc loc, Symbol *enumerator);
Expr *sema_parenthesize(Expr *expr, Loc open, Loc close);
Associations *sema_add_association(Sema *sema, Associations *list, Loc loc, const Type *type, Expr *value);
Expr *sema_generic_selection(Sema *sema, Loc loc, Expr *controlling, const Associations *list);
Expr *sema_choose(Sema *sema, Expr *condition, Expr *if_true, Expr *if_false);
Expr *sema_types_compatible(Sema *sema, Loc loc, const Type *a, const Type *b);
Expr *sema_va_arg(Sema *sema, Loc loc, Expr *list, const Type *type);
const Type *sema_typeof(Sema *sema, Expr *expr);

/* sema/expr/measure.c */
/* Only the type of `operand` was wanted, so what it names need not be defined (C17 6.9p3). */
void sema_leave_unevaluated(Sema *sema, const Expr *operand);
/* MEASURE_TYPE_ALIGN is C's own _Alignof, which is only for types. */
typedef enum Measure { MEASURE_SIZE, MEASURE_ALIGN, MEASURE_TYPE_ALIGN, MEASURE_VEC_STEP } Measure;
Expr *sema_measure_type(Sema *sema, Loc loc, Measure measure, const Type *type);
Expr *sema_measure(Sema *sema, Loc loc, Measure measure, Expr *operand);
/* offsetof is the address of a member of the object at address 0. */
Expr *sema_object_at_zero(Sema *sema, Loc loc, const Type *type);
Expr *sema_offset_of(Sema *sema, Loc loc, Expr *member);

/* sema/expr/postfix.c */
Expr *sema_subscript(Sema *sema, Loc loc, Expr *left, Expr *right, Loc close);
Expr *sema_member(Sema *sema, Loc loc, Expr *object, const Name *name);
Expr *sema_arrow(Sema *sema, Loc loc, Expr *pointer, const Name *name);
/* The member of this name, or the anonymous member that holds it. If there is none, says so and gives NULL. */
const Member *sema_find_member(Sema *sema, Loc loc, const Type *record, const Name *name);
ExprList sema_add_argument(Sema *sema, ExprList list, Expr *argument);

/* sema/opencl/swizzle.c */
Expr *sema_swizzle(Sema *sema, Loc loc, Expr *vector, const Name *name);
bool swizzle_repeats_lane(const Expr *swizzle);

/* sema/opencl/vector.c */
Expr *sema_vector_literal(Sema *sema, Loc loc, const Type *type, ExprList parts, Loc close);
/* The same without the rule that one scalar fills every lane. */
Expr *sema_vector_of_parts(Sema *sema, Loc loc, const Type *type, ExprList parts);
/* Brings two values, of which at least one is a vector, to one type. False after a message. */
bool sema_unify_vectors(Sema *sema, Loc loc, Expr **left, Expr **right);
/* What a comparison of such vectors gives: signed integers of the same size, so int4 for float4. */
const Type *sema_mask_type(Sema *sema, const Type *vector);
/* __builtin_astype and __builtin_convertvector. */
Expr *sema_reinterpret(Sema *sema, Loc loc, Expr *operand, const Type *type);
Expr *sema_convert_vector(Sema *sema, Loc loc, Expr *operand, const Type *type);

/* sema/expr/unary.c */
Expr *sema_unary(Sema *sema, Loc loc, Operator op, Expr *operand);
Expr *sema_address(Sema *sema, Loc loc, Expr *operand);
Expr *sema_dereference(Sema *sema, Loc loc, Expr *operand);
Expr *sema_function_pointer(Sema *sema, Loc loc, Expr *function);

/* sema/expr/binary.c */
Expr *sema_binary(Sema *sema, Loc loc, Operator op, Expr *left, Expr *right);
Expr *sema_comma(Sema *sema, Loc loc, Expr *left, Expr *right);
/* The usual arithmetic conversions, in place. */
const Type *sema_unify_arithmetic(Sema *sema, Expr **left, Expr **right);
/* The space that contains those of both pointers. False, after a message, if there is none. */
bool sema_common_space(Sema *sema, Loc loc, const Expr *left, const Expr *right, AddressSpace *space);
/* Whether an integer can be added to a pointer of this type, which needs the pointee's size. If not, says why. */
bool sema_require_steppable(Sema *sema, Loc loc, const Type *pointer);
COLD Expr *sema_refuse_operands(Sema *sema, Loc loc, const char *op, const Expr *left, const Expr *right);

/* sema/expr/conditional.c; `if_true` is NULL in GNU C's `a ?: b`. */
Expr *sema_conditional(Sema *sema, Loc loc, Expr *condition, Expr *if_true, Expr *if_false);

/* sema/expr/assignment.c */
Expr *sema_assign(Sema *sema, Loc loc, Expr *target, Expr *value);
Expr *sema_compound_assign(Sema *sema, Loc loc, Operator op, Expr *target, Expr *operand);
/* ++ for OP_ADD, and -- for OP_SUBTRACT. */
Expr *sema_step(Sema *sema, Loc loc, Operator op, Expr *target, bool is_postfix);
/* If it is not, says why. */
bool sema_require_modifiable(Sema *sema, Loc loc, const Expr *target);

/* sema/expr/cast.c */
Expr *sema_cast(Sema *sema, Loc loc, const Type *type, Expr *operand);
Expr *sema_compound_literal(Sema *sema, Loc loc, const Type *type, uint32_t align, Initializer *initializer);
/* A value of a union type, with one member set. */
Expr *sema_union_value(Sema *sema, const Type *type, const Member *member, Expr *value);

/* sema/opencl/restrictions.c: whether this object may be read or written. Without cl_khr_fp16, a half in memory may
 * not be. */
bool sema_check_half_access(Sema *sema, const Expr *lvalue);

#endif
