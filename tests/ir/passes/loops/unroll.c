// tests/ir/passes/loops/unroll.c: short and marked loops are written out, with the right count.
// RUN: %S/../run.sh %clef simplify,simplify-cfg,unroll,ssa,sccp,simplify-cfg,simplify %s
#include "../../../codegen/check.h"

// CHECK-LABEL: @halves(
// CHECK: ret i32 15
int halves(void) { int sum = 0; for (int i = 8; i; i >>= 1) sum += i; return sum; }

// CHECK-LABEL: @wraps(
// CHECK: ret i32 3
int wraps(void) { int n = 0; unsigned char i = 254; do n++; while (++i != 1); return n; }

// CHECK-LABEL: @asked(
// CHECK: ret i32 4950
int asked(void)
{
    int sum = 0;
#pragma unroll
    for (int i = 0; i < 100; i++) sum += i;
    return sum;
}

// CHECK-LABEL: @too_long(
// CHECK: phi
int too_long(void) { int sum = 0; for (int i = 0; i < 100; i++) sum += i; return sum; }

// CHECK-LABEL: @forbidden(
// CHECK: br {{.*}} !llvm.loop
int forbidden(void)
{
    int sum = 0;
#pragma nounroll
    for (int i = 0; i < 2; i++) sum += i;
    return sum;
}

int finds(const char *s) { int i; for (i = 0; i < 3; i++) if (s[i] == 'x') break; return i; }

int main(void) { CHECK(finds("xab") == 0 && finds("abx") == 2 && finds("abcx") == 3); }
