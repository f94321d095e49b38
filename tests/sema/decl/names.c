// tests/sema/decl/names.c: a name must be declared, and a builtin must be called.
// RUN: %clef -verify %s
int counter;
__attribute__((deprecated)) int old(void);
const char *outside = __func__; // expected-warning {{outside a function}}
int f(void)
{
    countre++; // expected-error {{'countre' is not declared; did you mean 'counter'?}}
    countre = 2;
    void *p = __builtin_expect; // expected-error {{can only be called}}
    return old() + // expected-warning {{'old' is deprecated}}
           guess(1); // expected-warning {{'guess' is not declared, so it is taken to return 'int'}}
}
