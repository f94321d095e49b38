// tests/codegen/debug/debugger.c: with -g, gdb steps through the source and shows variables.
// RUN: %clef -g %s -o %t
// RUN: gdb -batch -ex 'break area' -ex run -ex 'print *shape' -ex next -ex 'print result' -ex 'print calls' \
// RUN:     -ex backtrace %t | FileCheck %s
typedef struct Shape { int sides[2]; enum { ROUND, SQUARE } kind; unsigned flags : 3; struct Shape *next; } Shape;
static long calls = 4;

static int area(const Shape *shape, double scale)
{
    int result = shape->sides[0] * shape->sides[1] * scale;
    // CHECK: Breakpoint 1, area (shape={{.*}}, scale=0.5) at {{.*}}debugger.c:[[#@LINE-1]]
    // CHECK: {sides = {4, 6}, kind = SQUARE, flags = 5, next = 0x0}
    return result + calls++;
    // CHECK: [[#@LINE-1]] return result + calls++;
    // CHECK: = 12
    // CHECK: = 4
}

int main(void)
{
    Shape shape = {{4, 6}, SQUARE, 5};
    return area(&shape, 0.5) != 16;
    // CHECK: main () at {{.*}}debugger.c:[[#@LINE-1]]
}
