/* sema/builtin/real_class.h: the classes of reals (C17 7.12.3), for folding and for generated code alike. */
#ifndef CLEF_SEMA_BUILTIN_REAL_CLASS_H
#define CLEF_SEMA_BUILTIN_REAL_CLASS_H

#include "sema/constant/fold.h"

/* In the order of __builtin_fpclassify's arguments. */
typedef enum RealClass { CLASS_NAN, CLASS_INFINITE, CLASS_NORMAL, CLASS_SUBNORMAL, CLASS_ZERO } RealClass;
enum { REAL_CLASS_COUNT = CLASS_ZERO + 1 };

static inline Real smallest_normal(const Type *real)
{
    return real_smallest_normal(real_format_of(real));
}

#endif
