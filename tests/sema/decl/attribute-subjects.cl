// A kernel's attributes are for kernels alone, and their arguments are any integer constants.
// RUN: %clef -verify -fsyntax-only %s
__attribute__((reqd_work_group_size(true, 1, 1))) kernel void k(void) {}
constant int sized __attribute__((reqd_work_group_size(1, 2, 3))) = 0; // expected-error {{cannot be applied}}
typedef int hinted __attribute__((vec_type_hint(int)));                // expected-error {{cannot be applied}}
kernel void p(int x __attribute__((work_group_size_hint(1, 1, 1))))    // expected-error {{a parameter}}
{
    __attribute__((opencl_unroll_hint)) int y; // expected-error {{a local variable}}
}
