// tests/ir/passes/dead_arguments.c: a parameter goes only if every call is in sight.
// RUN: %S/run.sh %clef dead-arguments %s -g
#include "../../codegen/check.h"
int count;

// CHECK-DAG: define internal i32 @trimmed(i32 {{[a-z ]*}}%b)
// CHECK-DAG: define internal i32 @pointed_to(i32 {{.*}}%a, i32 {{.*}}%b)
// CHECK-DAG: define {{.*}} @exported(i32 {{.*}}%a, i32 {{.*}}%b)
static int trimmed(int a, int b, char c) { return b; }
static int pointed_to(int a, int b) { return b; }
int exported(int a, int b) { return b; }
int (*pointer)(int, int) = pointed_to;

int main(void) { CHECK(trimmed(count++, 2, 3) == 2 && count == 1 && pointer(1, 2) == 2 && exported(1, 2) == 2); }
