// tests/codegen/debug/step-into.c: with -g at -O0, gdb's `step` stops after a function has stored its arguments.
// It does so only if the function starts by saving the frame pointer.
// RUN: %clef -g %s -o %t && gdb -batch -ex 'break main' -ex run -ex step %t | FileCheck %s
// RUN: for flags in '' '-g -O1' '-g -fomit-frame-pointer'; do %clef $flags -S -emit-llvm %s -o %t.ll; \
// RUN:   not grep -q '"frame-pointer"' %t.ll || exit 1; done
int add(int first, int second)
{
    // CHECK: add (first=1234, second=4321) at {{.*}}step-into.c:[[#@LINE+1]]
    return first + second;
}

int main(void)
{
    return add(1234, 4321) != 5555;
}
