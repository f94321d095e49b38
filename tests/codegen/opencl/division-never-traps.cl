// tests/codegen/opencl/division-never-traps.cl: on a CPU, OpenCL C's division by zero and its overflow give some value.
// RUN: %S/../run_everywhere.sh %clef %s %S/../run_opencl.c
#include "../check.h"

int test(void)
{
    volatile int zero = 0, lowest = INT_MIN, minus_one = -1, some;
    some = 1 / zero + lowest % minus_one + ((uint2)(1) / (uint2)(zero)).y;
    CHECK(-7 / (zero + 2) == -3 && 7 / minus_one == -7 && lowest / (zero + 2) == INT_MIN / 2);
    return 0;
}
