// tests/codegen/opencl/wide-vectors.cl: swizzles and literals of vectors with more than 16 lanes.
// RUN: %S/../run_everywhere.sh %clef %s %S/../run_opencl.c
#include "../check.h"

typedef char Char32 __attribute__((ext_vector_type(32)));
typedef char Char64 __attribute__((ext_vector_type(64)));
typedef char Char128 __attribute__((ext_vector_type(128)));

int test(void)
{
    char one = 1;
    char16 a = (char16)(one), b = (char16)(one) + (char16)(1);
    Char32 v = (Char32)(a, b);
    v.xy = (char2)(8, 9);
    CHECK(v[0] == 8 && v[1] == 9 && v[15] == 1 && v[16] == 2 && v[31] == 2);

    Char64 half_way = (Char64)(b, v, a);
    Char128 widest = (Char128)(v, half_way, v);
    widest.sf0 = v.xy;
    CHECK(widest[15] == 8 && widest[0] == 9 && widest[32] == 2 && widest[48] == 8 && widest[95] == 1);
    CHECK(widest[97] == 9 && widest[127] == 2 && widest.s0f.y == 8);
    return 0;
}
