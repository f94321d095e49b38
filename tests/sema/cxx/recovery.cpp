// tests/sema/cxx/recovery.cpp: after a syntax error in a class, a namespace or a body that was put aside, the rest is read.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is still open}}
namespace space {
struct S {
    operator (int;                    // expected-error {{not an operator}}
    int broken() { return 1 +; }      // expected-error {{expected an expression}}
    S() : n(1 2) {}                   // expected-error {{expected}}
    int n = ;                         // expected-error {{expected an expression}}
    void f(int = );                   // expected-error {{expected an expression}}
    int fine() { return n; }
};
int S:: ;                             // expected-error {{expected a name}}
int inside = S().fine();
}
int outside = space::inside + missing; // expected-error {{missing}}
