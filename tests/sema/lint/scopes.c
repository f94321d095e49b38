// tests/sema/lint/scopes.c: names that hide others, and typedef names that are never used.
// RUN: %clef -verify -Wshadow -Wunused-local-typedef %s
int count; // expected-note {{declared here}}
int twice(int count);
typedef int Spare;
int f(int count) // expected-warning {{hides a declaration of the file}} expected-note {{declared here}}
{
    int twice = 2; // expected-note {{declared here}}
    typedef int Idle; // expected-warning {{'Idle' is never used}}
    typedef int Excused __attribute__((unused));
    typedef int Used;
    for (Used count = 0;;) { // expected-warning {{hides a parameter}}
        int twice = count; // expected-warning {{hides an outer declaration}}
        return twice;
    }
}
