// tests/sema/opencl/blocks-and-pipes.cl: blocks and pipes are not ordinary values.
// RUN: %clef -verify -cl-std=CL2.0 %s
void a(read_write pipe int p); // expected-error {{never both}}
void f(int n) // expected-note {{declared here}}
{
    int ^wrong; // expected-error {{a block has a function type}}
    __block int shared; // expected-error {{no '__block' variables}}
    int (^one)(void) = ^{ return 1; };
    n = (n ? one : one)(); // expected-error {{cannot be an arm of ?:}}
    ^{ n = 2; }(); // expected-error {{a block has only a copy of it}}
}
