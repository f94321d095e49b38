// tests/sema/cxx/lookup-errors.cpp: what is wrong with a name is said at that name.
// RUN: %clef -verify %s
// expected-note@* 0+ {{is declared here}}
namespace one { int same; struct Inner {}; }
namespace two { int same; }
using namespace one;
using namespace two;
int number;
struct S { int field; static int fixed(); void method(); ~S(); };
struct Other { int n; };
int a = same;               // expected-error {{'same' is ambiguous}}
int b = one::missing;       // expected-error {{missing}}
typedef int Int;
int c = Int::x;             // expected-error {{'Int' is not a namespace, a class or an enumeration}}
using namespace S;          // expected-error {{'S' is not a namespace}}
using S::field;             // expected-error {{must name a member of a namespace}}
struct D : S { using Other::n; }; // expected-error {{must name a member of a base class}}
extern "Pascal" int d;      // expected-error {{not "Pascal"}}
int S::fixed() { return this->field; } // expected-error {{has 'this'}}
int e = S::field;           // expected-error {{'field' is not static, so it needs an object}}
int operator?(S);           // expected-error {{'?' is not an operator that can be overloaded}}
void f(S s, int local) {
    int same = 1;
    S::method();            // expected-error {{'method' is not static}}
    S::~S();                // expected-error {{'~S' is not static}}
    s.feild = same;         // expected-error {{did you mean 'field'}}
    s.Other::n;             // expected-error {{'Other' is not a base of 'S'}}
    s.~Other();             // expected-error {{'~Other' is not the destructor of 'S'}}
    struct L { int get() { return local; } }; // expected-error {{'local' is a local variable}}
    undeclared(s);          // expected-error {{undeclared}}
    Unknown u;              // expected-error {{'Unknown' is not a known type}}
    int n = one;            // expected-error {{'one' is not a value}}
}
