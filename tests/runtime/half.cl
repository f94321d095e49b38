// tests/runtime/half.cl: halves as arguments, in buffers and files, in printf, across a group, and in atomics.
// RUN: for way in --check=all --native --target=armv7-linux-gnueabihf --target=armv7-linux-gnueabi; do \
// RUN:     %clef run %s $way --global 8 --local 4 values=range:0:8 scale=0.1 offsets=1,2,3,2049 totals=zeros:4 \
// RUN:         singles=0,9 doubles=0,-9 | FileCheck %s --match-full-lines || exit 1; done
// RUN: %clef run %s --global 8 --local 4 values=range:0:8 scale=0.1 offsets=0 totals=zeros:4 singles=0,9 doubles=0,-9 \
// RUN:     --save values=saved.npy && head -c 64 saved.npy | grep -a "'<f2'"
// RUN: %clef run %s --global 8 --local 4 values=file:saved.npy scale=10 offsets=0 totals=zeros:4 singles=0,9 \
// RUN:     doubles=0,-9 | grep '^values = 0 1 2 2.99805 '

// CHECK: 1.00,2.00,3.00,2048.00 0x1p-24,-inf,nan 0.0999756
// CHECK: values = 0.299805 0.199951 0.0999756 0 0.699707 0.599609 0.5 0.399902
// CHECK: totals = 28 -28 7 48
// CHECK: singles = 14 0
// CHECK: doubles = -7 7
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#if !defined __opencl_c_ext_fp16_global_atomic_add || !defined __opencl_c_ext_fp64_local_atomic_min_max
#error the device has every part of cl_ext_float_atomics
#endif

kernel void k(global half *values, half scale, half4 offsets, global half *totals, global float *singles,
              global double *doubles)
{
    local half copy[4];
    local atomic_half greatest;
    size_t id = get_local_id(0), first = get_global_id(0) - id;
    if (get_global_id(0) == 0)
        printf("%.2v4hf %v3ha %g\n", offsets, (half3)(0x1p-24h, -INFINITY, NAN), scale);
    if (id == 0)
        atomic_store(&greatest, 0);
    event_t copied = async_work_group_copy(copy, values + first, 4, 0);
    wait_group_events(1, &copied);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    half own = copy[id];
    values[first + id] = shuffle(vload4(0, copy), (ushort2)(3 - id)).x * scale;

    global atomic_half *sums = (global atomic_half *)totals;
    atomic_fetch_add(sums, own);
    atomic_fetch_sub(sums + 1, own);
    atomic_fetch_max(&greatest, own);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_max(sums + 2, atomic_load(&greatest));
    atomic_fetch_add(sums + 3, work_group_scan_exclusive_add(own) + work_group_reduce_min(own));
    atomic_fetch_add((global atomic_float *)singles, own * 0.5f);
    atomic_fetch_min((global atomic_float *)singles + 1, own);
    atomic_fetch_sub((global atomic_double *)doubles, own * 0.25);
    atomic_fetch_max((global atomic_double *)doubles + 1, own);
}
