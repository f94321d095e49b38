// tests/runtime/library/kernel-named-as-in-libm.cl: a kernel may have the name of a libm function that the library calls.
// RUN: for way in --native --check=all; do %clef run %s $way --kernel exp2f --global 2 x=3,5 | FileCheck %s; done
// CHECK: x = 8 32
kernel void exp2f(global float *x)
{
    x[get_global_id(0)] = exp2(x[get_global_id(0)]);
}
