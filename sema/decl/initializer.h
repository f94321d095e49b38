/* sema/decl/initializer.h: the rules of initialisers that hold in C and C++ alike. */
#ifndef CLEF_SEMA_DECL_INITIALIZER_H
#define CLEF_SEMA_DECL_INITIALIZER_H

#include "sema/sema.h"

/* Whether `expr`, which may be NULL, is a string that stands for a whole array of characters (C17 6.7.9p14). */
static inline bool is_string_for_array(const Type *type, const Expr *expr)
{
    return expr && expr->kind == EXPR_STRING && type->kind == TYPE_ARRAY && type_is_integer(type->base);
}

/* Whether the array, struct or union has a part at `index` or after it that takes a value, and moves `index` there.
 * An unnamed bit-field takes none (C17 6.7.9p9), and an array of unknown length is never full. */
static inline bool find_part_from(const Type *aggregate, uint64_t *index)
{
    if (aggregate->kind == TYPE_ARRAY)
        return aggregate->array_kind == ARRAY_UNSIZED || *index < aggregate->length;
    const Tag *tag = aggregate->tag;
    if (*index < tag->members.count)
        *index += tag->members.items[*index].unnamed_run;
    return *index < tag->members.count;
}

/* Turns the literal into the array's value. An array of unknown length takes the string's, with its NUL. */
Expr *string_as_array_value(Sema *sema, const Type *array, Expr *string);

#endif
