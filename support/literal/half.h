/* support/literal/half.h: the values of IEEE 754's binary16, which the host's C has no type for. */
#ifndef CLEF_SUPPORT_LITERAL_HALF_H
#define CLEF_SUPPORT_LITERAL_HALF_H

#include <math.h>

#include "support/compiler.h"

enum { HALF_DIGITS = 11, HALF_MIN_EXPONENT = -13, HALF_MAX = 65504 };

/* Scales the value so that the last digit that a half can hold is worth 1, rounds to an integer, and scales back. */
static inline long double round_to_half(long double value)
{
    if (!isfinite(value))
        return value;
    int exponent;
    frexpl(value, &exponent);
    int unit = MAX(exponent, HALF_MIN_EXPONENT) - HALF_DIGITS;
    long double rounded = ldexpl(rintl(ldexpl(value, -unit)), unit);
    return fabsl(rounded) > HALF_MAX ? copysignl(INFINITY, value) : rounded;
}

#endif
