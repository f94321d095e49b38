// tests/sema/expr/generic-selection.c: _Generic needs exactly one fitting choice.
// RUN: %clef -verify %s
struct later;
int a = _Generic(1, struct later: 1, default: 2); // expected-error {{needs a complete type}}
int b = _Generic(1, default: 1, default: 2); // expected-error {{already has a default}}
int c = _Generic(1, int: 1, signed: 2); // expected-error {{already lists}}
int d = _Generic(1.0, int: 1); // expected-error {{no choice for 'double'}}
int e = __builtin_choose_expr(a, 1, 2); // expected-error {{must be an integer constant}}
enum color { RED };
typedef int number;
int f = _Generic(1, int *: 1, number *: 2, default: 3); // expected-error {{already lists}}
int g = _Generic(1, enum color: 1, unsigned: 2, default: 3); // expected-error {{already lists}}
int h = _Generic(1, int (*)[2]: 1, int (*)[]: 2, default: 3); // expected-error {{already lists}}
int i = _Generic(1, int (*)(): 1, int (*)(int): 2, default: 3); // expected-error {{already lists}}
_Static_assert(_Generic(1, const int: 1, int (*)[1]: 2, int (*)[2]: 3, int: 4) == 4, "");
