// tests/runtime/arm-vector-shift.cl: LLVM 14's ARM back end gets this shift wrong, so a newer one must be the default.
// RUN: CLEF_LLC= %clef run %s --target=armv7-linux-gnueabihf out=zeros:2 a=8,8,8,8 --global 1 --print out \
// RUN:     c=0x8000000000000000,0x8000000000000000,0x100000000,3 | tr -d '(),' | grep -x 'out = 8 4 4 4 0 1 1 1'
kernel void k(global ulong4 *out, global const ulong4 *a, global const ulong4 *c)
{
    out[0] = a[0] >> min(c[0], (ulong4)(0, 1, 1, 1));
    out[1] = min(c[0], (ulong4)(0, 1, 1, 1));
}
