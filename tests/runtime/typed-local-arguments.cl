// tests/runtime/typed-local-arguments.cl: cl_khr_device_enqueue_local_arg_types.
// RUN: for way in --native --check=all; do %clef run %s $way --global 1 out=0 | grep 'out = 7$'; done
// RUN: %clef -cl-std=CL2.0 %s -o a.spv && spirv-val a.spv
// RUN: %clef -cl-std=CL2.0 %s -o a.ll && llvm-as-14 a.ll --disable-output
// RUN: not %clef -cl-std=CL2.0 -cl-ext=-cl_khr_device_enqueue_local_arg_types -fsyntax-only %s
#pragma OPENCL EXTENSION cl_khr_device_enqueue_local_arg_types : enable
kernel void k(global int *out)
{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2, 2), ^(local int4 *shared) {
        shared[get_local_id(0)] = 3 + (int)get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0)
            *out = shared[0].x + shared[1].w;
    }, 2 * sizeof(int4));
}
