// tests/sema/lint/unused.c: names that are never used, never read or never set.
// RUN: %clef -verify -Wall -Wextra %s
static int spare; // expected-warning {{'spare' is never used}}
static void idle(void) {} // expected-warning {{static and never used}}
__attribute__((unused)) static int excused;
int f(int n, unsigned u, int extra) // expected-warning {{the parameter 'extra'}}
{
    int unused; // expected-warning {{'unused' is never used}}
    int written; // expected-warning {{set but never read}}
    int sum; // expected-note {{declared here}}
    int filled, *p = &filled;
    written = *p;
done: // expected-warning {{nothing jumps to the label 'done'}}
    sum += n < u; // expected-warning {{never given a value}} expected-warning {{compared as unsigned}}
    return sum + filled + ((n & 7) < u);
}
