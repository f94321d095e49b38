/* sema/pedantic.h: the rules of standard C that compilers enforce only when -pedantic asks. Most of them are one line
 * beside the construct that breaks them; those that need a look at a whole expression or function are here. */
#ifndef CLEF_SEMA_PEDANTIC_H
#define CLEF_SEMA_PEDANTIC_H

#include "sema/sema.h"
#include "sema/syntax.h"

/* For a rule of C and OpenCL C that C++, which shares the code, does not have. */
#define REPORT_IN_C(sema, loc, ...) ((sema)->language->is_cplusplus ? (void)0 : SEMA_REPORT(sema, loc, __VA_ARGS__))

static inline void sema_require_c99(Sema *sema, Loc loc, const char *what)
{
    if (UNLIKELY(sema->language->c == C_89))
        SEMA_REPORT(sema, loc, needs_c99, .text = what);
}

/* `void *` holds the address of any object, but not that of a function (C17 6.3.2.3p1). Both types are pointers. */
static inline bool mixes_function_and_void(const Type *a, const Type *b)
{
    return (a->base->kind == TYPE_FUNCTION && b->base->kind == TYPE_VOID) ||
           (a->base->kind == TYPE_VOID && b->base->kind == TYPE_FUNCTION);
}

static inline void sema_report_function_and_void(Sema *sema, Loc loc)
{
    REPORT_IN_C(sema, loc, not_in_standard_c, .text = "a function's address as 'void *'");
}

/* Before C23 a qualifier belongs to an array's elements and not to the array, so `int (*)[2]` and `const int (*)[2]`
 * point to types that are not compatible (C17 6.7.3p10, p11). Both types are pointers. */
static inline void sema_check_array_qualifiers(Sema *sema, Loc loc, const Type *a, const Type *b)
{
    if (UNLIKELY(a->base->kind == TYPE_ARRAY) && b->base->kind == TYPE_ARRAY &&
        a->base->qualifiers != b->base->qualifiers)
        REPORT_IN_C(sema, loc, needs_c23, .text = "mixing pointers to arrays with different qualifiers");
}

/* Whether it is an integer constant expression as C17 6.6p6 has it, and not only something that folds to an integer.
 * OpenCL C counts a const variable too, as Clang does. */
bool expr_is_strict_constant(Sema *sema, const Expr *value);
/* Likewise, and it must not overflow. To save the walk, this is true at once if the warning is turned off. */
bool sema_passes_as_constant(Sema *sema, const Expr *value);
/* The initialiser of a static object may neither overflow nor read a compound literal (C17 6.6p4, p7; 6.7.9p4). */
void sema_check_static_value(Sema *sema, const Expr *value);

/* Only for a function called `main`, in C. */
COLD void sema_check_main(Sema *sema, const Declarator *declarator, const Type *type);

/* An inline definition stands for a function of another unit, so it cannot have this unit's statics (C17 6.7.4p3).
 * A later declaration may yet make it external, so they are noted as it ends, and reported as the unit does. */
void sema_note_statics_in_inline(Sema *sema, const Function *function);
void sema_report_statics_in_inline(Sema *sema);

#endif
