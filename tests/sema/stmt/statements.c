// tests/sema/stmt/statements.c: jumps, cases and returns need their surroundings.
// RUN: %clef -verify %s
int outside = ({ 1; }); // expected-error {{only be in a function}}
int f(int n, float x)
{
    break; // expected-error {{not in a loop or a switch}}
    switch (x) {} // expected-error {{a switch needs an integer}}
    switch (n) {
    case 1 ... 5: // expected-note {{the earlier one}}
    case 3: // expected-error {{already has a case for 3}}
    case 9 ... 7: // expected-warning {{no value is in this range}}
    default: // expected-note {{the earlier one}}
    default:; // expected-error {{already has a default}}
    }
    goto nowhere; // expected-error {{has no label 'nowhere'}}
    goto inside; // expected-error {{enters the scope of 'a'}}
    int a[n]; // expected-note {{declared here}}
inside:
    const if (n) return; // expected-error {{a type and a name must follow}} expected-error {{needs a value}}
#pragma unroll
    n++; // expected-error@-1 {{just before a loop}}
#pragma unroll -1
    while (n) n--; // expected-error@-1 {{must be a positive}}
    __asm__("" : "r"(n)); // expected-error {{on the wrong side}}
    __asm__("" : "=r"(n + 1)); // expected-error {{must be an object}}
}
void g(void) { return 1; } // expected-error {{cannot have a value}}
void past_arrays(int n)
{
    int a[n], b[n], c[n];
third:
    {
        int d[n], e[n]; // expected-note 2 {{declared here}}
    fifth:;
        int f[n], g[n], h[n], i[n];
        goto third;
        goto fifth;
    }
    int j[n], k[n];
    goto fifth; // expected-error {{variably modified}}
    int l[n], m[n];
    goto fifth; // expected-error {{variably modified}}
}
void first_clauses(void)
{
    for (static int i = 0;;) {} // expected-error {{only automatic variables, and 'i' is not one}}
    for (extern int j;;) {} // expected-error {{only automatic variables}}
    for (typedef int k;;) {} // expected-error {{only automatic variables}}
    for (int function(void), l;;) {} // expected-error {{only automatic variables}}
    for (register struct { enum { ONE } m; } n = {({ static int o; o; })};;) {}
    for (int p = unknown();;) {} // expected-warning {{'unknown'}}
}
