// tests/sema/decl/misplaced-specifiers.c: _Alignas and _Thread_local are only for some declarations (C17 6.7.1, 6.7.5).
// RUN: %clef -verify %s
typedef _Alignas(8) int a; // expected-error {{a typedef name cannot have '_Alignas'}}
_Alignas(8) void b(void); // expected-error {{a function cannot have '_Alignas'}}
void c(_Alignas(8) int n); // expected-error {{a parameter cannot have '_Alignas'}}
void d(void) { register _Alignas(8) int n; } // expected-error {{a register variable cannot have '_Alignas'}}
struct e { _Alignas(8) int n : 3; }; // expected-error {{a bit-field cannot have '_Alignas'}}
struct f { _Alignas(1) int n; }; // expected-error {{needs an alignment of at least 4}}

typedef _Thread_local int g; // expected-error {{a typedef name cannot have this storage class}}
void h(_Thread_local int n); // expected-error {{a parameter cannot have this storage class}}
struct i { _Thread_local int n; }; // expected-error {{a member cannot have this storage class}}
int j = sizeof(int _Thread_local); // expected-error {{a type name cannot have this storage class}}
