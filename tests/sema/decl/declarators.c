// tests/sema/decl/declarators.c: types that a declarator cannot derive.
// RUN: %clef -verify --target=armv7-none-eabi %s
void a[2]; // expected-error {{must be a complete object}}
int b[1.5]; // expected-error {{must be an integer, not 'double'}}
int c[-1]; // expected-error {{cannot be negative}}
int d[1 << 30]; // expected-error {{larger than the target's limit}}
int e(void)[2]; // expected-error {{cannot return 'int[2]'}}
void f(int n, void); // expected-error {{'void' can only be a whole parameter list}}
void g(int n) { static int v[n]; } // expected-error {{its length must be constant}}
int h(n) int m; { return 0; } // expected-error {{'m' is not a parameter}} expected-warning {{so it is 'int'}}
int i { } // expected-error {{is not declared as a function}}
