// tests/sema/cxx/overriding.cpp: the rules of derived classes and virtual functions.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
struct Sealed final {};
struct Later;
struct Unrelated {};
struct A : Sealed {};                  // expected-error {{it is final}}
struct B : Later {};                   // expected-error {{it is incomplete}}
struct Base {
    virtual Base *self();
    virtual const Base &view();
    virtual int count() const;
    virtual void last() final;
    virtual void pure() = 0;
    void plain() = 0;                  // expected-error {{only a virtual function can be pure}}
    void other() final;                // expected-error {{only a virtual function can be final}}
};
struct Derived : Base {
    Unrelated *self();                 // expected-error {{not covariant}}
    Derived &view() override;
    int count() override;              // expected-error {{marked 'override'}}
    void last();                       // expected-error {{overrides a function that is final}}
};
struct Const : Base { const Const *self(); }; // expected-error {{not covariant}}
struct Wrong final : Base { int self(); }; // expected-error {{not covariant}}
Base *direct(Wrong &wrong) { return static_cast<Base &>(wrong).self(); }
Derived abstract;                      // expected-error {{abstract class 'Derived': 'pure' is pure}}
Base *made = new Base;                 // expected-error {{abstract class}}
struct Holder { Base member; };        // expected-error {{abstract class}}
