// tests/driver/run/typed-values.cl: `clef run` reads and prints each number as the type that the source gives it.
// RUN: run() { %clef run %s "$@" 2>&1; }; \
// RUN:     { run --kernel fields out=4000000000,-1,1,200,18446744073709551615,0.5 words=pipe:2; \
// RUN:       not run --kernel fields out=-1,0,0,0,0,0; not run --kernel fields out=0,4000000000,0,0,0,0; \
// RUN:       not run --kernel fields out=0,0,2,0,0,0; \
// RUN:       not run --kernel fields out=0,0,0,0,0,0 words=pipe:2:3; \
// RUN:       not run --kernel reals h=65520; not run --kernel reals h=0 f=1e50; not run --kernel reals h=0 f=0 d=-1e5000; \
// RUN:       not run --kernel reals h=0 f=range:0:2e39:1e39; not run --kernel reals h=1,,2; \
// RUN:       run --kernel reals h=65504 f=3.4028235e38,-inf d=1e308; } | FileCheck %s
// CHECK: out = (4000000001, -1, 1, 200, 18446744073709551615, 0.5){{$}}
// CHECK-NEXT: words = (4294967295, 4294967295){{$}}
// CHECK: -1 is no unsigned integer of 32 bits
// CHECK: 4000000000 is no integer of 32 bits
// CHECK: 2 is neither 0 nor 1
// CHECK: its packets have another size
// CHECK: 65520 is too large for a floating number of 16 bits
// CHECK: 1e50 is too large for a floating number of 32 bits
// CHECK: -1e5000 is too large for a floating number of 64 bits
// CHECK: is too large for a floating number of 32 bits
// CHECK: a number is missing before a comma
// CHECK: h = 65504{{$}}
// CHECK-NEXT: f = 3.4028235e+38 -inf{{$}}
// CHECK-NEXT: d = 1e+308{{$}}
typedef struct {
    uint big;
    int small;
    bool flag;
    uchar byte __attribute__((aligned(32))); /* the padding before it holds no numbers */
    union { char first; size_t all; };
    float real;
} Fields;
typedef uint2 Words;

kernel void fields(global Fields *out, write_only pipe Words words)
{
    Words ones = ~0u;
    out->big++;
    write_pipe(words, &ones);
}

__attribute__((overloadable)) kernel void overloaded(global uint *x) { x[0] = -1; }
// RUN: %clef run %s --kernel _Z10overloadedPU8CLglobalj x=0 | grep -x 'x = 4294967295'

kernel void reals(global half *h, global float *f, global double *d) {}
