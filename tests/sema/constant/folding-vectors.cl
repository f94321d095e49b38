// tests/sema/constant/folding-vectors.cl: vector constants fold lane by lane, by OpenCL C's rules.
// RUN: %clef -verify %s
// expected-no-diagnostics
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant int4 v = (int4)(1, (int2)(2, 3), 4);
_Static_assert((v * 2 + v.wzyx).y == 7 && (v > 2).z == -1 && (!v).x == 0, "");
_Static_assert((1 << 33) == 2 && ((uchar2)(1) << (uchar2)(9, 3)).x == 2, "the count is masked");
_Static_assert(((int2)(-1, 1) ? (int2)(5) : (int2)(6)).y == 6, "only the top bit chooses");
_Static_assert(as_uint(1.0f) == 0x3f800000 && as_uchar4(0x01020304).x == 4 && as_ushort(-2.0h) == 0xc000, "");
_Static_assert((half)2049 == 2048 && (half)65520.0f > 65504 && as_ushort((half)0x1p-24f) == 1, "");
