// tests/frontend/preprocessor/predefined-opencl.cl: the predefined macros follow the version, the target and the flags.
// RUN: %clef -E -P -cl-std=CL1.2 --target=spir %s | FileCheck --check-prefix=OLD %s
// RUN: %clef -E -P -cl-std=CL3.0 --target=spirv64 -cl-fast-relaxed-math -cl-ext=-cl_khr_fp16,-__opencl_c_images \
// RUN:     -Werror -D__OPENCL_VERSION__=210 %s | FileCheck --check-prefix=NEW %s
__OPENCL_C_VERSION__ __OPENCL_VERSION__ __SPIR32__ __SPIRV64__ __SIZE_MAX__ __FAST_RELAXED_MATH__
// OLD: 120 120 1 __SPIRV64__ 4294967295U __FAST_RELAXED_MATH__
// NEW: 300 210 __SPIR32__ 1 18446744073709551615UL 1
cl_khr_fp16 HALF_DIG __IMAGE_SUPPORT__ __opencl_c_pipes ATOMIC_VAR_INIT(7) CHAR_MAX
// OLD: 1 3 1 __opencl_c_pipes ATOMIC_VAR_INIT(7) 127
// NEW: cl_khr_fp16 HALF_DIG __IMAGE_SUPPORT__ 1 (7) 127
