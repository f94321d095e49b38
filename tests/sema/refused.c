// tests/sema/refused.c: what C forbids and Clang refuses is an error with no flag.
// RUN: %clef -verify -Wno-unused-value %s
int measured = sizeof(int) 42; // expected-error {{expected ';' before '42'}}
void takes(inline int a); // expected-error {{'inline' cannot stand in a parameter}}
struct holds { _Noreturn int a; }; // expected-error {{'_Noreturn' cannot stand in a member}}
inline struct alone { int a; }; // expected-error {{'inline' cannot stand where no function is declared}}
int cast = (inline int)1; // expected-error {{'inline' cannot stand in a type name}}
int aligned = sizeof(_Alignas(8) int); // expected-error {{a type name cannot have '_Alignas'}}
int *static after_star; // expected-error {{'static' cannot stand after a '*'}}
int *_Alignas(8) aligned_star; // expected-error {{a declarator cannot have '_Alignas'}}
void brackets(int a[extern 2]); // expected-error {{'extern' cannot stand in an array's brackets}}
void no_length(int a[static]); // expected-error {{'static' in brackets needs a length after it}}
void grouped(int (static *)); // expected-error {{'static' cannot stand here without a type}}
int (*listed)(a, b); // expected-error {{'a' is not a type}}
void inner_list(int f(a)); // expected-error {{'a' is not a type}}
int late __attribute__((unused)) __asm__("early"); // expected-error {{expected ';' before '__asm__'}}
int defined(void) __asm__("other") { return 0; } // expected-error {{a function's definition cannot have an assembler name}}
struct named { int a __asm__("b"); }; // expected-error {{a member cannot have an assembler name}}
int no_comma __attribute__((unused used)); // expected-error {{expected ')' before 'used'}} expected-note {{still open}}
int __extension__ between; // expected-error {{expected a name before '__extension__'}}
int _Imaginary; // expected-error {{expected a name before '_Imaginary'}}
float half = 1.0h; // expected-error {{invalid suffix 'h' on floating constant}}
int main(int count, int values); // expected-error {{'main' takes an 'int' and then up to two 'char **'}}
inline int main(); // expected-error {{'inline' cannot stand before 'main'}}
_Atomic struct pair { int a, b; } pair;
void f(int n)
{
    const int eight = 8;
    _Alignas(eight) int x; // expected-error {{an alignment must be an integer constant}}
    char name[] = __func__; // expected-error {{an array is initialised by a list in braces}}
    n = pair.a; // expected-error {{'_Atomic struct pair' is atomic, so its members can be reached only in a copy of it}}
    __label__ done; // expected-error {{'__label__' must come first in its block}}
    n = sizeof(int) + sizeof -(char)n + sizeof(int){1} + sizeof sizeof n;
}
#if 1, 2 /* expected-error {{expected an operator, not ','}} */
#endif
