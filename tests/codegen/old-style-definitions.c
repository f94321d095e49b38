// tests/codegen/old-style-definitions.c: an old-style definition gives no prototype (C17 6.9.1p7).
// RUN: %clef -verify %s
// RUN: %clef -verify=expected,faulty -DFAULTY %s
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

static int pick(which, small, real) char small; float real;  // expected-warning {{so it is 'int'}}
{
    return which == 0 ? 7 : which == 1 ? small : (int)(real * 2);
}

int later(a) int a; { return a; } // faulty-note {{declared here}}
int later(int);

static int corner(a, n) char n; int a[n][n]; { return a[n - 1][n - 1] + (int)sizeof *a; }
static int own_tag(p, q) struct pair { int a, b; } *p; char (*q)[sizeof *p]; { return sizeof(struct pair) + sizeof *q; }
struct pair { char other; };

int main(void)
{
    int square[2][2] = {{1, 2}, {3, 4}};
    CHECK(corner(square, 258) == 12 && own_tag((void *)0, (void *)0) == 16);
    int (*other)(int, int) = pick;
    CHECK(pick(1, 259, 0.0f) == 3 && pick(2, 0, 1.5f) == 3 && (*pick)(2, 0, 2.0f) == 4 && other);
    if (later(0)) {
        pick(0);          // expected-warning {{'pick' is defined with 3 parameters, but is given 1}}
        pick(0, 1, 2, 3); // expected-warning {{but is given 4}}
    }
#ifdef FAULTY
    later(1, 2); // faulty-error {{'later' takes 1 argument, not 2}}
#endif
}
