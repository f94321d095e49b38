// tests/ir/passes/loops/hoist.c: licm and rotate move what is invariant, and nothing that could fail or change.
// RUN: %S/../run.sh %clef simplify-cfg,licm,rotate,ssa,licm %s
#include "../../../codegen/check.h"

// CHECK-LABEL: @arithmetic(
// CHECK: mul
// CHECK: phi
void arithmetic(int *p, int y, int n) { for (int i = 0; i < n; i++) p[y * n + i] = 0; }

// CHECK-LABEL: @guarded_load(
// CHECK: br i1
// CHECK: load
// CHECK: phi
int guarded_load(int *p, int n) { int sum = 0; for (int i = 0; i < n; i++) sum += *p; return sum; }

int divides(int x, int d, int n) { int sum = 0; while (n--) if (d) sum += x / d; return sum; }
int changes(int *p, int *q, int n) { int sum = 0; while (n--) { sum += *p; ++*q; } return sum; }
void stop_if_null(int *p) { if (!p) exit(0); }
int may_stop(int *p) { for (;;) { stop_if_null(p); if (*p) return 1; } }

int main(void)
{
    int x = 2;
    CHECK(guarded_load(0, 0) == 0 && guarded_load(&x, 3) == 6 && divides(1, 0, 2) == 0 && changes(&x, &x, 3) == 9);
    return may_stop(0);
}
