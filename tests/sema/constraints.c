// tests/sema/constraints.c: what C forbids and Clang accepts is a warning, and an error under -pedantic-errors.
// RUN: %clef -verify -Wno-unused-value %s
// RUN: not %clef -fsyntax-only -ferror-limit=0  -pedantic-errors %s 2> %t; test $(grep -c ": error:" %t) = $(grep -c "[e]xpected-warning" %s)
// RUN: %clef -fsyntax-only -pedantic-errors -w %s
#include <stddef.h>
static implied; // expected-warning {{no type is given here, so it is 'int'}}
static static int twice; // expected-warning {{'static' is written twice}}
short short narrow; // expected-warning {{'short' is written twice}}
const; // expected-warning {{this declares nothing}}
struct { int a; }; // expected-warning {{this declares nothing}}
typedef struct unnamed { int a; }; // expected-warning {{this declares nothing}}
struct outer { int a; struct inner { int b; }; }; // expected-warning {{this declares nothing}}
struct hasty { int a }; // expected-warning {{the last member needs its ';' too}}
char word[2] = "long"; // expected-warning {{this string is too long for 'char[2]'}}
void *pointers[1] = {NULL, NULL}; // expected-warning {{'void *[1]' has no room for this value}}
int number = NULL; // expected-warning {{'void *' is stored in 'int' without a cast}}
void none(register void); // expected-warning {{'void' is no parameter, so it cannot be 'register'}}
void nameless(int) {} // expected-warning {{in a definition, a parameter needs a name}}
int old() { return 0; }
int old(int); // expected-warning {{'old' was defined with no parameters}}
static int missing(void); // expected-warning {{'missing' is static and used, but never defined}}
#define TWICE 1 /* expected-note {{macro 'TWICE' is defined here}} */
#define TWICE 2 /* expected-warning {{macro 'TWICE' is redefined}} */
#undef TWICE again /* expected-warning {{extra tokens at the end of #undef}} */
#if 9223372036854775808 /* expected-warning {{this constant is too large for any signed type, so it is unsigned}} */
#endif
int f(int *p, long *q, const int *c, int n)
{
    const int zero = 0;
    undeclared(missing()); // expected-warning {{'undeclared' is not declared, so it is taken to return 'int'}}
    p = q; // expected-warning {{'long *' is assigned to 'int *', which points to another type}}
    p = c; // expected-warning {{'const int *' is assigned to 'int *', which drops a qualifier}}
    p = zero; // expected-warning {{'int' is assigned to 'int *' without a cast}}
    p = 1 - 1;
    n = p == q; // expected-warning {{'int *' is compared with 'long *', which points to another type}}
    n = p == 1; // expected-warning {{'int *' is compared with 'int': one is a pointer and one an integer}}
    n ? p : q; // expected-warning {{the arms of this ?: are 'int *' and 'long *'}}
    n = '\q'; // expected-warning {{unknown escape sequence: a backslash and 'q'}}
before: int late; // expected-warning {{a statement must follow this label; write ';' after it}}
    { last: } // expected-warning {{a statement must follow this label; write ';' after it}}
    return p; // expected-warning {{'int *' is returned as 'int' without a cast}}
}
