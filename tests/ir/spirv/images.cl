// tests/ir/spirv/images.cl: samplers, image types, and the operands of reads, writes and queries.
// RUN: %S/validate.sh %clef %s | FileCheck %s --implicit-check-not=Extend
// RUN: %S/validate.sh %clef --spirv-version=1.4 %s | FileCheck %s --check-prefix=NEWER
// CHECK-DAG: OpTypeImage %void 2D 0 1 0 0 Unknown ReadOnly
// CHECK-DAG: OpTypeImage %void Buffer 0 0 0 0 Unknown WriteOnly
// CHECK-DAG: [[SAMPLER:%[0-9]+]] = OpConstantSampler {{.*}} RepeatMirrored 1 Linear
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;

kernel void copy(read_only image2d_array_t from, write_only image1d_buffer_t to, global int *out)
{
    // CHECK: [[SAMPLED:%[0-9]+]] = OpSampledImage {{.*}} [[SAMPLER]]
    // CHECK: OpImageSampleExplicitLod %v4uint [[SAMPLED]] {{.*}} Lod %float_0
    // NEWER: OpImageSampleExplicitLod {{.*}} Lod|ZeroExtend
    uint4 texel = read_imageui(from, smooth, (float4)0.5f);
    // CHECK: OpImageWrite {{%[0-9]+}} %uint_3
    // NEWER: OpImageWrite {{.*}} SignExtend
    write_imagei(to, 3, as_int4(texel));
    // CHECK: [[SIZES:%[0-9]+]] = OpImageQuerySizeLod %v3uint
    // CHECK: OpCompositeExtract %uint [[SIZES]] 1
    // CHECK: OpImageQuerySize %uint
    // CHECK: [[ORDER:%[0-9]+]] = OpImageQueryOrder
    // CHECK: OpIAdd %uint [[ORDER]] %uint_4272
    *out = get_image_height(from) + get_image_width(to) + get_image_channel_order(to);
}
