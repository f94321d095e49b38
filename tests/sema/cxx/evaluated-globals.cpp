// tests/sema/cxx/evaluated-globals.cpp: from -O1 on, simple global objects need no code at start-up.
// RUN: %clef -O0 -emit-llvm %s | grep llvm.global_ctors
// RUN: for target in x86_64-pc-linux-gnu armv7-unknown-linux-gnueabihf; do \
// RUN:   %clef --target=$target -O1 -emit-llvm %s | FileCheck %s --implicit-check-not=global_ctors --implicit-check-not=var_init; done
struct Base { int n; Base(int n) : n(n) {} virtual int get() const { return n; } };
struct Derived : Base { int twice; Derived(int n) : Base(n), twice(2 * get()) {} };
int ask(const Base &base) { return base.get(); }

// CHECK-DAG: @derived = {{.*}}_ZTV7Derived{{.*}} 42
// CHECK-DAG: @asked = {{.*}}i32 21
Derived derived(21);
int asked = ask(derived);
