// tests/codegen/abi/wide-vector-registers.c: with AVX, a wide vector, or a struct that is all one, is passed in a register.
// RUN: %S/both_ways.sh %clef gcc %s
// RUN: %S/both_ways.sh %clef gcc %s -march=native
// RUN: if grep -qw avx2 /proc/cpuinfo; then for flags in -march=haswell -mavx2 '-march=haswell -mno-avx'; do \
// RUN:   %S/both_ways.sh %clef gcc %s $flags || exit 1; done; fi
// RUN: for flags in -march=x86-64-v4 -mavx512vl; do \
// RUN:   %clef -w $flags -S -emit-llvm %s -o - | FileCheck %s || exit 1; done
// RUN: %clef -w -march=skx -mno-avx2 -S -emit-llvm %s -o - | grep '@widest(.*sret.*byval'
#include "../check.h"

typedef float Four __attribute__((vector_size(16)));
typedef float Eight __attribute__((vector_size(32)));
typedef float Sixteen __attribute__((vector_size(64)));
typedef struct { Eight v[1]; } Wrapped;
typedef struct { Four low, high; } Halves;
typedef struct { Sixteen v; } Widest;

Eight sum(Eight a, Wrapped b, Halves c, double after);
Wrapped wrap(Eight v);
Widest widest(Widest w);
float variadic(int first, ...);
float old_style();

#ifdef CALLER
int main(void)
{
    Eight v = {1, 2, 3, 4, 5, 6, 7, 8};
    Wrapped w = wrap(v * 10);
    CHECK(w.v[0][7] == 80 && sum(v, w, (Halves){{0}, {100}}, 1000)[7] == 1188);
    CHECK(widest((Widest){{0, 0, 0, 0, 0, 0, 0, 0, 0, 5}}).v[9] == 10);
    CHECK(variadic(0, v, w, 100.0) == 188 && old_style(v, 10.0) == 18);
}
#else
Eight sum(Eight a, Wrapped b, Halves c, double after) { return a + b.v[0] + c.high[0] + (float)after; }
Wrapped wrap(Eight v) { return (Wrapped){{v}}; }
// CHECK: <8 x double> @widest(<8 x double>
Widest widest(Widest w) { return (Widest){w.v + w.v}; }
float old_style(Eight v, double after) { return v[7] + after; }

float variadic(int first, ...)
{
    __builtin_va_list list;
    __builtin_va_start(list, first);
    Eight v = __builtin_va_arg(list, Eight);
    Wrapped w = __builtin_va_arg(list, Wrapped);
    return v[7] + w.v[0][7] + __builtin_va_arg(list, double);
}
#endif
