// tests/ir/passes/ssa.c: variables become values, unless something else can see them.
// RUN: %S/run.sh %clef dce %s
#include "../../codegen/check.h"
void set(int *p) { *p = 5; }

// CHECK-LABEL: @swaps(
// CHECK-NOT: alloca
// CHECK-COUNT-3: phi i32
// CHECK-NOT: {{phi|load|store}}
// CHECK: ret
int swaps(int a, int b, int n)
{
    while (n--) { int t = a; a = b; b = t; }
    return 10 * a + b;
}

// CHECK-LABEL: @stays(
// CHECK-COUNT-2: alloca
// CHECK: load volatile
int stays(void)
{
    volatile int seen = 1;
    int passed = 0;
    set(&passed);
    return seen + passed;
}

// CHECK-LABEL: @enters_twice(
// CHECK-NOT: alloca
// CHECK: ret
int enters_twice(int x)
{
    int sum = 0;
    if (x & 1)
        goto middle;
    for (; x < 10; x++) {
        sum += x;
    middle:
        sum *= 2;
    }
    return sum;
}

int main(void)
{
    CHECK(swaps(1, 2, 3) == 21 && swaps(1, 2, 4) == 12 && stays() == 6);
    CHECK(enters_twice(8) == 50 && enters_twice(7) == 50 && enters_twice(9) == 0);
}
