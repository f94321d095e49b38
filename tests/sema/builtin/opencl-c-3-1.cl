// tests/sema/builtin/opencl-c-3-1.cl: what were extensions are core in OpenCL C 3.1, and printf has %zu and %td.
// RUN: %clef -cl-std=CL3.1 -cl-ext=-all -Wall -Werror %s -o - | FileCheck %s --check-prefix=IR
// RUN: %clef -cl-std=CL3.1 -cl-ext=-all %s -o a.spv && spirv-val a.spv && spirv-dis a.spv | grep 'OpenCL_C 301000'
// RUN: %clef -cl-std=CL3.1 %s -o a.bc && llvm-dis-14 a.bc -o - | FileCheck %s --check-prefix=IR
// RUN: for way in --native --check=all; do %clef run -cl-std=CL3.1 %s $way --global 4 --local 4 p=1,2,3,4 \
// RUN:     | FileCheck %s; done
// RUN: not %clef -cl-std=CL3.0 -cl-ext=-all -Wall -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=OLD
// RUN: %clef -cl-std=CL3.0 -Wall -fsyntax-only %s 2>&1 | grep 'warning: .*%zu'
// IR: !{i32 3, i32 1}
// CHECK: 4 -3
// CHECK: p = 14 24 34 4{{$}}
#if __OPENCL_C_VERSION__ == 310
_Static_assert(CL_VERSION_3_1 == 310 && __opencl_c_subgroups && __opencl_c_integer_dot_product_input_4x8bit_packed, "");
#endif

kernel void k(global uint *p)
{
    uint id = get_global_id(0);
    // OLD: error: {{.*}}needs cl_khr_subgroup_rotate
    uint next = sub_group_rotate(p[id], 1);
    uint same = sub_group_shuffle_up(sub_group_shuffle(bit_reverse(bit_reverse(next)), id), 0);
    p[id] = dot_4x8packed_uu_uint(same - 1, 10) + sub_group_reduce_add((uchar)1);
    if (id == 0)
        printf("%zu %td\n", get_global_size(0), p - (p + 3));
}
