// tests/codegen/alias-of-inline.c: an inline definition is not one that an alias can name.
// RUN: for level in -O0 -O2; do not %clef $level -S -emit-llvm %s -o %t 2>&1 | FileCheck %s || exit 1; done
inline int target(void) { return 1; }

// CHECK: 'other' is an alias of 'target', which this file does not define
int other(void) __attribute__((alias("target")));
