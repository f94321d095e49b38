// tests/sema/decl/initializers.c: initialisers that do not fit their object.
// RUN: %clef -verify %s
struct point { int x, y; };
struct tail { int n, rest[]; };
int source;
typedef int a = 1; // expected-error {{it is a typedef name}}
int b[] = {1, source}; // expected-error {{must be constant}}
int c[2] = 1; // expected-error {{by a list in braces}}
int d[2] = "a"; // expected-error {{this string cannot initialise}}
char e[2] = "abc"; // expected-warning {{too long}}
struct point f = {1, 2, 3}; // expected-warning {{has no room}}
struct point g = {[0] = 1}; // expected-error {{has no elements to designate}}
int h[2] = {[2] = 1}; // expected-error {{has no element 2}}
int i[9] = {[5 ... 3] = 1}; // expected-error {{a range must have}}
void j(void) { struct tail t = {1, {2}}; } // expected-error {{only in a static object}}
