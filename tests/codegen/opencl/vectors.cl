// tests/codegen/opencl/vectors.cl: OpenCL C's vectors: swizzles on both sides, literals, masks, selection and shifts.
// RUN: %S/../run_everywhere.sh %clef %s %S/../run_opencl.c
#include "../check.h"

float3 rotate_lanes(float3 v) { return v.yzx; }
int16 negated(int16 v) { return -v; }

int test(void)
{
    int n = 33;
    int4 v = (int4)(1, (int2)(2, n), 4);
    v.wx = v.xw;
    v.hi.x += 1;
    v.zyx.lo = (int2)(v.z, 7);
    CHECK(v.x == 4 && v.y == 7 && v.z == 34 && v.w == 1);

    float3 f = rotate_lanes((float3)(1.0f, 2.0f, 3.0f));
    f.hi = (float2)(5.0f, 6.0f);
    f.odd = (float2)(8.0f, 9.0f);
    CHECK(f.x == 2 && f.y == 8 && f.z == 5 && as_int4(f).x == 0x40000000 && as_float3(v * 0).z == 0);
    CHECK(negated((int16)(v, v.wzyx, (int8)(n))).s48f.y == -33);

    int4 mask = v > 4 && v != 7, chosen = mask ? v : (int4)(0);
    CHECK(mask.z == -1 && mask.y == 0 && (!mask).x == -1 && chosen.z == 34 && chosen.x == 0);
    CHECK((1 << n) == 2 && ((uchar2)(1, 128) >> (uchar2)(n)).y == 64 && (-8L >> (n + 32)) == -4);
    return 0;
}
