// tests/sema/cxx/grouped-parameters.cpp: a new name in parentheses is a parameter's, except where only a type can stand.
// RUN: %clef %s -o %t && %t
// RUN: %clef -verify -DFAULTY %s
typedef int Number;
int one = 1;

int plain(int (x)) { return x; }
int pointer(int (*(x)));
int pointer(int (*(x))) { return *x; }
int several(Number (a), int ((b)), int &(c), int (d[1]), int (e(int))) { return a + b + c + d[0] + e(5); }
int computed(decltype(one) (x), int __attribute__((unused)) (y)) { return x + y; }
int unnamed(int (Number)) { return 7; }
struct S {
    int value;
    S(int (x)) : value(x) {}
    int call(int (*f)(int (x)), int (y)) { return f(value + y); }
};

#ifdef FAULTY
void a(void (*callback)(First));     // expected-error {{'First' is not a known type}}
void b(void (*)(Second));            // expected-error {{'Second' is not a known type}}
void c(void callback(Third));        // expected-error {{'Third' is not a known type}}
void d(int (Fourth, int));           // expected-error {{'Fourth' is not a known type}}
struct T { void e(Fifth); };         // expected-error {{'Fifth' is not a known type}}
void f(Sixth);                       // expected-error {{'Sixth' is not a known type}}
int g(int (*callback)(Seventh));     // expected-error {{'Seventh' is not a known type}}
int h(eighth);                       // expected-error {{'eighth' is not declared}}
#endif

struct Adder { Adder(int) {} int operator()(int n) { return n + 1; } };
int two(Adder(*&one)(one)); // an initialiser, since `one` is known

int main()
{
    return !(two == 2 && plain(2) == 2 && pointer(&one) == 1 && several(2, 3, one, &one, plain) == 12 && computed(3, 4) == 7 &&
             unnamed(plain) == 7 && S(4).call(plain, 5) == 9);
}
