// tests/sema/decl/redeclarations.c: the declarations of one name must agree.
// RUN: %clef -verify %s
int twice = 1; // expected-note {{declared here}}
int twice = 2; // expected-error {{already defined}}
int kind; // expected-note {{declared here}}
long kind; // expected-error {{declared here as 'long', but earlier as 'int'}}
int open; // expected-note {{declared here}}
static int open; // expected-error {{with and without 'static'}}
int shared; // expected-note {{declared here}}
_Thread_local int shared; // expected-error {{with and without '_Thread_local'}}
void f(int n) { int n; } // expected-error {{already declared in this scope}} expected-note {{declared here}}
extern int grows[]; int grows[3];
_Static_assert(sizeof grows == 12, "");
_Static_assert(sizeof grows == 4, "too wide"); // expected-error {{static assertion failed: too wide}}
int lone[]; // expected-warning {{so it has one element}}
struct never nothing; // expected-error {{has the incomplete type}}
static void absent(void); // expected-warning {{static and used, but never defined}}
void g(void) { absent(); }
