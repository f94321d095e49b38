// tests/sema/extensions-c99.c: what C11 added is an extension of C99.
// RUN: %clef -verify -std=c99 -pedantic %s
// RUN: %clef -fsyntax-only -std=c11 -pedantic-errors %s
// RUN: not %clef -fsyntax-only -ferror-limit=0 -std=gnu99 -pedantic-errors %s 2> %t; test $(grep -c ": error:" %t) = $(grep -c "[e]xpected-warning" %s)
_Static_assert(1, ""); // expected-warning {{'_Static_assert' needs C11}}
_Alignas(8) int aligned; // expected-warning {{'_Alignas' needs C11}}
_Atomic int atomic; // expected-warning {{'_Atomic' needs C11}}
_Thread_local int own; // expected-warning {{'_Thread_local' needs C11}}
_Noreturn void stop(void); // expected-warning {{'_Noreturn' needs C11}}
int alignment = _Alignof(int) + __alignof__(int); // expected-warning {{'_Alignof' needs C11}}
int chosen = _Generic(1, int: 1); // expected-warning {{'_Generic' needs C11}}
struct holder { union { int a; }; }; // expected-warning {{an anonymous member needs C11}}
typedef int Number;
typedef int Number; // expected-warning {{declaring the typedef name 'Number' again needs C11}}
int ordered(int (*a)[], int (*b)[2]) { return a < b; } // expected-warning {{an order between pointers to a complete and an incomplete type needs C11}}
