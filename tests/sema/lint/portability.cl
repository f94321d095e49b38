// tests/sema/lint/portability.cl: what Clang accepts and OpenCL C forbids.
// RUN: %clef -verify -cl-std=CL2.0 %s
typedef float4 quad; // expected-warning {{'quad' is reserved}}
long long wide(void); // expected-warning {{'long long' is reserved}}
void picture(const image2d_t image); // expected-warning {{cannot be const}}
kernel void child(clk_event_t event); // expected-warning {{the host cannot enqueue}}
int odd(int n);
int even(int n) { return n == 0 || odd(n - 1); }
int odd(int n) { return n != 0 && even(n - 1); } // expected-warning {{'even' leads to 'odd', which calls it again}}
int down(int n) { return n ? down(n - 1) : 0; } // expected-warning {{'down' calls itself}}
float f(float4 v, float x)
{
    const sampler_t s = CLK_ADDRESS_NONE; // expected-warning {{at program scope or in a kernel}}
    x++; // expected-warning {{write '+= 1'}}
    return v[1] + x; // expected-warning {{no subscripts on vectors}}
}
