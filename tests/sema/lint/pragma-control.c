// tests/sema/lint/pragma-control.c: a pragma holds where it stands, even for a warning that is found at the end of the function.
// RUN: %clef -verify -Wall %s
void f(int n)
{
    n + 1; // expected-warning {{dropped}}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused"
    int quiet;
    n + 2;
#pragma clang diagnostic pop
    int loud; // expected-warning {{never used}}
#pragma GCC diagnostic error "-Wunused-value"
    n + 3; // expected-error {{dropped}}
}
