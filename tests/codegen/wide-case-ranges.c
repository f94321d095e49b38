// tests/codegen/wide-case-ranges.c: a case's range may take in the upper half of unsigned __int128.
// RUN: for level in -O0 -O2; do %clef -w $level %s -o %t && %t || exit 1; done
#include "check.h"

typedef unsigned __int128 Wide;

static int classify(Wide n)
{
    switch (n) {
    case 2 ... (Wide)-3: return 1;
    case (Wide)-2 ... 1: return 2; /* empty */
    case (Wide)-1: return 3;
    default: return 0;
    }
}

int main(void)
{
    Wide middle = (Wide)1 << 127;
    CHECK(classify(2) == 1 && classify(middle - 1) == 1 && classify(middle) == 1 && classify(-3) == 1);
    CHECK(classify(0) == 0 && classify(1) == 0 && classify(-2) == 0 && classify(-1) == 3);
}
