// tests/codegen/opencl/blocks.cl: a block sees its captures as they were when its literal was evaluated.
// RUN: %clef -cl-std=CL2.0 %s -o %t.ll && llvm-as-14 %t.ll
// RUN: %clef -cl-std=CL2.0 --target=x86_64-linux-gnu -c %s -o %t.o && %clef %t.o %S/../run_opencl.c -o %t && %t
#include "../check.h"

typedef struct { int values[6]; } Many;

int (^const twice)(int) = ^(int n) { return 2 * n; };
global int total = 1;

int test(void)
{
    char small = 1;
    float8 wide = 2;
    Many many = {{[5] = 3}};
    int (^sum)(int) = ^(int more) {
        int (^inner)(void) = ^{ return small + more; };
        return inner() + (int)wide.s7 + many.values[5];
    };
    Many (^copy)(void) = ^{ total++; return many; };
    small = 100;
    many.values[5] = 100;
    CHECK(sum(4) == 10 && twice(21) == 42 && copy().values[5] == 3 && total == 2);
    return 0;
}
