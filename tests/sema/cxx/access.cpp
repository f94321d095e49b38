// tests/sema/cxx/access.cpp: private and protected members and bases are only for those who have the right.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
class Base {
    int secret;
    typedef int Hidden;
    Hidden own(Hidden);
    friend Hidden typed(Hidden);
    friend int befriended(Base &);
    friend struct Friend;
  protected:
    int shared;
    static int counted;
    Base() {}
  public:
    int open;
};
int befriended(Base &b) { return b.secret; }
struct Friend { int get(Base &b) { return b.secret + Base::Hidden(); } };
struct Derived : Base {
    int own(Derived &d) { return shared + d.shared + Base::counted; }
    int other(Base &b) { return b.shared; } // expected-error {{'shared' is a protected member of 'Base'}}
    int above() { return secret; }          // expected-error {{'secret' is a private member of 'Base'}}
};
class Closed : Base { public: using Base::shared; Base *up() { return this; } };
class Undying { ~Undying(); };
void f(Derived d, Closed c) {
    d.open = c.shared;
    d.shared = 1;       // expected-error {{protected member}}
    c.open = 1;         // expected-error {{'Base' is a private base of 'Closed'}}
    Base *b = &c;       // expected-error {{private base}}
    b = (Base *)&c;
    Base::Hidden h;     // expected-error {{'Hidden' is a private member}}
    Base made;          // expected-error {{'Base' is a protected member}}
    Undying u;          // expected-error {{'~Undying' is a private member}}
}
Base::Hidden Base::own(Hidden h) { return h; }
Base::Hidden typed(Base::Hidden h) { return h; }
Base::Hidden outside;   // expected-error {{'Hidden' is a private member}}
