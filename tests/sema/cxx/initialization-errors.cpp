// tests/sema/cxx/initialization-errors.cpp: first values that C++ does not allow.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
struct Explicit { explicit Explicit(int); };
struct Pair { int a, b; };
struct Unique { Unique() = default; Unique(const Unique &) = delete; };
struct Owner { Unique unique; };
struct Bound { int &target; };
struct Members : Pair {
    int n; int &r;
    Members(int &x) : n(1), n(2), r(x) {} // expected-error {{'n' already has an initialiser}}
    Members(long) : r(n), a(1) {}         // expected-error {{'a' cannot be initialised here}}
    Members() {}                          // expected-error {{'int &' needs an initialiser}}
    Members(char) : Members(), n(1) {}    // expected-error {{the constructor delegates}}
    void f() : n(1) {}                    // expected-error {{this is not a constructor}}
};
struct Outer {
    struct Inner { int n = 1; };
    static int get(int n = 1);            // expected-error {{this default argument is needed before}}
    static inline int value = get();
    static constexpr Inner early{};       // expected-error {{needed before its class is complete}}
};
void f(const int fixed, double real, Owner &owner) {
    int &unbound;                // expected-error {{needs an initialiser}}
    const int constant;          // expected-error {{needs an initialiser}}
    int &value = 1;              // expected-error {{'int &' cannot be bound to a temporary}}
    int &loses = fixed;          // expected-error {{cannot be bound to an object of type 'const int'}}
    Explicit copied = 1;         // expected-error {{Explicit}}
    Explicit listed = {1};       // expected-error {{is explicit}}
    Explicit none;               // expected-error {{no 'Explicit' can be called with ()}}
    Pair three{1, 2, 3};         // expected-error {{no room}}
    Pair turned{.b = 1, .a = 2}; // expected-error {{still to come}}
    Pair narrow{real};           // expected-error {{'double' cannot be narrowed to 'int'}}
    char small{300}, fine{3};    // expected-error {{narrowed}}
    auto list = {1, 2};          // expected-error {{has no type of its own}}
    Unique first, second(first); // expected-error {{is deleted}}
    Owner copy = owner;          // expected-error {{a base or a member cannot do its part}}
    Bound bound;                 // expected-error {{is deleted}}
    goto past;                   // expected-error {{jump enters the scope of 'skipped'}}
    int skipped = 1;
past:
    switch (fixed) {
    case 0: Explicit e(1);
    case 1:;                     // expected-error {{jump enters the scope of 'e'}}
    }
}
struct Padding { int : 1; };
Padding paddings[] = {1};        // expected-error {{'int' cannot be stored in 'Padding'}}
Pair pairs[] = {.c = 1};         // expected-error {{'c' is not among the members}}
struct Many { Pair pairs[100000000]; };
void take(Many), take(int);
void pass() { take({.pairs = 1, .c = 2}); } // expected-error {{'take'}}
