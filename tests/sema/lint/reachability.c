// tests/sema/lint/reachability.c: cases that run on into the next, and code that never runs.
// RUN: %clef -verify -Wimplicit-fallthrough -Wunreachable-code-aggressive %s
// RUN: %clef -fsyntax-only -Wunreachable-code %s 2> said
// RUN: grep -oP '\[-W\K[^]]+' said | sort -u | xargs
// OUT: unreachable-code unreachable-code-loop-increment
#define TRACES 0
#define REQUIRE(c) if (!(c)) stop()
int g(int);
_Noreturn void stop(void);
void cases(int c)
{
    switch (c) {
    case 0:
    case 1: g(1);
    case 2: // expected-warning {{runs on into this one}}
        if (g(2)) {
            __attribute__((fallthrough));
        } else {
            break;
        }
    case 3: stop();
    case 4:
        if (g(4))
            break;
    default: // expected-warning {{runs on into this one}}
        return;
        break; // expected-warning {{this 'break' never runs}}
    }
}

int dead(int c)
{
    if (0)
        g(1); // expected-warning {{this code never runs}}
    if (TRACES || (0) || sizeof(int) == 1)
        g(2);
    if (sizeof(int) == 1)
        g(2);
    for (; c; c++) // expected-warning {{runs at most once}}
        break;
    if (c) {
        stop();
        return 1; // expected-warning {{this 'return' never runs}}
    }
    if (g(0)) {
        REQUIRE(0);
        g(3);
    }
    return 0;
    g(4); // expected-warning {{this code never runs}}
    g(5);
}
