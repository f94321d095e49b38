// tests/codegen/opencl/kernel-calls-kernel.cl: no entry point is called: its body becomes a function that both call.
// RUN: %clef %s | FileCheck %s
// RUN: %clef -g %s | llvm-as-14 -o %t.bc 2>&1 | not grep .
kernel void inner(global int *out) { *out = 7; }
kernel void outer(global int *out) { inner(out); }
// CHECK: define {{.*}}spir_kernel void @inner({{.*}}!kernel_arg_addr_space
// CHECK-NEXT: call spir_func void @__body_of_inner(
// CHECK: define {{.*}}spir_kernel void @outer(
// CHECK: call spir_func void @__body_of_inner(
// CHECK: define internal spir_func void @__body_of_inner(
// CHECK: store i32 7
