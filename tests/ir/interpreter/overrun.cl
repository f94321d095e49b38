// tests/ir/interpreter/overrun.cl: with no checks, a read near its buffer gets what is inside, and zeros for the rest.
// RUN: %clef run --check=none %s --global 1 in=1,2,3 out=9,9,9,9,9,9,9,9 | grep -x 'out = 2 3 0 0 0 1 3 0'
typedef struct { int first, second; } Pair;

kernel void overrun(global const int *in, global int *out)
{
    vstore4(vload4(0, in + 1), 0, out);
    vstore2(vload2(0, in - 1), 2, out);
    ((global Pair *)out)[3] = ((global const Pair *)in)[1];
}
