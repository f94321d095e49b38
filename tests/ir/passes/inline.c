// tests/ir/passes/inline.c: which calls are inlined, and that a copy means what the call did.
// RUN: %S/run.sh %clef inline %s
#include <setjmp.h>
#include "../../codegen/check.h"
#define TEN(x) x x x x x x x x x x
typedef struct { long a[5]; } Large;
jmp_buf place;

int small(int x) { if (x < 0) return -x; return x; }
long changes_copy(Large large) { return ++large.a[0]; }
__attribute__((always_inline)) int told(int x) { TEN(TEN(x = x * 3 % 7;)) return x; }
int large(int x) { TEN(TEN(x = x * 3 % 7;)) return x; }
__attribute__((noinline)) int forbidden(void) { return 1; }
__attribute__((weak)) int replaceable(void) { return 1; }
int recurses(int n) { return n ? n + recurses(n - 1) : 0; }
int grows_stack(int n) { return *(char *)__builtin_alloca(n) = 1; }
int returns_twice(void) { if (setjmp(place)) return 1; longjmp(place, 1); }
int takes_label(void) { void *volatile target = &&there; goto *target; there: return 1; }

// CHECK-LABEL: @inlines(
// CHECK-NOT: call {{.*}}@{{small|changes_copy|told}}
// CHECK: ret
long inlines(Large *p) { return small(-3) + changes_copy(*p) + told(1); }

// CHECK-LABEL: @calls(
// CHECK: @large(
// CHECK: @forbidden(
// CHECK: @replaceable(
// CHECK: @recurses(
// CHECK: @grows_stack(
// CHECK: @returns_twice(
// CHECK: @takes_label(
int calls(void) { return large(1) + forbidden() + replaceable() + recurses(3) + grows_stack(1) + returns_twice() + takes_label(); }

int main(void)
{
    Large one = {{1}};
    CHECK(inlines(&one) == 9 && one.a[0] == 1 && calls() == 15);
}
