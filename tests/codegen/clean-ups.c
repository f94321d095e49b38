// tests/codegen/clean-ups.c: every way out of a scope runs its clean-ups, innermost first, after the result is taken.
// RUN: %S/run_everywhere.sh %clef %s
// RUN: %clef -w -g %s -o %t && %t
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

// Gotos that share clean-ups each run just their own, and reach their own label.
static int leave_by_goto(int how)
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

static void check_gotos(void)
{
    CHECK(leave_by_goto(0) == 1 && trace == 321);
    CHECK(leave_by_goto(1) == 2 && trace == 4321);
    CHECK(leave_by_goto(2) == 0 && trace == 43921);
    CHECK(leave_by_goto(3) == 2 && trace == 4324321);
    CHECK(leave_by_goto(4) == 1 && trace == 43521);
    CHECK(leave_by_goto(5) == 0 && trace == 435921);
    CHECK(leave_by_goto(6) == 0 && trace == 4357921);
}

int main(void)
{
    check_gotos();
    CHECK(leave(0) == 3 && trace == 321);
    CHECK(leave(1) == 1 && trace == 321);
    CHECK(leave(2) == 1 && trace == 32321);
    CHECK(leave(3) == 1 && trace == 321);
    CHECK(leave(4) == 1 && trace == 3923921);
    trace = 0;
    CHECK(({ NOTED(d, 4); d + 1; }) == 5 && trace == 4);
}
