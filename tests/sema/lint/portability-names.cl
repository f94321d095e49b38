// tests/sema/lint/portability-names.cl: words and names that OpenCL C reserves, where Clang takes them.
// RUN: %clef -verify -cl-std=CL1.2 %s
// RUN: not %clef -fsyntax-only -ferror-limit=0 -cl-std=CL1.2 -w -pedantic-errors %s 2> %t; test $(grep -c ": error:" %t) = $(grep -c "[e]xpected-warning" %s)
kernel struct tagged { int a; }; // expected-warning {{'kernel' is ignored where no function is declared}}
struct members { int float4; }; // expected-warning {{'float4' is a built-in type, whose name OpenCL C reserves}}
void picture(private image2d_t image); // expected-warning {{an image cannot be private}}
void f(int uint, int memory_scope)
{
    int sampler_t = 1; // expected-warning {{'sampler_t' is a built-in type, whose name OpenCL C reserves}}
}
// Before 2.0 these names are free.
typedef enum memory_scope { memory_scope_device } memory_scope;
