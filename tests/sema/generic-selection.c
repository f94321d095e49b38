// tests/sema/generic-selection.c: _Generic needs exactly one fitting choice.
// RUN: %clef -verify %s
struct later;
int a = _Generic(1, struct later: 1, default: 2); // expected-error {{needs a complete type}}
int b = _Generic(1, default: 1, default: 2); // expected-error {{already has a default}}
int c = _Generic(1, int: 1, signed: 2); // expected-error {{already lists}}
int d = _Generic(1.0, int: 1); // expected-error {{no choice for 'double'}}
int e = __builtin_choose_expr(a, 1, 2); // expected-error {{must be an integer constant}}
