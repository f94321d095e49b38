// tests/sema/rare-syntax.c: the limits of implicit int, of _Alignas in a type name, and of the fallthrough attribute.
// RUN: %clef -verify %s
void takes(const n); // expected-warning {{no type is given here, so it is 'int'}}
struct holds { __attribute__((packed)) n; }; // expected-error {{these specifiers need a type}}
int cast = (_Alignas(8) int)1; // expected-error {{a type name}}
int *narrow = &(_Alignas(1) int){1}; // expected-error {{align}}
void falls(int n)
{
    switch (n) {
    case 0: n++; __attribute__((fallthrough));
    case 1: if (n) { __attribute__((fallthrough)); }
    default: break;
    }
    __attribute__((fallthrough)); // expected-error {{this 'fallthrough' is not in a switch}}
}
