// tests/ir/passes/simplify/floats.c: signed zeros, NaN and rounding are kept, unless the flags allow otherwise.
// RUN: %S/../run.sh %clef simplify,dce %s
// RUN: %clef -O2 --verify-each -ffast-math -S -emit-llvm %s -o - | FileCheck %s --check-prefix=FAST
#include "../../../codegen/check.h"

// CHECK-LABEL: @is_exact(
// CHECK: fmul double %x, 2.5{{0*}}e-01
// CHECK-NEXT: ret
double is_exact(double x) { return (x * 1 - 0.0) / 4; }

// FAST-LABEL: @plus_zero(
// FAST-NEXT: ret double %
// FAST-LABEL: @times_zero(
// FAST-NEXT: ret double 0.0
// FAST-LABEL: @third(
// FAST-NEXT: fmul
double plus_zero(double x) { return x + 0.0; }
double times_zero(double x) { return x * 0.0; }
double third(double x) { return x / 3; }
double adds_twice(double x) { return x + 1 + 1; }
int is_not_less(double a, double b) { return !(a < b); }
int equals_itself(double x) { return x == x; }
float in_double(float x) { return x * 0.1; }

int main(void)
{
    double nan = __builtin_nan("");
    CHECK(!__builtin_signbit(plus_zero(-0.0)) && __builtin_signbit(times_zero(-1)) && __builtin_signbit(is_exact(-0.0)));
    CHECK(third(5) == 5.0 / 3 && adds_twice(0x1p53) == 0x1p53 && in_double(9) == 0.9f);
    CHECK(is_not_less(nan, 1) && !equals_itself(nan));
}
