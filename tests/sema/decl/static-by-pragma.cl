// tests/sema/decl/static-by-pragma.cl: Clang's extension allows a static variable in a function before OpenCL C 2.0.
// RUN: %clef -verify -cl-std=CL1.2 %s
int before(void) { static constant int n = 1; return n; } // expected-error {{needs OpenCL C 2.0}}
#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : enable
int after(void) { static constant int n = 1; return n; }
