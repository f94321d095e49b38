/* sema/builtin/real_class.h: the classes of reals (C17 7.12.3), for folding and for generated code alike. */
#ifndef CLEF_SEMA_BUILTIN_REAL_CLASS_H
#define CLEF_SEMA_BUILTIN_REAL_CLASS_H

#include <float.h>

#include "sema/type/type.h"

/* In the order of __builtin_fpclassify's arguments. */
typedef enum RealClass { CLASS_NAN, CLASS_INFINITE, CLASS_NORMAL, CLASS_SUBNORMAL, CLASS_ZERO } RealClass;
enum { REAL_CLASS_COUNT = CLASS_ZERO + 1 };

static inline long double smallest_normal(const Type *real)
{
    return real->size == 2 ? 0x1p-14L : real->size == 4 ? FLT_MIN : real->size == 8 ? DBL_MIN : LDBL_MIN;
}

#endif
