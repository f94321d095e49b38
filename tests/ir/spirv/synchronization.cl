// tests/ir/spirv/synchronization.cl: the scopes and semantics of barriers, atomics and groups.
// RUN: %S/validate.sh %clef -cl-std=CL2.0 %s | FileCheck %s
// Scopes: 0 all devices, 1 the device, 2 the work-group, 3 the sub-group.
// Semantics: 2 acquire, 4 release, 16 sequential; 256 local memory, 512 global memory.
kernel void meet(global atomic_uint *counter, local int *old, memory_order order)
{
    // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_272
    barrier(CLK_LOCAL_MEM_FENCE);
    // CHECK: OpControlBarrier %uint_3 %uint_1 %uint_784
    sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);
    // CHECK: OpMemoryBarrier %uint_2 %uint_514
    read_mem_fence(CLK_GLOBAL_MEM_FENCE);
    // CHECK: OpMemoryBarrier %uint_0 %uint_260
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_all_svm_devices);
    // CHECK: OpAtomicSMax %uint {{%[0-9]+}} %uint_1 %uint_0 %uint_7
    atomic_max(old, 7);
    // CHECK: OpAtomicUMax %uint {{%[0-9]+}} %uint_1 %uint_{{528|784}} %uint_7
    atomic_fetch_max(counter, 7);
    // CHECK: [[ORDER:%[0-9]+]] = OpSelect %uint {{%[0-9]+}} %uint_{{520|776}}
    // CHECK-NEXT: OpAtomicStore {{%[0-9]+}} %uint_2 [[ORDER]] %uint_7
    atomic_store_explicit(counter, 7, order, memory_scope_work_group);
    // CHECK: OpGroupFMin %float %uint_2 ExclusiveScan
    // CHECK: OpGroupNonUniformIAdd %uint %uint_3 ClusteredReduce %uint_7 %uint_4
    *old = work_group_scan_exclusive_min(1.0f) + sub_group_clustered_reduce_add(7, 4);
}
