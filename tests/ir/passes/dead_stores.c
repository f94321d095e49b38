// tests/ir/passes/dead_stores.c: dse removes a store only if nothing can read it.
// RUN: %S/run.sh %clef gvn,dse %s
#include "../../codegen/check.h"
int shared;
int peek(void) { return shared; }

// CHECK-LABEL: @overwrites(
// CHECK-NOT: store i32 1
// CHECK: store i32 2
// CHECK: store i32 3
void overwrites(int *p, int *q) { *p = 1; *q = 2; *p = 3; }

// CHECK-LABEL: @never_read(
// CHECK-NOT: store
// CHECK: ret
void never_read(int i) { int a[4]; a[i] = 1; }

// CHECK-LABEL: @is_volatile(
// CHECK-COUNT-2: store volatile
void is_volatile(volatile int *p) { *p = 1; *p = 2; }

int read_by_call(void) { shared = 1; int seen = peek(); shared = 2; return seen; }
int read_by_alias(int *p, int *q) { *p = 1; int seen = *q; *p = 2; return seen; }
void overwrites_part(int *p) { *p = -1; *(char *)p = 0; }
void restores(int *p, int *q) { int old = *p; *q = 9; *p = old; }

int main(void)
{
    int x = 0;
    CHECK(read_by_call() == 1 && read_by_alias(&x, &x) == 1);
    overwrites_part(&x);
    restores(&x, &x);
    CHECK(x == -256);
}
