// tests/codegen/dropped-labels.c: an inline definition that is dropped or replaced leaves no address of its labels.
// RUN: echo 'int recursive(int n) { return 40 + n; }' > external.c
// RUN: %S/run_everywhere.sh %clef %s external.c
// RUN: %clef -w -O2 -S -emit-llvm %s -o - | llvm-as-14 -o /dev/null
#include "check.h"

inline int recursive(int n)
{
    static void *const table[] = {&&even, &&odd};
    goto *table[n & 1];
odd:
    return recursive(n - 1) + 1;
even:
    return 40 + n;
}

extern inline __attribute__((gnu_inline, always_inline)) int replaced(int n)
{
    static const int distances[] = {0, &&odd - &&even};
    goto *(&&even + distances[n & 1]);
odd:
    return 1;
even:
    return 0;
}

int use_early(int n) { return replaced(n); }

int replaced(int n)
{
    static void *const table[] = {&&even, &&odd};
    goto *table[n & 1];
odd:
    return 1;
even:
    return 0;
}

int main(void)
{
    CHECK(recursive(3) == 43 && use_early(3) == 1 && replaced(2) == 0);
}
