// tests/codegen/cxx/atomic-update-lvalue.cpp: an update of an atomic object is one operation, even when it is an lvalue.
// RUN: %clef -w -S -emit-llvm %s -o - | FileCheck %s
// RUN: %S/../run_everywhere.sh %clef %s
_Atomic int counter;

// CHECK: cmpxchg
// CHECK-NOT: store atomic
int &stepped() { return (int &)++counter; }

int main()
{
    return stepped() != 1 || &stepped() != (int *)&counter || counter != 2;
}
