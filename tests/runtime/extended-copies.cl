// tests/runtime/extended-copies.cl: cl_khr_extended_async_copies and cl_khr_async_work_group_copy_fence.
// RUN: for way in --native --check=all; do %clef run %s $way --global 4 --local 4 from=range:0:32 to=zeros:12 \
// RUN:     | FileCheck %s; done
// RUN: not %clef run %s --global 4 --local 4 from=range:0:20 to=zeros:12 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: for flags in -O0 -O2 --target=spirv32; do %clef $flags %s -o a.spv; spirv-val a.spv; done
// CHECK: to = 0 5 6 0 9 10 0 21 22 0 25 26{{$}}
// SHORT: extended-copies.cl:[[@LINE+4]]:{{.*}}error
kernel void k(global const short *from, global short *to)
{
    local short tile[8];
    event_t event = async_work_group_copy_3D3D(tile, 0, from, 5, sizeof(short), 2, 2, 2, 4, 16, 2, 4, 0);
    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
    async_work_group_copy_2D2D(to, 1, tile, 0, sizeof(short), 2, 4, 2, 3, event);
    wait_group_events(1, &event);
    async_work_group_copy_fence(CLK_GLOBAL_MEM_FENCE); // this is no copy, and needs no wait
}
