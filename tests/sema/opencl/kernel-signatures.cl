// tests/sema/opencl/kernel-signatures.cl: what a kernel may take and give.
// RUN: %clef -verify %s
struct sized { size_t length; };
static kernel void a(void) {} // expected-error {{cannot be static}}
kernel int b(void); // expected-error {{must return 'void'}}
kernel void c(int *p); // expected-error {{must point to 'global', 'constant' or 'local'}}
kernel void d(bool flag); // expected-error {{cannot be a kernel's argument}}
kernel void e(struct sized s); // expected-error {{its member 'length' is 'size_t'}}
kernel void f(global int *global *p); // expected-error {{needs OpenCL C 2.0}}
__attribute__((reqd_work_group_size(1, 1, 1))) void g(void); // expected-error {{only for kernels}}
