// tests/sema/constant/address-tests.c: a test of addresses is no constant if only the linker knows its result.
// RUN: %clef -verify %s
int pair[2], other;
extern int absent __attribute__((weak)), also_absent, twin __attribute__((alias("other")));
#pragma weak also_absent
_Bool a = &absent;          // expected-error {{constant}}
_Bool b = &also_absent;     // expected-error {{constant}}
int c = pair + 2 == &other; // expected-error {{constant}}
int d = &twin == &other;    // expected-error {{constant}}
int e = pair < &other;      // expected-error {{constant}}
