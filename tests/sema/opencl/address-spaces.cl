// tests/sema/opencl/address-spaces.cl: pointers convert only towards the generic space, and never between named ones.
// RUN: %clef -verify -cl-std=CL2.0 %s
void f(global int *g, local int *l, constant int *c, int *any)
{
    any = g;
    g = any; // expected-error {{the address spaces differ}}
    any = c; // expected-error {{the address spaces differ}}
    l = (local int *)any;
    l = (local int *)g; // expected-error {{the address spaces are disjoint}}
    *any = g == l; // expected-error {{disjoint address spaces}}
    *c = 1; // expected-error {{it is in constant memory}}
    any = &(global int){1}; // expected-error {{cannot be in global memory}}
}
void parameter(global int n); // expected-error {{cannot itself be in global memory}}
void variable(void) { global int n; local int tile[2]; } // expected-error {{cannot itself be in global memory}} expected-error {{a kernel's outermost block}}
local int shared; // expected-error {{must be declared 'global' or 'constant'}}
constant int unset; // expected-error {{needs an initialiser}}
