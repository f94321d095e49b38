// tests/ir/interpreter/half.cl: each operation on halves rounds once, to nearest and with ties to even.
// RUN: %clef run %s --kernel cases --global 1 out=zeros:13 | FileCheck %s --match-full-lines
// RUN: %clef run %s --kernel all --global 31743 wrong=0 | grep -x 'wrong = 0'
// CHECK: out = 26624 26626 31743 31744 0 2 13653 15361 32768 26626 2048 1 48128
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void cases(global ushort *out)
{
    volatile half one = 1, three = 3, big = 2048, greatest = 65504, least = 0x1p-24f;
    volatile double above_tie = 1 + 0x1p-11 + 0x1p-40;
    volatile int odd = 2051;
    half results[] = {big + one + one, big + three, greatest + (half)15, greatest + (half)16, least / (half)2,
                      least * (half)1.5f, one / three, (half)above_tie, -least * least, (half)odd};
    for (int i = 0; i < 10; i++)
        out[i] = as_ushort(results[i]);
    out[10] = (int)big;
    out[11] = least > (half)0 && -one < least;
    out[12] = as_ushort(-one);
}

// Every finite half, and the places between it and the next.
kernel void all(global int *wrong)
{
    ushort bits = get_global_id(0);
    double low = as_half(bits), high = as_half((ushort)(bits + 1)), tie = (low + high) / 2;
    int exponent = bits >> 10;
    if (low != ldexp((double)(bits % 1024 + (exponent ? 1024 : 0)), max(exponent, 1) - 25) ||
        as_ushort((half)low) != bits || as_ushort((half)tie) != bits + bits % 2 ||
        as_ushort((half)(tie * (1 - 0x1p-50))) != bits || as_ushort((half)(-tie * (1 + 0x1p-50))) != bits + 0x8001)
        atomic_inc(wrong);
}
