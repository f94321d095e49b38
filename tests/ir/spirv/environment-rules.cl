// tests/ir/spirv/environment-rules.cl: rules of the OpenCL environment, and of SPIR-V, that spirv-val does not all check.
// RUN: text() { body=$1; shift; %S/validate.sh %clef -w -cl-std=CL2.0 "$@" "-DBODY=$body" %s; }; \
// RUN: has() { pattern=$1; shift; text "$@" > text && grep -Eq -- "$pattern" text; }; \
// RUN: lacks() { pattern=$1; shift; text "$@" > text && not grep -Eq -- "$pattern" text; }; \
// RUN: for fence in mem_fence read_mem_fence write_mem_fence; do \
// RUN:   has 'OpMemoryBarrier .uint_2 .uint_528' "$fence(CLK_GLOBAL_MEM_FENCE)" -cl-std=CL1.2; done; \
// RUN: has 'OpMemoryBarrier .uint_2 .uint_520' 'mem_fence(CLK_GLOBAL_MEM_FENCE)'; \
// RUN: has 'OpControlBarrier .uint_2 .uint_2 .uint_272' 'barrier(CLK_LOCAL_MEM_FENCE)' -cl-std=CL1.2; \
// RUN: has 'OpControlBarrier .uint_2 .uint_2 .uint_264' 'barrier(CLK_LOCAL_MEM_FENCE)' -cl-std=CL3.0; \
// RUN: has 'OpAtomicExchange .uint' '*out = atomic_xchg(out, 1.0f)' -cl-std=CL1.2; \
// RUN: has 'OpAtomicLoad .ulong' '*out = atomic_load((global atomic_double *)out)'; \
// RUN: has 'OpAtomicLoad .uint' '__atomic_load(out, out + 1, __ATOMIC_RELAXED)'; \
// RUN: has 'OpAtomicStore .[0-9]+ .uint_2 ' \
// RUN:   'atomic_store_explicit((global atomic_float *)out, 1.0f, memory_order_relaxed, memory_scope_work_item)'; \
// RUN: has SPV_EXT_shader_atomic_float_add 'atomic_fetch_add((global atomic_half *)out, (half)1)'; \
// RUN: has 'Version: 1.3' '*out = sub_group_non_uniform_broadcast(*out, 3)'; \
// RUN: has 'Version: 1.5' '*out = sub_group_non_uniform_broadcast(table[n], n)'; \
// RUN: lacks ImageMipmap '*out = read_imagef(image, sampler, (float2)0, 1.0f).x + get_image_num_mip_levels(image)'; \
// RUN: has ContractionOff '*out += dot(out[1], out[2])'; \
// RUN: has ContractionOff '*out += dot((float2)out[1], (float2)out[2])'; \
// RUN: has ContractionOff 'elsewhere(out)'; \
// RUN: lacks ContractionOff '*out += dot((float2)out[1], (float2)out[2])' -ffp-contract=fast; \
// RUN: lacks ContractionOff '*out += sqrt(out[1]) * out[2]'
// RUN: refused() { pattern=$1; shift; not %clef --target=spirv64 -c -cl-std=CL2.0 "$@" %s -o bad.spv 2> error; \
// RUN:   grep -q "environment-rules.cl:36:.*error: .*$pattern" error; }; \
// RUN: refused 'needs SPIR-V 1.5' '-DBODY=sub_group_non_uniform_broadcast(*out, n)' --spirv-version=1.4; \
// RUN: for size in n 0 3; do refused 'power of two' "-DBODY=sub_group_clustered_reduce_add(*out, $size)"; \
// RUN:   %clef -fsyntax-only -cl-std=CL2.0 "-DBODY=sub_group_clustered_reduce_add(*out, $size)" %s 2> warning; \
// RUN:   grep -q 'environment-rules.cl:36:.*warning: the cluster size' warning; done
// RUN: %clef -Werror -cl-std=CL2.0 '-DBODY=const uint size = 4; *out = sub_group_clustered_reduce_add(*out, size * 2)' %s -o a.spv
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant float table[] = {1, 2};
void elsewhere(global float *out);
kernel void use(global float *out, uint n, read_only image2d_t image, sampler_t sampler)
{
    BODY;
}
