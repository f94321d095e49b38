// tests/ir/spirv/kernels.cl: entry points, their modes and arguments, and what a module exports and imports.
// RUN: %S/validate.sh %clef -cl-std=CL2.0 %s | FileCheck %s
// Another unit may call a kernel.
// RUN: echo 'kernel void elsewhere(global float *p) {} int imported(int n) { return n; } global int shared;' > other.cl
// RUN: %clef -cl-std=CL2.0 other.cl -o other.spv && spirv-link module.spv other.spv -o both.spv && spirv-val both.spv
// RUN: llvm-spirv-14 -r module.spv -o - | llvm-dis-14 | FileCheck %s --check-prefix=BACK

// CHECK: OpEntryPoint Kernel [[SCALE:%[0-9]+]] "scale" %__spirv_BuiltInGlobalInvocationId
// CHECK: OpEntryPoint Kernel {{.*}} "caller"
// CHECK: OpExecutionMode [[SCALE]] LocalSize 8 4 1
// CHECK: OpExecutionMode [[SCALE]] VecTypeHint 262149
// CHECK: OpExecutionMode [[SCALE]] ContractionOff
// CHECK: OpString "kernel_arg_type.scale.float*,Factor,"
// CHECK: OpString "kernel_arg_type_qual.scale.restrict volatile,,"
// CHECK: OpSource OpenCL_C 200000
// CHECK-DAG: OpDecorate %values FuncParamAttr NoAlias
// CHECK-DAG: OpDecorate %factor FuncParamAttr ByVal
// CHECK-DAG: LinkageAttributes "scale" Export
// CHECK-DAG: LinkageAttributes "exported" Export
// CHECK-DAG: LinkageAttributes "imported" Import
// CHECK-DAG: LinkageAttributes "elsewhere" Import
// CHECK-DAG: LinkageAttributes "shared" Import
// RUN: not grep -E '"(hidden|own_copy|unused)" (Ex|Im)port' module.spvasm
// BACK: define spir_kernel void @scale(float addrspace(1)* noalias %values, %struct.Factor* byval(%struct.Factor) {{.*}}%factor)
typedef struct { float by; } Factor;
extern global int shared;
int imported(int), unused(int);
kernel void elsewhere(global float *);
static int hidden(int n) { return imported(n); }
inline int own_copy(int n) { return hidden(n); }
int exported(void) { return own_copy(shared); }

__attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(float4)))
kernel void scale(global volatile float *restrict values, Factor factor) { values[get_global_id(0)] *= factor.by; }

kernel void caller(global float *p)
{
    scale(p, (Factor){2});
    elsewhere(p);
}
