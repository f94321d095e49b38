// tests/codegen/opencl/kernel-argument-names.cl: a kernel's metadata names the types that OpenCL C only reserves.
// RUN: %clef -w -cl-std=CL2.0 %s | FileCheck %s

// CHECK: !{!"_Complex float", !"_Complex double*"}
kernel void complex_numbers(_Complex float n, global _Complex double *p) {}

// CHECK: !{!"_Atomic(unsigned int)*", !"_Atomic(float)*"}
kernel void atomics(global atomic_uint *u, global atomic_float *f) {}

// CHECK: !{!"__global atomic_int[4]*", !"__global atomic_uint[2][3]*"}
// CHECK: !{!"_Atomic(int)[4]*", !"_Atomic(unsigned int)[2][3]*"}
kernel void atomic_arrays(global atomic_int (*row)[4], global atomic_uint (*grid)[2][3]) {}
