// tests/sema/atomic-operands.cl: in OpenCL C, an atomic object is no operand of a binary operator.
// RUN: %clef -verify -cl-std=CL2.0 %s
global atomic_int counters[2];
int f(global atomic_int *p)
{
    int sum = *p + 1; // expected-error {{'+' cannot be applied}}
    int same = 0 == p[1]; // expected-error {{'==' cannot be applied}}
    return sum + same + atomic_load(counters + 1);
}
