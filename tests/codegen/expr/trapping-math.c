// Under -ftrapping-math, a program raises the floating-point exceptions that its source does, and no others.
// RUN: for llc in "$CLEF_LLC" llc-14; do export CLEF_LLC=$llc; for flags in -O0 '-O3 -g' '-O2 -ffast-math -fno-finite-math-only' \
// RUN:     '-O2 -fexceptions'; do %clef $flags -ftrapping-math %s -lm -o program; ./program; done; \
// RUN:     %clef --target=armv7-linux-gnueabihf -static -O2 -ftrapping-math %s -lm -o arm; qemu-arm arm; done
// RUN: %clef -ftrapping-math -S -emit-llvm %s -o a.ll; %clef -O2 a.ll -lm -o text; ./text
// RUN: %clef -ftrapping-math -fno-trapping-math -S -emit-llvm %s -o - | not grep constrained
#include <fenv.h>
#include <math.h>

#include "../check.h"

// Older versions of LLVM's back end for ARM drop even a constrained operation if nothing uses its result.
#ifdef __arm__
#define UNUSED volatile
#else
#define UNUSED
#endif

__attribute__((noinline)) void divide_where_safe(float *restrict out, const float *restrict in, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = in[i] != 0 ? 1 / in[i] : 0;
}

__attribute__((noinline)) int truncate_where_safe(double x)
{
    return x < 1e9 ? (int)x : 0;
}

static int raised(void)
{
    int flags = fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
    feclearexcept(FE_ALL_EXCEPT);
    return flags;
}

int main(void)
{
    static float in[64], out[64];
    volatile double zero = 0, huge = 1e300, nan = NAN;
    divide_where_safe(out, in, 64);
    CHECK(truncate_where_safe(huge) == 0 && raised() == 0);
    UNUSED double quotient = 1 / zero;
    CHECK(raised() == FE_DIVBYZERO);
    UNUSED float narrow = (float)huge;
    CHECK(raised() == FE_OVERFLOW);
    CHECK(nan != zero && !isless(nan, zero) && raised() == 0);
    CHECK(!(nan < zero) && raised() == FE_INVALID);
    return 0;
}
