// tests/runtime/uniform-arithmetic.cl: cl_khr_work_group_uniform_arithmetic.
// RUN: for way in --native --check=all; do %clef run %s $way --global 3 --local 3 in=6,3,0 reduced=zeros:3 \
// RUN:     inclusive=zeros:3 exclusive=zeros:3 | FileCheck %s; done
// RUN: %clef -cl-std=CL2.0 %s -o a.spv && spirv-val a.spv && spirv-dis a.spv | grep OpGroupLogicalXorKHR
// CHECK:      reduced = (0, 28, 0, 7, 5, 0, 1, 0) (0, 28, 0, 7, 5, 0, 1, 0) (0, 28, 0, 7, 5, 0, 1, 0){{$}}
// CHECK-NEXT: inclusive = (6, 7, 6, 6, 6, 1, 1, 1) (18, 28, 2, 7, 5, 1, 1, 0) (0, 28, 0, 7, 5, 0, 1, 0){{$}}
// CHECK-NEXT: exclusive = (1, 1, -1, 0, 0, 1, 0, 0) (6, 7, 6, 6, 6, 1, 1, 1) (18, 28, 2, 7, 5, 1, 1, 0){{$}}
#define ALL(kind, x)                                                                                                   \
    (int8)(kind##_mul(x), (int)kind##_mul(x + 1.0f), kind##_and(x), (int)kind##_or((ulong)x), kind##_xor(x),           \
           kind##_logical_and(x), kind##_logical_or(x), kind##_logical_xor(x))

kernel void k(constant int *in, global int8 *reduced, global int8 *inclusive, global int8 *exclusive)
{
    size_t id = get_local_id(0);
    reduced[id] = ALL(work_group_reduce, in[id]);
    inclusive[id] = ALL(work_group_scan_inclusive, in[id]);
    exclusive[id] = ALL(work_group_scan_exclusive, in[id]);
}
