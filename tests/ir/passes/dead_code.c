// tests/ir/passes/dead_code.c: dce removes what nothing needs, and keeps what has an effect.
// RUN: %S/run.sh %clef dce %s
int unknown(int);

// CHECK-LABEL: @f(
// CHECK-NOT: {{mul|ctpop}}
// CHECK: call {{.*}}@unknown
// CHECK: load volatile
// CHECK: cmpxchg
// CHECK: asm sideeffect
// CHECK-NOT: mul
// CHECK: ret
void f(int n, volatile int *v, _Atomic int *a)
{
    int feeds_itself = 1;
    while (n--) {
        __builtin_popcount(n), unknown(n), *v, ++*a;
        __asm__ volatile("");
        feeds_itself *= 3;
    }
}
