// tests/codegen/clean-ups.c: every way out of a scope runs its clean-ups, innermost first, after the result is taken.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

static int trace;

static void note(int *digit)
{
    trace = trace * 10 + *digit;
    *digit = 0;
}

#define NOTED(name, digit) __attribute__((cleanup(note))) int name = digit

static int leave(int how)
{
    trace = 0;
    NOTED(a, 1);
    for (int i = 0; i < 2; i++) {
        NOTED(b, 2);
        {
            NOTED(c, 3);
            if (how == 0)
                return c;
            if (how == 1)
                break;
            if (how == 2)
                continue;
            if (how == 3)
                goto out;
        }
        trace = trace * 10 + 9;
    }
out:
    return a;
}

int main(void)
{
    CHECK(leave(0) == 3 && trace == 321);
    CHECK(leave(1) == 1 && trace == 321);
    CHECK(leave(2) == 1 && trace == 32321);
    CHECK(leave(3) == 1 && trace == 321);
    CHECK(leave(4) == 1 && trace == 3923921);
    trace = 0;
    CHECK(({ NOTED(d, 4); d + 1; }) == 5 && trace == 4);
}
