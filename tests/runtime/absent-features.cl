// tests/runtime/absent-features.cl: the device says what it lacks.
// RUN: for way in --native --check=all; do not %clef run %s $way -cl-std=CL1.2 2>&1 | FileCheck %s; done
// CHECK: error: neither the program nor the device defines 'read_imagef' for these arguments
#if !defined __IMAGE_SUPPORT__ && !defined cl_khr_fp16 && __OPENCL_VERSION__ == 300
kernel void sample(read_only image2d_t image, global float4 *out) { *out = read_imagef(image, (int2)0); }
#endif
