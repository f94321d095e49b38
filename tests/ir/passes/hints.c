// tests/ir/passes/hints.c: with -g the code is the same, LLVM accepts it, and gdb shows variables and inlined calls.
// RUN: code() { %clef -O2 --verify-each -S -emit-llvm "$@" %s -o - | opt-14 -strip-debug -S | grep '^  ' | sed -E 's/, !.*| #[0-9]+//'; }; \
// RUN:     code > plain; code -g | diff - plain
// RUN: %clef -O2 -g -c -emit-llvm %s -o a.bc; opt-14 -verify -disable-output a.bc 2>&1 | diff - /dev/null
// RUN: %clef -O2 -g --verify-each -S -emit-llvm %s -o a.ll; llc-14 -relocation-model=pic -filetype=obj a.ll -o a.o
// RUN: %clef a.o -o program; gdb -batch -ex 'break stop' -ex run -ex backtrace -ex 'up 2' -ex 'info locals' program | FileCheck %s
// CHECK: #1 {{.*}}scale ({{.*}}x=7) {{.*}}hints.c:[[#@LINE+9]]
// CHECK: #2 {{.*}}main (count=1, {{.*}}hints.c:[[#@LINE+17]]
// CHECK-DAG: pair = {first = 1, second = 7}
// CHECK-DAG: sum = 3
volatile int seen;
__attribute__((noinline)) void stop(void) { seen = 1; }

static int scale(int by, int x)
{
    stop();
    return by * x;
}

int main(int count, char **arguments)
{
    struct { int first, second; } pair = {count, 7};
    int sum = 0;
    for (int i = 0; i < 3; i++) sum += i;
    return scale(sum, pair.second) + pair.first != 22;
}
