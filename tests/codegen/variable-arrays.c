// tests/codegen/variable-arrays.c: variable arrays have their sizes and strides, and give their stack back.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

static int corner(int rows, int columns, int table[rows][columns])
{
    return table[rows - 1][columns - 1];
}

int main(void)
{
    int rows = 3, columns = 5;
    int table[rows][columns], mixed[2][columns][3];
    columns = 100;
    CHECK(sizeof table == 60 && sizeof table[0] == 20 && sizeof mixed == 120);
    table[2][4] = 42;
    CHECK(corner(3, 5, table) == 42);
    CHECK(&table[2] - &table[0] == 2 && (char *)&mixed[1][2][1] - (char *)mixed == 88);

    for (int i = 0; i < 100000; i++) {
        volatile char large[columns * 100];
        large[0] = 1;
        if (i % 2)
            continue;
    }
    int turns = 0;
again:;
    volatile char large[columns * 100];
    large[0] = 1;
    if (++turns < 100000)
        goto again;
}
