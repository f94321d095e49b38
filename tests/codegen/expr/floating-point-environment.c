// Under FENV_ACCESS, an operation happens as the program runs, in the rounding mode of that moment.
// RUN: for llc in "$CLEF_LLC" llc-14; do for level in -O0 -O2; do \
// RUN:     CLEF_LLC=$llc %clef $level %s -lm -o program; ./program; done; done
#include <fenv.h>

#include "../check.h"

int main(void)
{
#pragma STDC FENV_ACCESS ON
    static const double nearest = 1.0 / 3;
    fesetround(FE_UPWARD);
    CHECK(1.0 / 3 > nearest);
    fesetround(FE_DOWNWARD);
    CHECK(1.0 / 3 == nearest);
    static const float tenth = 0.1;
    CHECK((float)0.1 < tenth);
    feclearexcept(FE_ALL_EXCEPT);
    double infinite = 1.0 / 0.0;
    CHECK(fetestexcept(FE_DIVBYZERO));
    return 0;
}
