// tests/codegen/local-labels.c: a local label hides another of its name until its block ends.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

int main(void)
{
    int steps = 0;
    {
        __label__ out;
        {
            __label__ out;
            goto out;
            steps = -1;
        out:
            steps = steps * 10 + 1;
        }
        goto out;
        steps = -1;
    out:
        steps = steps * 10 + 2;
    }
    goto out;
    steps = -1;
out:
    CHECK(steps == 12);
}
