// tests/sema/opencl/double-constant-before-1.2.cl: until its pragma, OpenCL C 1.1 has no double to outrank a vector of floats.
// RUN: %clef -verify -cl-std=CL1.1 %s
float4 before(float4 v) { return v * 0.5; }
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
float4 after(float4 v) { return v * 0.5; } // expected-error {{outranks the elements of 'float4'}}
