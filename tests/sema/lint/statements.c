// tests/sema/lint/statements.c: statements that do nothing, or not what they seem to.
// RUN: %clef -verify %s
enum colour { RED, GREEN };
#define NOTHING(x)
__attribute__((warn_unused_result)) int must_use(void);
int *f(int n, enum colour c)
{
    int a[2];
    n + 1; // expected-warning {{computed and then dropped}}
    n == 1; // expected-warning {{did you mean '='?}}
    must_use(); // expected-warning {{asks for it to be used}}
    (void)n;
    if (n = 2) n++; // expected-warning {{this condition assigns}}
    if ((n = 2)) n++;
    if (n > 0); // expected-warning {{the whole body of the 'if'}}
    if (n) NOTHING(n);
    switch (c) { case RED: break; } // expected-warning {{no case for 'GREEN'}}
    return &a[1]; // expected-warning {{an address in 'a'}}
}
