// tests/sema/cxx/call-type.cpp: a returned reference gives an lvalue; qualifiers are dropped unless the type is a class.
// RUN: %clef -verify %s
// expected-no-diagnostics
struct S { char which(); long long which() const; };
int &object();
const int &fixed_object();
const int value();
const S fixed_class();
char (&kind(int &))[1];
char (&kind(const int &))[2];
static_assert(sizeof kind(object()) == 1 && sizeof kind(fixed_object()) == 2 && sizeof kind(value()) == 2, "");
static_assert(sizeof fixed_class().which() == sizeof(long long), "a class keeps its const");
void f() {
    object() = 1;
    decltype(value()) changeable = 0;
    decltype(object()) reference = changeable;
    reference++;
}
