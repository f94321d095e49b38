// tests/ir/passes/split_aggregates.c: structs, arrays and unions are cut by the bytes that are accessed.
// RUN: %S/run.sh %clef split-aggregates,ssa,dce %s
#include "../../codegen/check.h"
typedef struct { char tag; int a[2]; } Tagged;
typedef union { Tagged tagged; unsigned char bytes[sizeof(Tagged)]; } Overlay;

// CHECK-LABEL: @copies(
// CHECK-NOT: {{alloca|memcpy}}
// CHECK: ret
int copies(int x)
{
    Tagged one = {1, {x, 3}}, other = one;
    one.a[0]++;
    return other.tag + other.a[0] * one.a[0];
}

// CHECK-LABEL: @puns(
// CHECK-NOT: alloca
// CHECK: ret
unsigned puns(float x)
{
    union { float real; unsigned bits; unsigned char bytes[4]; } u = {x};
    u.bytes[1] = 0x12;
    return u.bits;
}

// CHECK-LABEL: @keeps_padding(
// CHECK-NOT: alloca
// CHECK: ret
void keeps_padding(Overlay *to, const Overlay *from)
{
    Overlay copy = *from;
    copy.tagged.tag++;
    *to = copy;
}

// CHECK-LABEL: @indexes(
// CHECK: alloca [3 x i32]
int indexes(int i)
{
    int a[3] = {i, 5, 6};
    return a[i];
}

// CHECK-LABEL: @is_volatile(
// CHECK: alloca %struct
int is_volatile(void)
{
    struct { volatile int a; int b; } s;
    s.a = s.b = 2;
    return s.a + s.b;
}

int main(void)
{
    Overlay from = {.bytes = {1, 2, 3, 4, 5}}, to;
    keeps_padding(&to, &from);
    CHECK(to.bytes[0] == 2 && to.bytes[1] == 2 && to.bytes[3] == 4 && to.bytes[4] == 5);
    CHECK(copies(4) == 21 && puns(1) == 0x3f801200 && indexes(2) == 6 && is_volatile() == 4);
}
