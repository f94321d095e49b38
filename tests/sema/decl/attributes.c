// tests/sema/decl/attributes.c: attributes are checked as they are read.
// RUN: %clef -verify %s
int a __attribute__((alined(8))); // expected-warning {{did you mean 'aligned'?}}
int b __attribute__((visibility("shy"))); // expected-error {{'visibility' needs}}
int c __attribute__((section())); // expected-error {{takes 1 argument, not 0}}
void d(void) __attribute__((ms_abi)); // expected-error {{clef does not support the attribute 'ms_abi'}}
typedef void e __attribute__((vector_size(16))); // expected-error {{cannot be applied to 'void'}}
typedef int f __attribute__((vector_size(12))); // expected-error {{times a power of two}}
typedef unsigned byte __attribute__((__mode__(__QI__)));
typedef int roomy __attribute__((aligned(32)));
_Static_assert(sizeof(byte) == 1 && _Alignof(roomy) == 32 && __has_attribute(packed) && !__has_attribute(ms_abi), "");
