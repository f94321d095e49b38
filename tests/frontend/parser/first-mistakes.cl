// tests/frontend/parser/first-mistakes.cl: mistakes that beginners make get one message each, which says what to write.
// RUN: %clef -verify %s
kernel untyped(global int *a) {} // expected-error {{write 'kernel void'}}
__global__ void from_cuda(global float *a) {} // expected-error {{'__global__' is not a known type}}
kernel void scale(global float4 *a) { *a = *a * 0.5; } // expected-error {{end it with 'f'}}
kernel void fill(global float4 *a) { *a = (1.0f, 2.0f, 3.0f, 4.0f); } // expected-warning {{a vector literal starts with its type}}
kernel void size(global float *a) { *a = abs(*a); } // expected-error {{ambiguous}} expected-note {{the builtin is}} expected-note {{call 'fabs'}}
kernel void unclosed(global int *a) { // expected-note {{still open is here}}
    if (*a) {
        *a = 1;
}
kernel void next(global int *a) { *a = 1; } // expected-error {{is a '}' missing before it?}}
