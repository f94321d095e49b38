// tests/codegen/assembly/inline-assembly-faulty.c: operands that cannot be what their constraints ask.
// RUN: %clef -verify -emit-llvm %s -o %t.ll
struct large { int a[5], bits : 3; };

void f(int x, struct large large)
{
    __asm__("add %1" : : "r"(x));     // expected-error {{names no operand}}
    __asm__("" : : "z"(x));           // expected-error {{the constraint 'z' is not supported}}
    __asm__("" : "=m"(large.bits));   // expected-error {{has no address}}
    __asm__("" : : "r"(large));       // expected-error {{does not fit in a register}}
}
