// tests/codegen/opencl/kernel-metadata.cl: a kernel's signature and metadata are Clang 14's.
// RUN: %clef -cl-std=CL2.0 -cl-kernel-arg-info %s | FileCheck %s
struct tag;
typedef float4 colour;
typedef struct { int n; float3 v; } Record;

kernel __attribute__((reqd_work_group_size(1, 2, 3), vec_type_hint(uint4)))
void k(global const colour *restrict in, local volatile unsigned int *counts, constant struct tag *tags, Record record,
       char small, write_only image2d_t image, sampler_t sampler, read_only pipe ushort packets)
{
}
// CHECK: define {{.*}}spir_kernel void @k(<4 x float> addrspace(1)* noalias %0, i32 addrspace(3)* %1,
// CHECK-SAME: %struct.tag addrspace(2)* %2, %struct.Record* byval(%struct.Record) align 16 %3, i8 signext %4,
// CHECK-SAME: %opencl.image2d_wo_t addrspace(1)* %5, %opencl.sampler_t addrspace(2)* %6, %opencl.pipe_ro_t addrspace(1)* %7)
// CHECK: "uniform-work-group-size"="false"
// CHECK-DAG: !{i32 1, i32 3, i32 2, i32 0, i32 0, i32 1, i32 0, i32 1}
// CHECK-DAG: !{!"none", !"none", !"none", !"none", !"none", !"write_only", !"none", !"read_only"}
// CHECK-DAG: !{!"colour*", !"uint*", !"struct tag*", !"Record", !"char", !"image2d_t", !"sampler_t", !"ushort"}
// CHECK-DAG: !{!"float __attribute__((ext_vector_type(4)))*", !"uint*", !"struct tag*", !"Record", !"char",
// CHECK-DAG: !{!"restrict const", !"volatile", !"const", !"", !"", !"", !"", !"pipe"}
// CHECK-DAG: !{!"in", !"counts", !"tags", !"record", !"small", !"image", !"sampler", !"packets"}
// CHECK-DAG: !{<4 x i32> undef, i32 0}
// CHECK-DAG: !{i32 1, i32 2, i32 3}

typedef float matrix[4];

kernel void rows(global const unsigned char (*bytes)[6], global uint (*words)[2], global float4 (*pairs)[2],
                 global const matrix *matrices)
{
}
// CHECK-DAG: !{!"const __global unsigned char[6]*", !"__global uint[2]*", !"__global float4[2]*", !"matrix*"}
// CHECK-DAG: !{!"uchar[6]*", !"uint[2]*", !"float[2] __attribute__((ext_vector_type(4)))*", !"float[4]*"}
