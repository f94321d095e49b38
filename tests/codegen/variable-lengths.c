// tests/codegen/variable-lengths.c: the length of a variable array is evaluated where its type is written, or never.
// RUN: %clef -Wall -Werror -fsyntax-only %s
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

static int cells[12], calls;
static int count(void) { return ++calls; }
static long row_size(int n, __typeof__(int[n]) *p) { return (char *)(p + 1) - (char *)p; }

static int unevaluated(int n)
{
    if (n > 5) {
        int m = n, v[m][m];
        n += __builtin_types_compatible_p(__typeof__(v[m - 1]), __typeof__(&v[0]));
        n += sizeof(int (*)[count()]) + _Alignof(int[count()]);
    }
    int result = n;
    return result;
}

int main(void)
{
    CHECK(row_size(3, 0) == 12 && row_size(5, 0) == 20);
    CHECK(unevaluated(2) == 2 && calls == 0);

    int n = 3, no = 0;
    CHECK(((int (*)[n])(no ? cells + sizeof(char[n]) : cells))[2] == cells + 6);
    CHECK(((int (*)[n])({ if (no) { int other = 1; calls = other; } cells; }))[3] == cells + 9);

    int (*rows)[n] = (void *)cells;
    __typeof__(*rows++) row;
    CHECK(*rows == cells + 3 && sizeof row == 12);
}
