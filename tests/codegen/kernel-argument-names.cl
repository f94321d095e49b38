// tests/codegen/kernel-argument-names.cl: a kernel's metadata names the types that OpenCL C only reserves.
// RUN: %clef -w -cl-std=CL2.0 %s | FileCheck %s

struct pair {
    int a, b;
};

// CHECK: !{!"_Complex float", !"_Complex double*"}
kernel void complex_numbers(_Complex float n, global _Complex double *p) {}

// CHECK: !{!"_Atomic(unsigned int)*", !"_Atomic(struct pair)*", !"_Atomic(_Complex float)*"}
kernel void atomics(global _Atomic(uint) *u, global _Atomic(struct pair) *s, global _Atomic(_Complex float) *c) {}
