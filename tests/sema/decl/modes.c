// tests/sema/decl/modes.c: a mode gives the type that it names, or an error.
// RUN: %clef -verify --target=x86_64-linux-gnu %s
typedef int Wide __attribute__((mode(TI)));
typedef float Double __attribute__((mode(DF)));
enum __attribute__((mode(HI))) Short { SHORT };
_Static_assert(sizeof(Wide) == 16 && _Generic((Double)0, double: 1) && sizeof(enum Short) == 2, "");

typedef int NotFloat __attribute__((mode(SF)));   // expected-error {{'int'}}
typedef float NotInteger __attribute__((mode(SI))); // expected-error {{'float'}}
enum __attribute__((mode(TI))) Huge { HUGE };     // expected-error {{enumeration in the mode}}
