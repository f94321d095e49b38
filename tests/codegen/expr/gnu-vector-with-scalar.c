// tests/codegen/expr/gnu-vector-with-scalar.c: a scalar may be shifted by a GNU vector, and a NaN fits any real element.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

typedef int ints __attribute__((vector_size(16)));
typedef long long longs __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

int main(void)
{
    int n = -64;
    ints counts = {1, 2, 3, 4};
    CHECK((1 << counts)[2] == 8 && (n >> counts)[3] == -4 && (1 << (longs){0, 40})[1] == 1LL << 40);
    floats reals = {1, 2, 3, 4};
    CHECK(__builtin_isnan((reals * __builtin_nanf(""))[1]));
}
