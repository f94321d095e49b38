// tests/runtime/collectives.cl: work-group functions, one straight after another, and asynchronous copies.
// RUN: for way in --native --check=all; do \
// RUN:     %clef run %s $way --kernel combine --local 4 --kernel copy --global 2 --local 2 in=3,-1,4,1 out=zeros:4 \
// RUN:     wide=zeros:4 from=range:0:12 to=zeros:2 | FileCheck %s; done
// CHECK:      out = (7, -1, 0, 3, -2147483648, 4, 0, 1) (7, -1, 3, 2, 3, 4, 0, 1) (7, -1, 2, 6, 3, 4, 0, 1) (7, -1, 6, 7, 4, 4, 0, 1){{$}}
// CHECK-NEXT: wide = inf 1.5 -0.5 -0.5{{$}}
kernel void combine(global int8 *out, global double *wide, constant int *in)
{
    int x = in[get_local_id(0)];
    wide[get_local_id(0)] = work_group_scan_exclusive_min(x / 2.0);
    out[get_local_id(0)] = (int8)(work_group_reduce_add(x), work_group_reduce_min(x), work_group_scan_exclusive_add(x),
                                  work_group_scan_inclusive_add(x), work_group_scan_exclusive_max(x),
                                  work_group_broadcast(x, 2), work_group_all(x > 0), work_group_any(x < 0));
}

// CHECK-NEXT: to = (9, 10, 11) (0, 1, 2){{$}}
kernel void copy(global const short3 *from, global short3 *to)
{
    local short3 tile[2];
    event_t copied = async_work_group_strided_copy(tile, from, 2, 3, 0);
    wait_group_events(1, &copied);
    to[get_local_id(0)] = tile[1 - get_local_id(0)];
}
