// tests/ir/passes/work_group/guards.cl: a loop stops early only where the later work-items have nothing to do.
// RUN: for way in --native --check=all; do \
// RUN:     %clef run %s $way --global 8 --local 8 cells=range:1:9 kept=zeros:8 none=-1 | FileCheck %s; done
// CHECK:      cells = 36 20 10 12 5 -6 7 8{{$}}
// CHECK-NEXT: kept = 4 4 4 5 5 5 5 5{{$}}
kernel void guards(global int *cells, global int *kept, int none)
{
    int id = get_local_id(0), steps = 0, own = 1;
    for (int step = 4; step; step /= 2, steps++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (id < step)
            cells[id] += cells[id + step];
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (id < none)
        cells[id] = 0;
    if (id == 5)
        cells[id] = -cells[id];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (id < 3)
        ;
    else
        own++;
    barrier(CLK_GLOBAL_MEM_FENCE);
    kept[id] = steps + own;
}
