// Attributes and pragmas take back, for some functions, what the flags allow.
// RUN: for llc in "$CLEF_LLC" llc-14; do CLEF_LLC=$llc %clef -O2 -ffast-math %s -o program; ./program; done
// RUN: %clef -O2 -march=haswell -fstack-protector-all -S %s -o a.s
// RUN: body() { sed -n "/^$1:/,/^.Lfunc_end/p" a.s; }; \
// RUN:     body baseline | grep -w addss; body fast | grep vaddss; body pragma_baseline | grep -w addss; \
// RUN:     body unprotected | not grep stack_chk; body fast | grep stack_chk; body fill | not grep memset
// RUN: %clef --target=armv7-linux-gnueabihf -DARM -S %s -o - | grep -A1 thumb_func | grep small
// RUN: %clef -fPIC -O2 -ffunction-sections -c %s -o a.o; readelf -r a.o | grep 'GOTTPOFF.* own'
// RUN: %clef -Wl,--gc-sections a.o -o program; nm program | grep kept
// RUN: not %clef -O2 -DFORBIDDEN -c %s 2>&1 | grep 'not here'
// RUN: not %clef -DWIDE -c %s 2>&1 | grep "changes how a function's vectors are passed"
#include "check.h"

#ifdef ARM
__attribute__((target("thumb"))) void small(void) {}
#else
// With exact arithmetic, this is the part of b that the sum lost.
#define LOST(name) double name(double a, double b) { return b - ((a + b) - a); }

__attribute__((optimize("O0"))) LOST(unoptimised)
__attribute__((optimize(0))) LOST(level_zero)
__attribute__((optnone)) LOST(as_clang_says)
__attribute__((optimize("-O2", "-fno-fast-math"))) LOST(exact)
#pragma GCC push_options
#pragma GCC optimize("no-associative-math,wrapv")
LOST(by_pragma)
int grows(int x) { return x + 1 > x; }
#pragma GCC target("no-avx")
float pragma_baseline(float a, float b) { return a + b; }
#pragma GCC pop_options
LOST(loose)

double within(double a, double b)
{
#pragma clang fp reassociate(off)
    return b - ((a + b) - a);
}

float fast(float a, float b) { return a + b; }
__attribute__((target("arch=x86-64"))) float baseline(float a, float b) { return a + b; }
__attribute__((no_stack_protector)) void unprotected(void) {}
__attribute__((retain)) void kept(void) {}
_Thread_local int own __attribute__((tls_model("initial-exec")));

__attribute__((optimize("no-tree-loop-distribute-patterns"))) void fill(char *bytes, long count)
{
    while (count--)
        *bytes++ = 0;
}

void forbidden(void) __attribute__((error("not here")));

#ifdef WIDE
typedef float Wide __attribute__((vector_size(32)));
__attribute__((target("avx"))) Wide same(Wide v) { return v; }
#endif

int main(void)
{
    double (*volatile careful[])(double, double) = {unoptimised, level_zero, as_clang_says, exact, by_pragma, within};
    for (int i = 0; i < 6; i++)
        CHECK(careful[i](1e30, 1) == 1);
    careful[0] = loose;
    CHECK(careful[0](1e30, 1) == 0);
    volatile int largest = __INT_MAX__;
    CHECK(!grows(largest));
#ifdef FORBIDDEN
    forbidden();
#endif
    return own;
}
#endif
