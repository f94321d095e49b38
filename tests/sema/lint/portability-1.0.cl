// tests/sema/lint/portability-1.0.cl: what came only with later versions.
// RUN: %clef -verify -cl-std=CL1.0 %s
float3 three(void); // expected-warning {{needs OpenCL C 1.1}}
double wide(void); // expected-warning {{cl_khr_fp64 : enable}}
char initial(void) { return __func__[0]; } // expected-warning {{needs OpenCL C 1.2}}
