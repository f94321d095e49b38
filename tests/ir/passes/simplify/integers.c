// tests/ir/passes/simplify/integers.c: the algebra of integers, casts and conditions.
// RUN: %S/../run.sh %clef simplify,dce %s
#include "../../../codegen/check.h"

// CHECK-LABEL: @joins(
// CHECK: add nsw i32 %x, 3
// CHECK-NEXT: ret
int joins(int x) { return (1 + x + 2) * 1; }

// CHECK-LABEL: @cheapens(
// CHECK: lshr i32 %x, 3
// CHECK: sdiv i32 %y, 8
int cheapens(unsigned x, int y) { return x / 8 + y / 8; }

// CHECK-LABEL: @narrows(
// CHECK: add i8
// CHECK-NEXT: ret
char narrows(char a, char b) { return a + b; }

// CHECK-LABEL: @in_range(
// CHECK: ret i32 1
int in_range(unsigned x) { return (x & 7) < 8; }

unsigned shifts_out(unsigned x) { return x << 20 << 20; }
int widens(unsigned char a, unsigned char b) { return a < b; }
int wraps(unsigned x) { return x + 1 > x; }
__int128 is_wide(__int128 x) { return x & (__int128)1 << 64; }

int main(void)
{
    CHECK(cheapens(9, -9) == 0 && narrows(100, 100) == (char)200 && shifts_out(1) == 0 && widens(1, 200));
    CHECK(!wraps(-1) && is_wide(-1) >> 64 == 1);
}
