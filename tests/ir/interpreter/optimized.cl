// tests/ir/interpreter/optimized.cl: -O has the optimiser run first, and no -O leaves each step as it is written.
// RUN: %clef run -O2 %s --steps=50 --global 1 out=0 | grep -x 'out = 28'
// RUN: not %clef run %s --steps=50 --global 1 out=0 2>&1 | grep 'still running here'
// RUN: %clef run %s --global 1 out=0 | grep -x 'out = 28'

kernel void add(global int *out)
{
    int total = 0;
#pragma unroll
    for (int i = 0; i < 8; i++)
        total += i * (i + 1) - i * i;
    *out = total;
}
