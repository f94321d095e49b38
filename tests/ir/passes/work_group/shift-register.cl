// tests/ir/passes/work_group/shift-register.cl: a value that differs between work-items is followed back through a chain of
// variables, in time that is linear in the chain's length.
// RUN: for way in --native --check=all; do %clef run %s $way --local 4 out=zeros:4 | FileCheck %s; done
// RUN: seq 3 59999 | awk '{ print "int v" $1 + 1 " = 0;" > "names.h"; print "v" $1 " = v" $1 + 1 ";" > "moves.h" }'
// RUN: timeout 20 %clef --target=x86_64-linux-gnu -fwork-groups -c -emit-llvm -DLONG -I. %s -o long.bc

// CHECK: out = 1 11 21 31{{$}}
kernel void shift(global int *out)
{
    int v0 = 0, v1 = 0, v2 = 0, v3 = 0;
#ifdef LONG
#include "names.h"
#endif
    for (int round = 0; round < 5; round++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        v0 = v1, v1 = v2, v2 = v3;
#ifdef LONG
#include "moves.h"
        v60000 = get_local_id(0);
#else
        v3 = 10 * get_local_id(0) + round;
#endif
    }
    out[get_local_id(0)] = v0;
}
