// tests/ir/passes/simplify/addresses.c: constant addresses stay short, and loads from constants fold.
// RUN: %S/../run.sh %clef simplify,dce %s
#include "../../../codegen/check.h"
const struct { int a, b[3]; } table[2] = {{1, {2, 3, 4}}, {5, {6, 7, 8}}};
__attribute__((weak)) const int replaceable = 1;
void abort(void) __attribute__((weak));
int cells[9];

// CHECK-LABEL: @steps(
// CHECK: ret i32* getelementptr inbounds ([9 x i32], [9 x i32]* @cells, i64 0, i64 7)
int *steps(void) { int *p = cells; p++, p++, p++, p++, p++, p++, p++, p++, p--; return p; }

// CHECK-LABEL: @looks_up(
// CHECK: ret i32 8
int looks_up(void) { __auto_type row = table; const int *p = (++row)->b; p++; return p[1]; }

// CHECK-LABEL: @is_weak(
// CHECK: load
// CHECK: icmp
int is_weak(void) { const int *p = &replaceable; void (*q)(void) = abort; return *p + !q; }

int main(void) { CHECK(steps() == &cells[7] && is_weak() == 1); }
