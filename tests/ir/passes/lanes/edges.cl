// tests/ir/passes/lanes/edges.cl: what lanes could get wrong. Each kernel gives the same as in the interpreter.
// RUN: for kernel in wraps divides leaves stays_inside; do echo --kernel $kernel --global 40 --local 40 $kernel.out=zeros:40; done > steps
// RUN: %clef run %s $(cat steps) in=range:0:40 near=2147483643 > wanted
// RUN: for cpu in native x86-64; do \
// RUN:     %clef run %s --native -mcpu=$cpu -flanes=always $(cat steps) in=range:0:40 near=2147483643 | diff wanted -; done

// The indices are consecutive in 32 bits, and far apart in 64.
kernel void wraps(global long *out, int near)
{
    uint i = get_global_id(0);
    out[i] = (long)(int)(i + near) + (long)(i - 5);
    out[i] += (long)(i - 21);
}

// A lane that is inactive has the divisor 0, and quotients that are nearly whole must not be rounded up.
kernel void divides(global int *out, global const int *in)
{
    int i = get_global_id(0);
    if (in[i] % 3)
        out[i] = 1000L / (in[i] % 3);
    uint large = UINT_MAX - in[i], divisor = large / (i + 1) + (i & 1);
    out[i] += large / divisor + large % divisor + (INT_MIN + i) / (in[i] - 42) + (INT_MAX - i) % ~in[i];
}

// `k` is the same in all lanes inside the loop, and not after it.
kernel void leaves(global int *out, global const int *in)
{
    int i = get_global_id(0), k = 0;
    while (in[k] * 3 < in[i])
        k++;
    out[i] = k;
}

// A lane that is inactive has an address that is not mapped.
kernel void stays_inside(global int *out, global const int *in)
{
    int i = get_global_id(0);
    if (in[i] % 4 == 1)
        out[i] = in[(long)(in[i] % 4 - 1) << 40] + 7;
}
