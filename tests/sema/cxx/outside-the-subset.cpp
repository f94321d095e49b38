// tests/sema/cxx/outside-the-subset.cpp: each part of C++ that the subset lacks gets one error, and its uses get none.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
template <typename T> T larger(T a, T b) { return a > b ? a : b; } // expected-error {{templates are not supported}}
template <class T, int n = 2> struct Array { T items[n]; };        // expected-error {{templates}}
struct A { int n; int get(); };
struct B { int m; };
struct Both : A, B { int sum() { return n + m; } };  // expected-error {{multiple inheritance}}
struct Shared : public virtual A {};                 // expected-error {{virtual inheritance}}
struct Moved {
    Moved();
    Moved(const Moved &);
    Moved(Moved &&other) { other.touch(); }          // expected-error {{rvalue references}}
    void touch();
    template <class T> void each(T) {}               // expected-error {{templates}}
};
int A::*member;                                      // expected-error {{pointers to members}}
void generic(auto n);                                // expected-error {{'auto' parameters}}
thread_local Moved each_thread;                      // expected-error {{thread-local objects}}
struct Variadic { virtual A *get(...); };
struct Dynamic : A { virtual void f(); };
struct Adjusted : Variadic { Dynamic *get(...); };   // expected-error {{variadic functions whose covariant}}

int use(A *a, Both both, int n) {
    Array<Array<int>> nested;
    Moved moved = Moved();
    moved.each(1);
    int &&temporary = 1;                             // expected-error {{rvalue references}}
    auto twice = [=](int x) -> int { return 2 * x; }; // expected-error {{lambdas}}
    try {                                            // expected-error {{exceptions}}
        twice(both.m);
    } catch (int) {
    } catch (...) {
    }
    if (!a)
        throw 1;                                     // expected-error {{exceptions}}
    typeid(*a).name();                               // expected-error {{RTTI}}
    dynamic_cast<Both *>(a)->sum();                  // expected-error {{RTTI}}
    &A::get;                                         // expected-error {{pointers to members}}
    &A::n;                                           // expected-error {{pointers to members}}
    (a->*member)++;                                  // expected-error {{pointers to members}}
    Moved many[n];                                   // expected-error {{arrays of variable length}}
    n = ({ 1; });                                    // expected-error {{statement expressions}}
    union { int i; };                                // expected-error {{anonymous unions}}
    return larger<int>(1, 2) + larger(temporary, nested.items[0]);
}
void over_list() { for (int n : {1, 2}) n++; } // expected-error {{loops over lists in braces}}
