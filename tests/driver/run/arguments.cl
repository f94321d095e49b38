// tests/driver/run/arguments.cl: the forms of `clef run`'s values, and what it says of wrong ones.
kernel void scale(global float *y, global const uchar *x, float2 by, local int *tile)
{
    y[get_global_id(0)] += by.x * x[get_global_id(0)] + by.y;
}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global ulong *y) { y[get_global_id(0)]--; }

// RUN: printf '1, 2\n3\n' > numbers; printf 'ABC' > bytes
// RUN: scale() { %clef run %s --kernel scale "$@" 2>&1; }; \
// RUN:     test "$(scale y=range:0:1.5:0.5 x=file:numbers by=2,0.1 tile=local:1)" = 'y = 2.1 4.6 7.1'; \
// RUN:     test "$(scale y=zeros:3 x=bytes:bytes by=1 tile=local:1 --print x)" = 'x = 65 66 67'; \
// RUN:     test "$(scale --kernel pairs y=0 x=1 by=1 tile=local:1 pairs.y=0,0x10 --print pairs.y)" = 'pairs.y = 18446744073709551615 15'; \
// RUN:     { not scale y=1 x=256; not scale y=1,z; not scale y=1 x=1; not scale y=1 x=1 by=1,2,3; not scale y=zeros:0; \
// RUN:       not scale y=file:absent; not scale y=1 x=1 by=1 tile=3; not scale y=1 x=1 by=1 tile=local:1 z=2 --print w; \
// RUN:       not scale y=1 y=2 oops; not scale --global 1,,; not scale y=1 x=1 by=1 tile=local:1 --local 1,1; \
// RUN:       not scale y=1 x=1 by=1 tile=local:1000000; not scale --target=spir64; \
// RUN:       not %clef run %s; not %clef run %s --kernel scal; not %clef run %s --kernel pairs y=1,2 --local 1; \
// RUN:       not %clef run %s --kernel pairs y=1,2 --native --sysroot=$PWD; } 2>&1 | FileCheck %s
// CHECK: error: cannot use 'x=256': 256 is no unsigned integer of 8 bits
// CHECK-NEXT: note: in scale(global float *y, global const uchar *x, float2 by, local int *tile), 'x' takes 1,2,3 or zeros:COUNT
// CHECK: error: cannot use 'y=1,z': 'z' is no number
// CHECK: error: the parameter 'by' has no value
// CHECK: error: cannot use 'by=1,2,3': it has 3 numbers, where each element has 2
// CHECK: error: cannot use 'y=zeros:0': the count must be a whole number above 0
// CHECK: error: cannot read 'absent': No such file or directory
// CHECK: error: cannot use 'tile=3': local memory has only a size
// CHECK: error: no kernel that is run has a parameter 'z'
// CHECK: error: there is no buffer or pipe 'w' to print
// CHECK: error: 'y' is given two values
// CHECK: error: 'oops' is not of the form NAME=VALUE
// CHECK: error: '--global' takes one to three sizes, such as 64,8, not '1,,'
// CHECK: error: the range of 'scale' has 1 dimension, and so must '--local'
// CHECK: error: 'scale' needs more than the 262144 bytes of local memory
// CHECK: error: there is no way to run kernels for the target 'spir64'
// CHECK: error: the program has 2 kernels, so --kernel must name one
// CHECK-NEXT: note: it has scale(
// CHECK-NEXT: note: it has pairs(global ulong *y)
// CHECK: error: there is no kernel 'scal'; did you mean 'scale'?
// CHECK: error: 'pairs' requires the local size 2,1,1
// CHECK: error: cannot compile the runtime for the target
