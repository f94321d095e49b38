// tests/runtime/absent-features.cl: what the device lacks has no macro, and its use is an error that names it.
// RUN: for way in --native -cl-std=CL1.2 -cl-std=CL2.0 -cl-ext=+cl_amd_media_ops; do \
// RUN:     not %clef run %s $way 2>&1 | FileCheck %s --implicit-check-not=error: || exit 1; done
// RUN: for flag in -fdevice-features -fdevice-library -fwork-groups; do \
// RUN:     not %clef --target=x86_64-linux-gnu $flag -c %s 2>&1 | FileCheck %s --implicit-check-not=error: || exit 1; done
#if defined cl_amd_media_ops || defined cl_intel_subgroups || defined cl_arm_integer_dot_product_int8 || \
    defined cl_khr_mipmap_image || defined cl_khr_mipmap_image_writes || defined cl_khr_gl_msaa_sharing
#error a macro is left
#endif

kernel void vendors(global uint *out)
{
    // CHECK: :[[@LINE+1]]:14: error: 'amd_bitalign' needs cl_amd_media_ops, which clef's device does not have
    out[0] = amd_bitalign(out[0], 1u, 2u);
    // CHECK: :[[@LINE+1]]:14: error: 'intel_sub_group_shuffle' needs cl_intel_subgroups, which clef's device
    out[1] = intel_sub_group_shuffle(out[1], 0u);
    // CHECK: :[[@LINE+1]]:14: error: 'arm_dot' needs cl_arm_integer_dot_product_int8, which clef's device
    out[2] = arm_dot((uchar4)1, (uchar4)2);
}

kernel void mipmaps(read_only image2d_t in, write_only image2d_t out, sampler_t sampler)
{
    // CHECK: :[[@LINE+1]]:20: error: {{.*}}read_imagef{{.*}} needs cl_khr_mipmap_image, which clef's device
    float4 color = read_imagef(in, sampler, (float2)0, 1.0f);
    // CHECK: :[[@LINE+1]]:5: error: {{.*}}write_imagef{{.*}} needs cl_khr_mipmap_image_writes, which clef's device
    write_imagef(out, (int2)0, 1, color);
}

// CHECK: :[[@LINE+1]]:27: error: {{.*}}image2d_msaa_t{{.*}} cl_khr_gl_msaa_sharing
kernel void multisampling(image2d_msaa_t image) {}
