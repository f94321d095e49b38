// tests/frontend/preprocessor/variadic-in-opencl.cl: variadic macros work in every version, but are portable only from 3.0.
// RUN: %clef -E -verify -cl-std=CL2.0 %s
// RUN: %clef -E -Werror -cl-std=CL3.0 %s
#define first(head, ...) head // expected-warning {{not part of OpenCL C before 3.0}}
