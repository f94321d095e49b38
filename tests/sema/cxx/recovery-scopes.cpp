// tests/sema/cxx/recovery-scopes.cpp: a declaration that a syntax error drops leaves no class or enumeration open.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is still open}}
struct Holder {
    Holder();
    static int shared[2];
    static const int inner = 1;
};
int first, Holder::shared[+]; // expected-error {{expected an expression}}
int not_in_holder = inner;    // expected-error {{inner}}
Holder::Holder() = default 1; // expected-error {{expected ';'}}
int in_bases()
{
    int n, f(struct : 1); // expected-error {{expected}}
    return n;
}
int in_enumeration()
{
    int n, g(enum { one, 2 }); // expected-error {{expected}}
    return n;
}
int after = in_bases() + in_enumeration();
