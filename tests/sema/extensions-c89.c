/* tests/sema/extensions-c89.c: what C99 added is an extension of C89. */
/* RUN: %clef -verify -std=gnu89 -pedantic %s */
/* RUN: %clef -fsyntax-only -std=c99 -pedantic-errors %s */
/* RUN: not %clef -fsyntax-only -ferror-limit=0 -std=gnu89 -pedantic-errors %s 2> %t; test $(grep -c ": error:" %t) = $(grep -c "[e]xpected-warning" %s) */
int commented; // like this /* expected-warning {{a comment that starts with '//' needs C99}} */
_Bool truth; /* expected-warning {{'_Bool' needs C99}} */
long long wide; /* expected-warning {{'long long' needs C99}} */
int suffix = 1LL; /* expected-warning {{'long long' needs C99}} */
double hexadecimal = 0x1p0; /* expected-warning {{a hexadecimal floating constant needs C99}} */
const char *universal = "\u00e9"; /* expected-warning {{a universal character name needs C99}} */
const const int twice; /* expected-warning {{a repeated qualifier needs C99}} */
enum { LAST, }; /* expected-warning {{a ',' after the last enumerator needs C99}} */
struct open { int a, rest[]; }; /* expected-warning {{a flexible array needs C99}} */
int designated[2] = {[1] = 1}; /* expected-warning {{a designator needs C99}} */
void brackets(int a[const]); /* expected-warning {{'static' or a qualifier in brackets needs C99}} */
#define VARIADIC(...) /* expected-warning {{a variadic macro needs C99}} */
#define SECOND(a, b) b
int second = SECOND(, 1); /* expected-warning {{an empty argument of a macro needs C99}} */
#define TEN(s) s s s s s s s s s s
const char *text = TEN(TEN("123456")); /* expected-warning {{C promises strings of only 509 characters}} */
struct row { int cells[2]; } row(void);
void f(int n)
{
    int variable[n]; /* expected-warning {{an array of variable length needs C99}} */
    int computed[1] = {n}; /* expected-warning {{a value in braces that is not constant needs C99}} */
    n = (int){1}; /* expected-warning {{a compound literal needs C99}} */
    int late; /* expected-warning {{a declaration after a statement needs C99}} */
    n = row().cells[0]; /* expected-warning {{a subscript on an array that is no lvalue needs C99}} */
    for (int i = 0; i < n; i++) { /* expected-warning {{a declaration in a 'for' needs C99}} */
    }
}
