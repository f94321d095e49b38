// tests/codegen/linker-name-twice.c: asm labels cannot give two definitions one name.
// RUN: %clef -verify -emit-llvm %s -o %t.ll
int one(void) __asm__("same"), other(void) __asm__("same");
int one(void) { return 1; }
int other(void) { return 2; } // expected-error {{'same' is the linker's name for two definitions}}
