// tests/codegen/alias-of-undefined.c: an alias needs its target's definition.
// RUN: %clef -verify -emit-llvm %s -o %t.ll
int f(void) __attribute__((alias("missing"))); // expected-error {{'f' is an alias of 'missing', which this file does not}}
int g(void) __attribute__((alias("h")));
int h(void) __attribute__((alias("g"))); // expected-error {{'h' is an alias of 'g'}}
