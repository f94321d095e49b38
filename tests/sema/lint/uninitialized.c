// tests/sema/lint/uninitialized.c: a read before any write is reported, and so is a branch that surely leads to one.
// RUN: %clef -verify -Wuninitialized %s
int g(int), fill(int *);
_Noreturn void stop(void);
int sure(int c)
{
    int early, sum; // expected-note 2 {{declared here}}
    g(early); // expected-warning {{before it is given a value}}
    early = 1;
    while (c--)
        sum += c; // expected-warning {{never given a value}}
    return sum + early;
}

int sometimes(int c)
{
    int x, y, z;
    if (c) // expected-warning {{'x' is read without a value whenever this condition is false}}
        x = 1;
    switch (c) {
    case 1: break; // expected-warning {{'y' is read without a value whenever this case is taken}}
    default: y = 2;
    }
    if (c > 1 || // expected-warning {{whenever this condition is true}}
        (z = g(c)))
        g(0);
    return x + y + z; // expected-note 3 {{is read here}}
}

int doubtful(int c)
{
    int guarded, looped, filled, checked, idiom = idiom;
    if (c)
        guarded = 1;
    if (c)
        g(guarded);
    while (g(c))
        looped = 1;
    fill(&filled);
    if (c)
        checked = 1;
    else
        stop();
    return looped + filled + checked + idiom;
}
