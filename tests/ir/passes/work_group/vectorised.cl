// tests/ir/passes/work_group/vectorised.cl: ids are worked out again after a barrier and a common counter is kept once, so LLVM
// turns the loop over work-items into plain vector loads.
// RUN: %clef --target=x86_64-linux-gnu -mcpu=haswell -O3 -fwork-groups -S %s -o - | FileCheck %s --implicit-check-not=gather
// CHECK: vfmadd{{.*}}ymm
kernel void product(global float *y, global const float *x, int length)
{
    local float tile[64];
    size_t id = get_local_id(0);
    float sum = 0;
    for (int start = 0; start < length; start += 64) {
        tile[id] = x[start + id];
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[id] * tile[0];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    y[get_global_id(0)] = sum;
}

// -mcpu=native is a flag of llc's, and no name of a processor.
// RUN: %clef --target=x86_64-linux-gnu -mcpu=native -S -emit-llvm %s -o %t; not grep native %t
