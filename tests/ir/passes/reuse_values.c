// tests/ir/passes/reuse_values.c: gvn reuses values and loads, but not past what may change them.
// RUN: %S/run.sh %clef gvn,dce %s
#include "../../codegen/check.h"

// CHECK-LABEL: @commutes(
// CHECK: ret i32 0
int commutes(int x, int y) { return x * y - y * x; }

// The second sum may wrap, so the one that stands for both cannot promise otherwise.
// CHECK-LABEL: @promises(
// CHECK: add i32 %x, %y
// CHECK-NOT: add
// CHECK: ret
void promises(int x, int y, int *p) { p[0] = x + y; p[1] = (unsigned)x + y; }

// CHECK-LABEL: @forwards(
// CHECK: ret i32 7
int forwards(int *p, int c) { p[0] = 7; if (c) p[1] = 8; return p[0]; }

int on_one_path(int *p, int c) { p[0] = 7; if (c) p[0] = 8; return p[0]; }

int round_a_loop(int *p, int n)
{
    int sum = *p;
    for (int i = 0; i < n; i++) { sum += *p; p[i] = 10; }
    return sum;
}

// CHECK-LABEL: @orders(
// CHECK-COUNT-2: load volatile
// CHECK: load i32
// CHECK-COUNT-2: load atomic
// CHECK: load i32
int orders(volatile int *v, _Atomic int *a, int *p) { int sum = *v + *v; sum += *p; sum += *a + *a; return sum + *p; }

int main(void)
{
    int a[2];
    CHECK(forwards(a, 1) == 7 && on_one_path(a, 0) == 7 && on_one_path(a, 1) == 8 && round_a_loop(a, 2) == 26);
}
