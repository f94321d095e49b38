// tests/codegen/goto-clean-ups.c: gotos that share clean-ups each run just their own, and reach their own label.
// RUN: %S/run_everywhere.sh %clef %s
// RUN: %clef -w -g %s -o %t && %t
#include "check.h"

static int trace;

static void note(int *digit)
{
    trace = trace * 10 + *digit;
}

#define NOTED(name, digit) __attribute__((cleanup(note))) int name = digit

static int leave(int how)
{
    trace = 0;
    {
        NOTED(a, 1);
    again:;
        NOTED(b, 2);
        {
            NOTED(c, 3);
            if (how == 0)
                goto first;
            char bytes[how + 1];
            NOTED(d, 4);
            if (how == 1)
                goto second;
            if (how == 2)
                goto inside;
            if (how == 3 && (how = 1))
                goto again;
        }
        how += ({
            NOTED(e, 5);
            if (how == 4)
                goto first;
            if (how == 5)
                goto inside;
            1;
        });
        note(&how);
    inside:
        note(&(int){9});
    }
    return 0;
first:
    return 1;
second:
    return 2;
}

int main(void)
{
    CHECK(leave(0) == 1 && trace == 321);
    CHECK(leave(1) == 2 && trace == 4321);
    CHECK(leave(2) == 0 && trace == 43921);
    CHECK(leave(3) == 2 && trace == 4324321);
    CHECK(leave(4) == 1 && trace == 43521);
    CHECK(leave(5) == 0 && trace == 435921);
    CHECK(leave(6) == 0 && trace == 4357921);
}
