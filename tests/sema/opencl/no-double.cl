// tests/sema/opencl/no-double.cl: without cl_khr_fp64 there is no double, and a plain constant is a float.
// RUN: %clef -verify -cl-ext=-cl_khr_fp64 %s
double d(void); // expected-error {{'double' needs cl_khr_fp64}}
double2 v(void); // expected-error {{'double2' needs cl_khr_fp64}}
_Static_assert(sizeof(1.0) == 4, ""); // expected-warning {{this constant is a float}}
