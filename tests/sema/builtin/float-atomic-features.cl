// tests/sema/builtin/float-atomic-features.cl: cl_ext_float_atomics has a feature for each type, operation and space.
// RUN: %clef -cl-std=CL2.0 -fsyntax-only %s
// RUN: not %clef -cl-std=CL2.0 -fsyntax-only %s -cl-ext=-__opencl_c_ext_fp32_local_atomic_add \
// RUN:     -cl-ext=-__opencl_c_ext_fp64_global_atomic_min_max,-__opencl_c_ext_fp16_local_atomic_load_store 2>&1 \
// RUN:     | FileCheck %s --implicit-check-not=error:
// RUN: %clef builtins --expand -cl-ext=-__opencl_c_ext_fp32_local_atomic_add atomic_fetch_add > list
// RUN: grep 'PU3AS1VU7_Atomicf' list && not grep 'PU3AS3VU7_Atomicf' list
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
void f(global atomic_float *g, local atomic_float *l, atomic_float *any, global atomic_double *gd,
       local atomic_double *ld, local atomic_half *lh)
{
    atomic_fetch_add(g, 1.0f);
    atomic_fetch_min(l, 1.0f);
    atomic_fetch_max(ld, 1.0);
    // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} needs __opencl_c_ext_fp32_local_atomic_add
    atomic_fetch_sub(l, 1.0f);
    // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} needs __opencl_c_ext_fp32_local_atomic_add
    atomic_fetch_add(any, 1.0f);
    // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} needs __opencl_c_ext_fp64_global_atomic_min_max
    atomic_fetch_max(gd, 1.0);
    // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} needs __opencl_c_ext_fp16_local_atomic_load
    atomic_load(lh);
}
