// tests/sema/opencl/opencl-restrictions.cl: what OpenCL C takes away from C.
// RUN: %clef -verify %s
int twice(int n);
struct bits { int low : 3; }; // expected-error {{no bit-fields}}
struct tail { int n, rest[]; }; // expected-warning {{no flexible arrays}}
struct holder { image2d_t picture; }; // expected-error {{cannot be a member}}
int sum(int n, ...); // expected-error {{no variadic functions}}
int main(void); // expected-error {{no function may be called 'main'}}
void f(int n, global half *h, sampler_t s) // expected-note {{declared here}}
{
    int variable[n]; // expected-error {{must be a constant}}
    register int fast; // expected-error {{has no 'register'}}
    half value; // expected-error {{cl_khr_fp16 : enable}}
    n = *h; // expected-error {{only by vload_half()}}
    n = !twice; // expected-error {{no pointers to functions}}
    static constant int kept = 1; // expected-error {{needs OpenCL C 2.0}}
    f(n, h, n); // expected-error {{a 32-bit integer constant}}
    int (^block)(void); // expected-error {{blocks need OpenCL C 2.0}}
    void *label = &&done; // expected-error {{only in a function of C}}
}
