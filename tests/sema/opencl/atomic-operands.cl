// tests/sema/opencl/atomic-operands.cl: in OpenCL C, an atomic object is no operand of arithmetic.
// RUN: %clef -verify -cl-std=CL2.0 %s
global atomic_int counters[2];
int f(global atomic_int *p)
{
    int sum = *p + 1; // expected-error {{'+' cannot be applied}}
    int same = 0 == p[1]; // expected-error {{'==' cannot be applied}}
    int none = !*p; // expected-error {{'!' cannot be applied to 'global atomic_int'}}
    return sum + same + none + atomic_load(counters + 1);
}
