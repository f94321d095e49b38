/* sema/builtin/pattern.h: from the patterns of a row to types. */
#ifndef CLEF_SEMA_BUILTIN_PATTERN_H
#define CLEF_SEMA_BUILTIN_PATTERN_H

#include "sema/builtin/row.h"

/* What the terms that are not fixed stand for in one pattern. */
typedef struct Substitution {
    const Type *gentype, *othertype;
    const Type *argument; /* for `any` and the blocks; may be NULL */
    AddressSpace space;   /* for a set of spaces */
} Substitution;

/* The error type if this language has no such type, or if an operator does not apply to its operand. */
const Type *pattern_type(Sema *sema, const Term *pattern, const Substitution *substitution);
/* A vector of `width` elements, which are called its lanes, or for 1 a scalar; the error type if that is no number. */
const Type *lanes_of(Sema *sema, const Type *element, unsigned width);
/* The spaces, as a set of bits, that a pointer's pattern allows; 0 if it is no pointer or allows all. */
unsigned pattern_spaces(const Sema *sema, const Term *pattern);

/* Of a family's element. */
TypeKind term_kind(Term term);
/* Whether a family can list it. */
bool term_is_element(Term term);

static inline bool term_is_block(Term term)
{
    return term == TERM_plain_block || term == TERM_local_block;
}

#endif
