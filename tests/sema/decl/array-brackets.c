// tests/sema/decl/array-brackets.c: what only a parameter's brackets may hold (C17 6.7.6.2).
// RUN: %clef -verify %s
int a[static 3]; // expected-error {{only in a parameter's first brackets}}
void b(int (*p)[const 3]); // expected-error {{only in a parameter's first brackets}}
void c(int p[2][static 3]); // expected-error {{only in a parameter's first brackets}}
void d(int p[2][*]) {} // expected-error {{must give this array's length}}

void declared(int *p[const static 2], int q[*][*]);
void defined(void callback(int q[*])) {}
void old_style(p) int p[const 3]; {}
