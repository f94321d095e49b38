// tests/ir/spirv/mixed-overflow.cl: an overflow check of ints and uints needs no integer wider than SPIR-V has.
// RUN: %S/run.sh %clef -w -cl-std=CL1.2 %s
#include "../../codegen/check.h"

int mixed(int least, uint most)
{
    int i;
    uint u;
    long l;
    CHECK(!__builtin_add_overflow(least, most, &i) && i == INT_MAX);
    CHECK(__builtin_sub_overflow(most, least, &u) && u == INT_MAX);
    CHECK(__builtin_mul_overflow(least, most, &i) && i == INT_MIN);
    CHECK(!__builtin_mul_overflow(least, most, &l) && l == LONG_MIN + 0x80000000L);
    CHECK(!__builtin_mul_overflow(least, least, &l) && l == 1L << 62);
    return 0;
}

int test(void)
{
    return mixed(INT_MIN, UINT_MAX);
}
