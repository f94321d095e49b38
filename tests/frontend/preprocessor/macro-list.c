// tests/frontend/preprocessor/macro-list.c: -dM lists the macros that are defined at the end, predefined ones too.
// RUN: %clef -E -dM %s | FileCheck --implicit-check-not=GONE --implicit-check-not=__LINE__ %s
#define A(x, rest...) #x x ## 1 __VA_OPT__(, rest)
#define B(...) (__VA_ARGS__)
#define GONE
#undef GONE
// CHECK: #define A(x,rest...) #x x ## 1 __VA_OPT__(, rest)
// CHECK: #define B(...) (__VA_ARGS__)
// CHECK: #define __STDC_VERSION__ 201710L
