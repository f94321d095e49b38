// tests/ir/passes/constants.c: sccp finds constants that go round a loop, and only those.
// RUN: %S/run.sh %clef sccp,simplify-cfg %s
#include "../../codegen/check.h"

// CHECK-LABEL: @stays_one(
// CHECK: ret i32 1
int stays_one(int n)
{
    int x = 1;
    while (n--)
        if (x != 1)
            x = 2;
    return x;
}

int changes_late(int n)
{
    int x = 1, y = 1;
    while (n--) { x = y; y = 2; }
    return x;
}

// CHECK-LABEL: @by_zero(
// CHECK: sdiv i32 1, 0
int by_zero(void) { int zero = 0; return 1 / zero; }

int main(void) { CHECK(stays_one(3) == 1 && changes_late(1) == 1 && changes_late(2) == 2); }
