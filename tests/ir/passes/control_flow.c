// tests/ir/passes/control_flow.c: simplify-cfg joins blocks and makes selects, of harmless arms only.
// RUN: %S/run.sh %clef simplify,simplify-cfg,dce %s
#include "../../codegen/check.h"

// CHECK-LABEL: @straight(
// CHECK-NOT: br
// CHECK: ret
int straight(int x) { goto a; b: return x; a: if (1) x++; goto b; }

// CHECK-LABEL: @selects(
// CHECK-NOT: br
// CHECK: select
// CHECK-NEXT: ret
int selects(int x, int y) { if (x > y) x -= y; else x += 2; return x; }

// CHECK-LABEL: @guards(
// CHECK: br i1
// CHECK: load
// CHECK: br i1
// CHECK: sdiv
int guards(int *p, int d) { int x = p ? *p : 6; return d ? x / d : x; }

int by_minus_one(int x) { return x > -5 ? x / -1 : 0; }

int shares_edges(int x)
{
    int y = 1;
    switch (x) { case 1: case 2: break; case 3: y = 5; case 4: case 5: break; default: y = 7; }
    return y;
}

int main(void)
{
    CHECK(straight(1) == 2 && selects(5, 2) == 3 && selects(2, 5) == 4 && guards(0, 0) == 6 && guards(0, 2) == 3);
    CHECK(by_minus_one(-2147483647 - 1) == 0);
    CHECK(shares_edges(2) == 1 && shares_edges(3) == 5 && shares_edges(5) == 1 && shares_edges(6) == 7);
}
