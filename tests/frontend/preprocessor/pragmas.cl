// tests/frontend/preprocessor/pragmas.cl: the pragmas that the preprocessor acts on, and faulty ones.
// RUN: %clef --dump-tokens -verify -Wall %s
#define VALUE 1
#pragma push_macro("VALUE")
#undef VALUE
#define VALUE 2
#pragma pop_macro("VALUE")
#if VALUE != 1
#error not restored
#endif
#pragma pop_macro("VALUE") // expected-warning {{nothing to pop}}
#define WHO "world"
#pragma message("hello " WHO) // expected-warning {{hello world}}
#define drop(x)
#define twice(x) x x
drop(_Pragma("GCC error \"never\""))
twice(_Pragma("GCC error \"stop\"")) // expected-error 2 {{stop}}
#pragma clang diagnostic push
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#pragma quiet
#pragma GCC diagnostic error "-Wunknown-pragmas"
#pragma fatal // expected-error {{unknown pragma}}
#pragma clang diagnostic pop
#pragma loud // expected-warning {{unknown pragma}}
#define EARLIER banned
#pragma GCC poison banned
EARLIER
banned // expected-error {{'banned' is poisoned}}
#define LATER banned // expected-error {{'banned' is poisoned}}
#pragma once // expected-warning {{#pragma once in the main file}}
#pragma GCC system_header // expected-warning {{ignored in the main file}}
#pragma pack(3) // expected-warning {{malformed 'pack' pragma}}
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_none : enable // expected-warning {{unknown OpenCL extension 'cl_none'}}
#pragma OPENCL EXTENSION all : enable // expected-warning {{malformed 'EXTENSION' pragma}}
#pragma STDC FENV_ACCESS MAYBE // expected-warning {{malformed}}
#pragma clang loop vectorize(enable) // expected-warning {{loop hint 'vectorize'}}
