// Later flags undo -ffast-math, in whole or in part. -Ofast counts only as the last -O, and yields to any other flag.
// RUN: sum() { %clef "$@" -S -emit-llvm %s -o - | grep -m1 -o 'fadd.* float' | sed 's/ *float//'; }; \
// RUN:     test "$(sum -ffast-math)" = 'fadd fast'; test "$(sum -Ofast)" = 'fadd fast'; \
// RUN:     test "$(sum -Ofast -O2)" = fadd; test "$(sum -O2 -Ofast)" = 'fadd fast'; \
// RUN:     test "$(sum -ffast-math -Ofast -O2)" = 'fadd fast'; test "$(sum -fno-fast-math -Ofast)" = fadd; \
// RUN:     test "$(sum -ffast-math -fno-fast-math)" = fadd; test "$(sum -fno-fast-math -ffast-math)" = 'fadd fast'; \
// RUN:     test "$(sum -ffast-math -fno-finite-math-only)" = 'fadd reassoc nsz arcp contract afn'; \
// RUN:     test "$(sum -fno-finite-math-only -Ofast)" = 'fadd reassoc nsz arcp contract afn'; \
// RUN:     test "$(sum -ffast-math -fsigned-zeros -fhonor-nans)" = 'fadd ninf arcp contract afn'; \
// RUN:     test "$(sum -ffast-math -fno-associative-math -fno-reciprocal-math)" = 'fadd nnan ninf nsz contract afn'; \
// RUN:     test "$(sum -ffp-contract=off -ffast-math -fno-unsafe-math-optimizations)" = 'fadd nnan ninf'; \
// RUN:     test "$(sum -ffp-contract=fast -fno-fast-math)" = 'fadd contract'
// RUN: macros() { echo __FAST_MATH__ __FINITE_MATH_ONLY__ | %clef -E -P "$@" -; }; \
// RUN:     test "$(macros -Ofast)" = '1 1'; test "$(macros -Ofast -O3)" = '__FAST_MATH__ 0'; \
// RUN:     test "$(macros -ffast-math -fno-finite-math-only)" = '__FAST_MATH__ 0'; \
// RUN:     test "$(macros -ffast-math -fmath-errno)" = '__FAST_MATH__ 1'
// RUN: echo __NO_MATH_ERRNO__ __NO_INLINE__ | %clef -E -P -Ofast -fhonor-nans -fno-inline - | grep -x '1 1'
// RUN: run() { %clef "$@" -o program; ./program; }; \
// RUN:     test "$(run -O2 -ffast-math -fno-finite-math-only %s)" = 'nan flushed'; \
// RUN:     test "$(run -Ofast -O2 %s)" = 'nan kept'; test "$(run -O2 -ffast-math -fno-fast-math %s)" = 'nan kept'; \
// RUN:     %clef -c %s -o a.o; test "$(run -Ofast a.o)" = 'nan flushed'
// A library leaves the processor alone.
// RUN: %clef -### -ffast-math -shared a.o 2>&1 | not grep fast-math
#include <math.h>
#include <stdio.h>

float sum(float a, float b)
{
    return a + b;
}

int main(void)
{
    volatile float zero = 0, tiny = 0x1p-126f, half = tiny / 2;
    printf("%s %s\n", isnan(zero / zero) ? "nan" : "number", half != 0 ? "kept" : "flushed");
}
