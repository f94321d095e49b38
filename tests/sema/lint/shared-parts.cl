// tests/sema/lint/shared-parts.cl: a value that fills many lanes or elements is checked once.
// RUN: timeout 20 %clef -verify %s
constant char4 lanes = 300; // expected-warning {{300 does not fit}}
constant char elements[8] = {[0 ... 7] = 301}; // expected-warning {{301 does not fit}}

#define ONCE(x) (((int16)(x)).s1 + 1)
#define FOUR_TIMES(x) ONCE(ONCE(ONCE(ONCE(x))))
int twelve(void) { return FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(0))); }
