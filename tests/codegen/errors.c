// tests/codegen/errors.c: what can be found wrong only while lowering. Each mistake ends it, so each has its own run.
// RUN: for n in 1 2 3 4 5 6; do %clef -verify -emit-llvm -DCASE=$n %s -o %t.ll; done
#if CASE == 1
int one(void) __asm__("same"), other(void) __asm__("same");
int one(void) { return 1; }
int other(void) { return 2; } // expected-error {{'same' is the linker's name for two definitions}}
#elif CASE == 2
int f(void) __attribute__((alias("missing"))); // expected-error {{'f' is an alias of 'missing', which this file does not}}
#elif CASE == 3
void f(int x) { __asm__("add %1" : : "r"(x)); } // expected-error {{names no operand}}
#elif CASE == 4
void f(int x) { __asm__("" : : "z"(x)); } // expected-error {{the constraint 'z' is not supported}}
#elif CASE == 5
void f(struct { int bits : 3; } *p) { __asm__("" : "=m"(p->bits)); } // expected-error {{has no address}}
#else
void f(struct large { int a[5]; } x) { __asm__("" : : "r"(x)); } // expected-error {{does not fit in a register}}
#endif
