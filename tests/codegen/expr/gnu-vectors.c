// tests/codegen/expr/gnu-vectors.c: GNU vectors: operators, lanes and casts.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef char Bytes __attribute__((vector_size(32)));

static Bytes doubled(Bytes bytes)
{
    return bytes + bytes;
}

int main(void)
{
    int i = 2;
    Ints a = {1, i, 3}, b = a * 2 + 1;
    b[i] += 10;
    CHECK(b[0] == 3 && b[1] == 5 && b[2] == 17 && b[3] == 1 && (a < b)[3] == -1);
    int *lane = &a[i];
    lane[1] = 4;
    CHECK(*lane == 3 && a[3] == 4 && &a[0] == (int *)&a);
    CHECK(((Ints)(Floats){1, 2})[1] == 0x40000000);
    CHECK(doubled((Bytes){1, 2, i})[2] == 4);
}
