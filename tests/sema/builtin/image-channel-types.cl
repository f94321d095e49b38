// tests/sema/builtin/image-channel-types.cl: the constants of two extensions come and go with their features.
// RUN: %clef -cl-std=CL3.0 -Werror -fsyntax-only %s
// RUN: not %clef -cl-std=CL3.0 -cl-ext=-__opencl_c_images -fsyntax-only %s 2>&1 | FileCheck %s
#pragma OPENCL EXTENSION cl_ext_image_unorm_int_2_101010 : enable
#pragma OPENCL EXTENSION cl_khr_initialize_memory : enable
// CHECK: error: {{.*}}CLK_UNORM_INT_2_101010_EXT
_Static_assert(CLK_UNORM_INT_2_101010_EXT == 0x10E5, "");
// CHECK: error: {{.*}}CLK_UNORM_INT10X6_EXT
_Static_assert(CLK_UNORM_INT10X6_EXT == 0x10E1 && CLK_UNSIGNED_INT14X2_EXT == 0x10E8, "");
